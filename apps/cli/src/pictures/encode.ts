import type { Shape } from '@gridfall/grid-core';
import type { Chunks } from '../io/chunks';
import type { Report } from '../io/report';
import type { OutputFlags } from '../options';
import { Failure } from '../terminal/failure';

export function checkPicture(
  format: 'png' | 'svg' | 'gif',
  shape: Shape,
  flags: OutputFlags,
): void {
  throw new Failure(`No .${format} yet for ${shape.join('x')} at scale ${flags.scale ?? 1}.`);
}

export function encodePicture(
  format: 'png' | 'svg' | 'gif',
  report: Report,
  flags: OutputFlags,
): Chunks {
  checkPicture(format, report.grid?.shape ?? [1, 1], flags);
  return '';
}
