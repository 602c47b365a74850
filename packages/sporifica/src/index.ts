export { Carrier, type CarrierRecord } from './carrier';
export {
  countInfections,
  countInfectionsJob,
  countInfectionsRecord,
  countInfectionsSteps,
  type Burst,
  type CountInfectionsOptions,
} from './count-infections';
export {
  findHighway,
  findHighwayJob,
  type Highway,
  type HighwayOptions,
  type HighwayRecord,
} from './highway/find-highway';
export type { CarrierOptions, Heading, MapInput, ReadMap, WalkLimits } from './options';
export type { Region } from './region';
export { parseRule, RULE_PRESETS, type Rule } from './rule';
export { toMapCells } from './show';
export type { CarrierSnapshot } from './snapshot';
export { isRle, readRle, readRleJob, type RleMap, type RleOptions } from './golly/read-rle';
export { gollyRule, type GollyRule } from './golly/rule-file';
export { writeRle, writeRleJob } from './golly/write-rle';
export { scan, scanBatch, scanJob } from './scan/scan';
export type { ScanOptions, ScanRow, ScanSummary } from './scan/scan';
export { formatScan, readRules } from './scan/scan-table';
