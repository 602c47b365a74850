/** The pictures of a walk. */
import { MAP_SYMBOLS, type Job } from '@gridfall/grid-core';
import type { Subject } from '@gridfall/render';
import { parseRule, type Carrier, type CarrierFrame } from '@gridfall/sporifica';
import type { Output } from '../io/output';
import type { Picture } from '../io/report';
import { Failure, LIMIT, toFailure } from '../terminal/failure';
import type { Walk } from './walk';

const CHECK_EVERY_MS = 500;

export function subjectOf(rule: string): Subject {
  return parseRule(rule).symbols === MAP_SYMBOLS ? 'virus' : 'ant';
}

/**
 * A plane only grows, so a picture that is too large need not wait for the end of a long walk to be
 * refused. The check may be called after every slice: it acts only when it is due.
 */
export function pictureCheck(
  walk: Walk,
  carriers: readonly Carrier[],
  output: Output,
): () => Promise<void> {
  let due = output.wants('png', 'svg', 'gif') ? 0 : Infinity;
  return async () => {
    if (Date.now() < due) return;
    const { rows, cols } = walk.regionOf(carriers[0]);
    await output.checkPictures([Number(rows), Number(cols)]).catch((error: unknown) => {
      const { message, status } = toFailure(error);
      const hint = ' The plane may grow further; --window crops it.';
      throw new Failure(status === LIMIT && !walk.hasWindow ? message + hint : message, status);
    });
    due = Date.now() + CHECK_EVERY_MS;
  };
}

/** `end` is what the walk has left. The film walks again, and looks at the same region each time. */
export function pictureOf(walk: Walk, carrier: Carrier, end: CarrierFrame): Picture {
  const region = walk.regionOf(carrier);
  let again: Carrier | undefined;
  function* frameAt(burst: bigint): Job<CarrierFrame> {
    if (!again || again.bursts > burst) again = yield* walk.start();
    yield* walk.advanceTo(again, burst);
    return yield* again.frameJob(region);
  }
  return { subject: end.subject, still: end, run: { last: walk.bursts, frameAt } };
}
