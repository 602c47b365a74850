/** One page's run: its setup, the frame on show, and the moves along its timeline. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Engine, Outcome } from '../engine/engine';
import type { Fault } from '../engine/protocol';
import { reducedMotion } from '../shell/theme';
import type { Frame, Moment, SavedFile, Target, Timeline } from './timeline';

/** While playing, a frame comes at least this often, however many steps were due. */
const FRAME_MS = 40;
/** The rest between two animated steps, at speed 1. */
const REST_MS = 350;

export interface Showing<Setup, Shown> {
  readonly setup: Setup;
  readonly frame: Shown;
  /** When it arrived, if it is one step on from the frame before. */
  readonly steppedAt?: number;
}

export interface PlayerOptions<Setup, Shown extends Frame, Look> {
  readonly engine: Engine<Setup, Timeline<Shown, Look>>;
  readonly setup: Setup;
  readonly look: ReadonlySignal<Look>;
  readonly speed: number;
  /** What the progress bar calls the work towards a target. */
  readonly describe: (setup: Setup, target: Target) => string;
  /** How long a step's animation takes. With it, speed is a factor; without, steps a second. */
  readonly duration?: (frame: Shown) => number;
  /** The setup, with whatever the worker decided on the way to a frame. */
  readonly amend?: (setup: Setup, frame: Shown) => Setup;
}

const nextPaint = (): Promise<number> => new Promise(requestAnimationFrame);

export class Player<Setup, Shown extends Frame, Look> {
  readonly options: PlayerOptions<Setup, Shown, Look>;
  /** What was asked for. It differs from the one on show while loading, or when it was refused. */
  readonly setup: Signal<Setup>;
  readonly showing = signal<Showing<Setup, Shown> | undefined>(undefined);
  readonly frame = computed(() => this.showing.value?.frame);
  readonly fault = signal<Fault | undefined>(undefined);
  readonly playing = signal(false);
  readonly speed: Signal<number>;
  private target: Target = 0n;
  private waiting = 0;
  private plays = 0;

  constructor(options: PlayerOptions<Setup, Shown, Look>) {
    this.options = options;
    this.setup = signal(options.setup);
    this.speed = signal(options.speed);
    effect(() => {
      const look = options.look.value;
      untracked(() => this.refreshFor(look));
    });
  }

  /** Resolves to whether the frame came, and was not refused, cancelled or overtaken. */
  load(setup: Setup, target: Target = 0n): Promise<boolean> {
    this.options.engine.drop();
    this.setup.value = setup;
    return this.seek(target);
  }

  /** Shows the start first, so that cancelling a long way to the end keeps the visitor's input. */
  async solve(setup: Setup): Promise<void> {
    if (await this.load(setup)) await this.seek('end');
  }

  seek(target: Target): Promise<boolean> {
    this.pause();
    return this.show(target);
  }

  step(by: 1n | -1n): void {
    const { target } = this;
    if (typeof target === 'bigint') void this.seek(target + by < 0n ? 0n : target + by);
    else if (by < 0n) void this.seek('before-end');
  }

  pause(): void {
    this.plays++;
    this.playing.value = false;
  }

  /** Plays on, or from the start if the run has ended. */
  async play(): Promise<void> {
    const play = ++this.plays;
    this.playing.value = true;
    let going = await this.show(this.frame.value?.ended === false ? this.moment : 0n);
    for (let last = performance.now(), due = 1; going && !this.frame.value?.ended;) {
      const now = await nextPaint();
      if (play !== this.plays) return;
      due += (Math.min(Math.max(now - last, 0), 250) / 1000) * this.speed.value;
      last = now;
      const steps = this.options.duration ? Number(this.hasRested(now)) : Math.floor(due);
      if (steps === 0) continue;
      due -= steps;
      going = await this.show((this.moment as bigint) + BigInt(steps), FRAME_MS);
    }
    if (play === this.plays) this.pause();
  }

  /** Stops whatever is being worked out, and goes back to what is on show. */
  cancel(): void {
    this.pause();
    this.options.engine.cancel();
    this.target = this.moment;
    if (this.showing.value) this.setup.value = this.showing.value.setup;
    else this.fault.value = { reason: 'Cancelled. Choose an example, or give your own input.' };
  }

  /** Makes a file of the moment on show. */
  save(kind: 'result' | 'png' | 'gif', asText = false): Promise<Outcome<SavedFile>> {
    const { engine, look } = this.options;
    const label = kind === 'result' ? 'Writing' : `Making the ${kind.toUpperCase()}`;
    this.pause();
    return engine.call(label, this.setup.value, kind, this.moment, look.value, asText);
  }

  get moment(): Moment {
    return this.frame.value?.moment ?? 0n;
  }

  /** How far into its animation the frame on show is, in ms at speed 1. */
  animationTime(now: number): number {
    const steppedAt = this.showing.peek()?.steppedAt;
    if (steppedAt === undefined || reducedMotion.peek()) return Infinity;
    return Math.max(now - steppedAt, 0) * this.speed.peek();
  }

  private hasRested(now: number): boolean {
    const { frame, steppedAt } = this.showing.value ?? {};
    if (!frame || steppedAt === undefined) return true;
    return (now - steppedAt) * this.speed.value >= (this.options.duration?.(frame) ?? 0) + REST_MS;
  }

  /** Draws the same moment again if the look has changed, unless a frame is on its way. */
  private refreshFor(look: Look, drawn?: Look): void {
    const idle = this.waiting === 0 && !this.playing.value && !this.fault.value?.inSetup;
    if (idle && look !== drawn && this.showing.value) void this.show(this.moment);
  }

  private async show(target: Target, deadline?: number): Promise<boolean> {
    const { engine, describe, amend } = this.options;
    const [setup, look] = [this.setup.value, this.options.look.value];
    this.target = target;
    engine.drop('frame');
    this.waiting++;
    const label = describe(setup, target);
    const { result, fault } = await engine.call(label, setup, 'frame', target, look, deadline);
    this.waiting--;
    if (fault) {
      this.target = this.moment;
      this.fault.value = fault;
    }
    if (!result) return false;
    const before = this.frame.value?.moment;
    const stepped = typeof before === 'bigint' && result.moment === before + 1n;
    this.target = result.moment;
    batch(() => {
      this.fault.value = undefined;
      this.setup.value = amend?.(setup, result) ?? setup;
      const steppedAt = stepped ? performance.now() : undefined;
      this.showing.value = { setup: this.setup.value, frame: result, steppedAt };
    });
    this.refreshFor(this.options.look.value, look);
    return true;
  }
}

/** A player of any page, as the shared controls see it. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the class is invariant in all three
export type AnyPlayer = Player<any, any, any>;
