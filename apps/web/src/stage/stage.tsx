import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../ui/controls';
import { followGestures } from './gestures';
import { Surface, type StageSource } from './surface';

function Readout({ source: { view, scene } }: { source: StageSource }): VNode {
  const cell = view.cursor.value;
  return (
    <p class="readout" role="status" aria-label="Cell">
      {cell && scene.value?.read(cell)}
    </p>
  );
}

interface StageProps {
  readonly source: StageSource;
  /** Whether the picture belongs to an earlier input than the one in the editor. */
  readonly stale: boolean;
  readonly children: ComponentChildren;
}

export function Stage({ source, stale, children }: StageProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSignal<Surface | undefined>(undefined);
  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    surface.value = new Surface(canvas.current, source);
    followGestures(surface.value);
    return surface.value.dispose;
  }, [source]);
  return (
    <div class="stage" data-stale={stale} data-tool={Boolean(source.tool?.value)}>
      <div class="screen">
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label={source.scene.value?.label ?? 'Picture'}
          aria-describedby="stage-keys"
        />
        {children}
      </div>
      <div class="stage-foot">
        <Readout source={source} />
        <p class="stage-caption">{source.scene.value?.caption}</p>
        <p id="stage-keys" class="stage-keys">
          Arrows move, Enter acts, + and − zoom, 0 fits
        </p>
        <div class="zoom" role="group" aria-label="Zoom">
          <IconButton icon="minus" label="Zoom out" onClick={() => surface.value?.zoomBy(1 / 2)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => surface.value?.zoomBy(2)} />
          <IconButton icon="fit" label="Fit to view" onClick={() => source.view.fit()} />
        </div>
      </div>
    </div>
  );
}
