/**
 * Four ants in one loop: the processor works on one's chain of loads while it waits for another's. The
 * count of instructions then sets the speed, so they use a wider table, in which all is worked out.
 */
import { enter, get, leave, locate, LONGEST_VISIT, mend, set, visit } from './ant';
import { OUTSIDE, useRule } from './blocks';
import {
  BLOCK,
  INFECTIONS,
  LANE_TABLE,
  LANES,
  LEFT,
  LINE,
  MAX_LANES,
  MOVE_BIAS,
  POSE,
  RULE,
  SINGLES,
  VISIT_BYTES,
} from './layout';

// An entry is the address of the next pose's line, the bytes moved, the new value, its own pose, and the bursts with the infections above them.
const MOVED = 4;
const NEXT_VALUE = 8;
const OWN_POSE = 10;
const COUNTS = 12;

/** Fills the wide table of an ant's rule. A visit that halts at once changes nothing, and so waits for the others. */
export function fillLanes(ant: i32): void {
  const rule = get(ant, RULE);
  const line = get(ant, LINE);
  const table = get(ant, LANE_TABLE);
  useRule(rule);
  for (let at = 0; at < get(rule, SINGLES); at += VISIT_BYTES) {
    const made = visit(at % line, at / line, LONGEST_VISIT);
    store<i32>(table + 2 * at, table + 2 * line * <i32>(<u16>(made >> 32)));
    store<i32>(table + 2 * at, <i32>(made & 0xffff) - MOVE_BIAS, MOVED);
    store<i32>(table + 2 * at, (<i32>((made >> 16) & 0xffff)) | ((at / line) << 16), NEXT_VALUE);
    store<i32>(table + 2 * at, (<i32>((made >> 48) & 0xff)) | ((<i32>(made >> 56)) << 16), COUNTS);
  }
}

function lineOf(ant: i32): i32 {
  return get(ant, LANE_TABLE) + 2 * get(ant, POSE) * get(ant, LINE);
}

/** `sum` is that of the entries that the ant has used. */
function account(ant: i32, block: i32, line: i32, sum: v128): void {
  const counts = i32x4.extract_lane(sum, 3);
  set(ant, BLOCK, block);
  set(ant, POSE, load<u16>(line, OWN_POSE));
  set(ant, LEFT, get(ant, LEFT) - (counts & 0xffff));
  set(ant, INFECTIONS, get(ant, INFECTIONS) + (counts >>> 16));
}

/** Each ant makes a visit in turn, until one comes to a marked block, or the counts could fill their 16 bits. Gives that ant, or 0. */
function visitFour(a: i32, b: i32, c: i32, d: i32): i32 {
  let marked = 0;
  let blockA = get(a, BLOCK),
    blockB = get(b, BLOCK),
    blockC = get(c, BLOCK),
    blockD = get(d, BLOCK);
  let lineA = inline.always(lineOf(a)),
    lineB = inline.always(lineOf(b)),
    lineC = inline.always(lineOf(c)),
    lineD = inline.always(lineOf(d));
  let sumA = i32x4.splat(0),
    sumB = sumA,
    sumC = sumA,
    sumD = sumA;
  const left = min(min(get(a, LEFT), get(b, LEFT)), min(get(c, LEFT), get(d, LEFT)));
  for (let rounds = <u32>min(left, 0xffff) / LONGEST_VISIT; rounds; rounds--) {
    const valueA: i32 = load<u16>(blockA);
    if (valueA >= OUTSIDE) {
      marked = a;
      break;
    }
    lineA += 2 * valueA;
    store<u16>(blockA, load<u16>(lineA, NEXT_VALUE));
    sumA = i32x4.add(sumA, v128.load(lineA));
    blockA += load<i32>(lineA, MOVED);
    lineA = load<i32>(lineA);

    const valueB: i32 = load<u16>(blockB);
    if (valueB >= OUTSIDE) {
      marked = b;
      break;
    }
    lineB += 2 * valueB;
    store<u16>(blockB, load<u16>(lineB, NEXT_VALUE));
    sumB = i32x4.add(sumB, v128.load(lineB));
    blockB += load<i32>(lineB, MOVED);
    lineB = load<i32>(lineB);

    const valueC: i32 = load<u16>(blockC);
    if (valueC >= OUTSIDE) {
      marked = c;
      break;
    }
    lineC += 2 * valueC;
    store<u16>(blockC, load<u16>(lineC, NEXT_VALUE));
    sumC = i32x4.add(sumC, v128.load(lineC));
    blockC += load<i32>(lineC, MOVED);
    lineC = load<i32>(lineC);

    const valueD: i32 = load<u16>(blockD);
    if (valueD >= OUTSIDE) {
      marked = d;
      break;
    }
    lineD += 2 * valueD;
    store<u16>(blockD, load<u16>(lineD, NEXT_VALUE));
    sumD = i32x4.add(sumD, v128.load(lineD));
    blockD += load<i32>(lineD, MOVED);
    lineD = load<i32>(lineD);
  }
  inline.always(account(a, blockA, lineA, sumA));
  inline.always(account(b, blockB, lineB, sumB));
  inline.always(account(c, blockC, lineC, sumC));
  inline.always(account(d, blockD, lineD, sumD));
  return marked;
}

/** Whether `visitFour` can move the ant. */
function isReady(ant: i32): bool {
  const value: i32 = load<u16>(get(ant, BLOCK));
  return (
    value < OUTSIDE &&
    get(ant, LEFT) >= LONGEST_VISIT &&
    load<u16>(inline.always(lineOf(ant)) + 2 * value, COUNTS) > 0
  );
}

function makeReady(ant: i32): bool {
  do {
    if (!inline.always(mend(ant))) return false;
  } while (!inline.always(isReady(ant)));
  return true;
}

/** Walks the ants of the lanes, until one needs its caller. */
export function walkTogether(): void {
  for (let lane = 0; lane < MAX_LANES; lane++) enter(get(LANES, lane));
  let stuck = 0;
  while (!stuck) {
    const marked = visitFour(get(LANES, 0), get(LANES, 1), get(LANES, 2), get(LANES, 3));
    if (marked && !makeReady(marked)) stuck = marked;
    for (let lane = 0; !marked && !stuck && lane < MAX_LANES; lane++) {
      const ant = get(LANES, lane);
      if (!inline.always(isReady(ant)) && !makeReady(ant)) stuck = ant;
    }
  }
  for (let lane = 0; lane < MAX_LANES; lane++) {
    const ant = get(LANES, lane);
    if (ant !== stuck) locate(ant);
    leave(ant);
  }
}
