import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Art } from './art';
import { spriteOf } from './sprites';

const SIDE = 72;

export function ArtIcon({ art }: { art: Art }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    canvas.current?.getContext('2d')?.drawImage(spriteOf(art, SIDE), 0, 0);
  }, [art.key]);
  return (
    <canvas key={art.key} ref={canvas} class="art" width={SIDE} height={SIDE} aria-hidden="true" />
  );
}
