export { addToTally, batchJob, type Batch, type Tally } from './batch';
export { GridfallError, isGridfallError, type ErrorCode, type Place } from './errors';
export { MAP_SYMBOLS, type Form } from './form';
export { toRows, type Cells, type Grid, type Position, type Shape } from './grid';
export type { FlatInput, GridInput, InputOptions, SameForm } from './input';
export { runJob, type Job, type Progress, type Stepper } from './job';
export { Random, type RandomState } from './random';
