/** For the Gridfall packages alone. Anything here may change in any release. */
export { allocateCells, checkShape } from '../grid';
export { MAX_CELLS, MAX_DIGITS } from '../limits';
export { borrowGrid, openGrid, type OpenedGrid } from './door';
export { defineKernel, KERNEL_BASE, type Kernel } from './kernel';
export { parseText } from '../text/parse-text';
export { quote } from '../text/quote';
export { placeAt, type ParsedText } from '../text/source';
