/** The states that undo and redo lead to. */
import { signal } from '@preact/signals';
import { sizeOf } from './state';

const MOST_STEPS = 200;
const MOST_CHARACTERS = 2 ** 27;

export class History<State> {
  readonly states;
  readonly index = signal(0);
  /** What the latest step belongs to, such as one stroke. More of that joins the step. */
  group: object | undefined;

  constructor(first: State) {
    this.states = signal<readonly State[]>([first]);
  }

  get current(): State {
    return this.states.value[this.index.value];
  }

  set current(state: State) {
    this.states.value = this.states.value.with(this.index.value, state);
  }

  go(index: number): void {
    [this.index.value, this.group] = [index, undefined];
  }

  /** Adds a step, in place of all that could be redone. */
  push(state: State, group?: object): void {
    const joins = group !== undefined && group === this.group;
    const states = [...this.states.value.slice(0, this.index.value + Number(!joins)), state];
    let size = sizeOf(states);
    // However large it is, the latest step can be undone.
    while (states.length > MOST_STEPS + 1 || (size > MOST_CHARACTERS && states.length > 2)) {
      size -= sizeOf(states.shift());
    }
    [this.states.value, this.index.value, this.group] = [states, states.length - 1, group];
  }
}
