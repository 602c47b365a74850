export { firstLookahead as lookaheadMove } from './version-1';
