/** The engine's types, for a level of either version. */
import type * as engine from '@gridfall/candy-crush';

type Version = engine.AnyVersion;

/** Version 2 has every field of version 1. */
export type Level = Omit<engine.Level2, 'version'> & { readonly version: Version };
export type LevelFile = Omit<engine.LevelFile2, 'version'> & { readonly version: Version };
export type Action = engine.Action<Version>;
export type GameEvent = engine.GameEvent<Version>;
export type GameState = engine.GameState<Version>;
export type Goal = engine.Goal<Version>;
export type GoalState = engine.GoalState<Version>;

/** What the editor knows of a tile. */
export interface TileKind {
  readonly name: string;
  readonly place: 'piece' | engine.FixedTile['place'];
  readonly colored: boolean;
  /** A cell that holds only this. */
  readonly sample: Partial<engine.Cell>;
}
