export * from './avalanches';
export * from './group';
export type { DomainOptions, Topology } from './domain';
export {
  add,
  addJob,
  identity,
  identityJob,
  inverse,
  inverseJob,
  type PileRecord,
} from './arithmetic';
export type { PileOptions, StabilizeOptions } from './options';
export { check, checkJob, type CheckRecord } from './recurrence';
export { source, sourceJob, sourceRecord, type SourceOptions } from './source';
export { stabilize, stabilizeJob, stabilizeRecord, type StabilizeRecord } from './stabilize';
export { stabilizeSteps, type StabilizeState } from './steps';
export type { VerifyRecord } from './verify/judge';
export { verify, verifyJob } from './verify/verify';
