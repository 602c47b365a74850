export type { Form } from '../form';
export { parseCount, parseShape } from './count';
export { decodeText } from './decode';
export { parseJson } from './json';
export { readGrid, readGridJob } from './read';
export type { Note, ReadOptions, ReadResult, ReadSource } from './read/types';
export { formatGrid, writeGrid } from './write';
