export { crush, crushJob, crushRecord, type CrushRecord } from './crush/crush';
export type { CrushOptions } from './crush/options';
export { crushSteps, type CrushStep } from './crush/steps';

export { BOTS_VERSION, type BotName } from './bots/players';
export type { Bot, BotView } from './bots/view';
export type { Ending } from './engine/board';
export type { BlastPattern, Layer } from './engine/observer';
export type { Move } from './engine/terrain';
export type { Action } from './game/actions';
export { applyEvents, type EventFields, type GameEvent, type Trip } from './game/events';
export { Game, type GameOptions } from './game/game';
export { findMoves } from './game/matrix-moves';
export { readGameFile, readGameFileJob, type GameFile } from './game/read-file';
export { RULES_VERSION, type Replay } from './game/replay';
export {
  toColors,
  type Candy,
  type Cell,
  type GameState,
  type GoalState,
  type Special,
  type Status,
} from './game/state';
export { gameSteps } from './game/steps';
export {
  verifyReplay,
  verifyReplayJob,
  type Booster,
  type VerifyReplayRecord,
  type VerifyReplayOptions,
} from './game/verify';
export { parseLevel } from './level/parse';
export type { Goal, Level, LevelFile, LevelInput, Scoring } from './level/types';
export {
  openBatch,
  playtest,
  playtestBatch,
  playtestJob,
  type PlaytestOptions,
  type PlaytestRow,
} from './playtest/playtest';
export type { Interval, PlaytestRecord } from './playtest/summary';
