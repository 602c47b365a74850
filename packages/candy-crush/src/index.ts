export { crush, crushJob, crushRecord, type CrushRecord } from './crush/crush';
export type { CrushOptions } from './crush/options';
export { crushSteps, type CrushStep } from './crush/steps';
