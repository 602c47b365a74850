/** What the shell needs of a page, and the saving and restoring that all pages do alike. */
import type { Signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import * as z from 'zod/mini';
import type { Player } from '../player/player';
import type { Frame } from '../player/timeline';
import { damagedLink } from '../share/link';
import { SCALES, type View } from '../stage/view';

export interface Page {
  readonly Body: FunctionComponent;
  /** Shows the first example, unless the page already holds something. */
  open(): void;
  close(): void;
  /** Shows what a link held. Throws a `GridfallError` if that is not this page's state. */
  restore(state: unknown): void;
}

export interface Model<Setup, Shown extends Frame, Look, Options> {
  readonly player: Player<Setup, Shown, Look>;
  readonly view: View;
  /** The choices that are no part of the run, such as the layer on show. */
  readonly options: Signal<Options>;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as for AnyPlayer
export type AnyModel = Model<any, any, any, any>;

const within = (least: number, most: number): z.ZodMiniNumber =>
  z.number().check(z.gte(least), z.lte(most));
const coordinate = within(-(2 ** 40), 2 ** 40);

const SHARED = {
  moment: z.string().check(z.regex(/^(end|\d{1,1000})$/)),
  speed: within(0.1, 1e10),
  camera: z.optional(z.object({ row: coordinate, col: coordinate, scale: within(...SCALES) })),
};

export function captureState<Setup, Shown extends Frame, Look, Options>({
  player,
  view,
  options,
}: Model<Setup, Shown, Look, Options>): object {
  return {
    setup: player.setup.value,
    options: options.value,
    moment: String(player.moment),
    speed: player.speed.value,
    camera: view.camera.value,
  };
}

interface PageParts<Setup, Options> {
  readonly Body: FunctionComponent;
  readonly setup: z.ZodMiniType<Setup>;
  readonly options: z.ZodMiniType<Options>;
  readonly begin: () => unknown;
}

export function definePage<Setup, Shown extends Frame, Look, Options>(
  { player, view, options }: Model<Setup, Shown, Look, Options>,
  parts: PageParts<Setup, Options>,
): Page {
  let begun = false;
  return {
    Body: parts.Body,
    open() {
      if (!begun) parts.begin();
      begun = true;
    },
    close: () => player.pause(),
    restore(state) {
      const shared = z
        .object({ ...SHARED, setup: z.unknown(), options: z.unknown() })
        .safeParse(state).data;
      const setup = parts.setup.safeParse(shared?.setup);
      const chosen = parts.options.safeParse(shared?.options);
      if (!shared || !setup.success || !chosen.success) throw damagedLink();
      begun = true;
      options.value = chosen.data;
      player.speed.value = shared.speed;
      view.camera.value = shared.camera;
      void player.load(setup.data, shared.moment === 'end' ? 'end' : BigInt(shared.moment));
    },
  };
}
