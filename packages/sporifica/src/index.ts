export { Carrier, type CarrierFrame, type CarrierRecord } from './carrier/carrier';
export {
  countInfections,
  countInfectionsJob,
  countInfectionsRecord,
  countInfectionsSteps,
  type CountInfectionsOptions,
  type CountInfectionsStep,
} from './carrier/count-infections';
export {
  findHighway,
  findHighwayJob,
  type Highway,
  type HighwayOptions,
  type HighwayRecord,
} from './highway/find-highway';
export type { CarrierOptions, Heading, MapInput, ReadMap, WalkLimits } from './options';
export type { Region } from './carrier/region';
export { parseRule, RULE_PRESETS, type Rule } from './rule';
export { toMapCells } from './carrier/show';
export type { CarrierSnapshot, SavedCarrier } from './carrier/snapshot';
export { isRle, readRle, readRleJob, type ReadRleOptions, type RleMap } from './golly/read-rle';
export { gollyRule, type GollyRule } from './golly/rule-file';
export { writeRle, writeRleJob } from './golly/write-rle';
export { openBatch, scan, scanBatch, scanJob } from './scan/scan';
export type { ScanOptions, ScanRow, ScanSummary } from './scan/scan';
export { formatScan } from './scan/format-scan';
export { readRules } from './scan/read-rules';
