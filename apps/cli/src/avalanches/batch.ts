import type { AnyBatchKind } from '../batch/kind';

export const kind = {} as AnyBatchKind;
