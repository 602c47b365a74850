import type { Subject } from '@gridfall/render';
import type { InputFlags, OutputFlags } from '../options';

export const PICTURE_FORMATS = ['png', 'svg', 'gif'] as const;

export const SUBJECTS = ['sandpile', 'odometer', 'ant', 'virus', 'candy'] as const;

export interface RenderFlags extends InputFlags, OutputFlags {
  readonly subject?: Subject;
}
