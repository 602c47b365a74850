/** Where steps that may be none keep the state that they start from, so that their film has a frame. */
export const FIRST_STATE = Symbol.for('gridfall.first-state');
