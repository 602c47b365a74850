export { addToTally, batchJob, type Batch, type BatchRecipe, type Tally } from './batch';
export { boxContains, boxIntersection, boxOf, boxUnion, growBox, reframe, type Box } from './box';
export { GridfallError, isGridfallError, type ErrorCode, type Place } from './errors';
export { MAP_SYMBOLS, type Form } from './form';
export { toRows, type Cells, type Grid, type Position, type Shape } from './grid';
export type {
  FlatInput,
  GridInput,
  InputOptions,
  NumberArray,
  SameCells,
  SameForm,
  StrictOption,
} from './input';
export type { Lattice } from './lattices';
export { layerOf, toLayers, type BoxShape } from './layers';
export { mapProgress, runJob, type Job, type Progress, type Stepper } from './job';
export type { KernelThreads } from './threads';
export { Random, type RandomState } from './random';
