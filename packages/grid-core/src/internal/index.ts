/** For the Gridfall packages alone. Anything here may change in any release. */
export { jobIn } from '../batch';
export { reframeWork } from '../box';
export { allocateCells, checkShape } from '../grid';
export { relay } from '../job';
export { jsonField } from '../json/parse';
export { MAX_CELLS, MAX_DIGITS } from '../limits';
export { parseText } from '../text/parse-text';
export { placeAt } from '../text/place';
export { quote } from '../text/quote';
export type { ParsedText } from '../text/source';
export { packCells, unpackCells } from './base64';
export { argument, Field, isRecord, option } from './field';
export { defineKernel, KERNEL_BASE, type Kernel } from './kernel';
export { COL_STEPS, HEADINGS, ROW_STEPS } from './neighbors';
export { readOptions, warnOrRefuse, type KeysOf } from './options';
export { borrowGrid, openGrid, type OpenedGrid } from './open-grid';
export { asJob, fill, inRows, inSlices, SLICE, throttled, within, type Work } from './work';
