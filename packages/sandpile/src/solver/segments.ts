/**
 * A guess for a tube, such as a long, thin cylinder. There the usual height is not enough: the true
 * heights are random, and their errors add up along the whole length. But they are decided nearby. So the
 * tube is cut into short segments, which are solved and then joined two by two. Nothing here can change an answer.
 */
import { within, type Work } from '@gridfall/grid-core/internal';
import { TRAITS } from '../domain/lattices';
import { correct, typicalOf } from './correct';
import { axesIn, fillCopies, heightsOfRun, inRuns, type Layout, type Problem } from './layout';
import { fitOdometer } from './poisson';

/** In girths: the shortest tube on which segments pay, and the shortest segment. Measured. */
const [SHORTEST_TUBE, SHORTEST_SEGMENT] = [256, 16];
/** The first margin, for each cell of a segment's length, and that of a join. */
const [FIRST_MARGIN, JOIN_MARGIN] = [0.3, 4];
/** A joint is left with so many waves' worth of sand above the usual height, which keeps the fit too low. */
const JOINT_WAVES = 1.5;

export interface Tube {
  /** The long axis, as 0, 1 or 2 for layers, rows or columns. */
  readonly along: number;
  readonly length: number;
  readonly girth: number;
}

/** Gives nothing unless one axis is far longer than the others, and those wrap. */
export function tubeOf(layout: Layout): Tube | undefined {
  const axes = axesIn(layout).filter(({ size }) => size > 1);
  const [long, ...around] = axes.sort((first, second) => second.size - first.size);
  if (around.length === 0 || around.some(({ wraps }) => !wraps)) return undefined;
  const tube = { along: axesIn(layout).indexOf(long), length: long.kept, girth: around[0].size };
  return tube.length >= SHORTEST_TUBE * tube.girth ? tube : undefined;
}

/** Marks the places along a tube that cut it into even segments. */
function cutsOf(length: number, segments: number): Uint8Array {
  const cuts = new Uint8Array(length);
  for (let cut = 1; cut < segments; cut++) cuts[Math.floor((cut * length) / segments)] = 1;
  return cuts;
}

/** Turns a rough guess, in place, into the odometer that leaves the pile recurrent. */
export function* refineBySegments(
  problem: Problem,
  { along, length, girth }: Tube,
  odometer: Float64Array,
): Work<void> {
  const { layout } = problem;
  const { usualHeight, conductances } = TRAITS[layout.lattice];
  const jointHeight = usualHeight + JOINT_WAVES * conductances[along];
  // Each round solves what the odometer so far leaves, with its cuts as sinks, and adds that step.
  const [sand, step] = [new Float64Array(layout.length), new Float64Array(layout.length)];
  const [heights, sinks] = [new Float32Array(layout.length), new Uint8Array(layout.length)];
  const rest = { ...problem, sand, sinks, floor: -Infinity };
  yield* inRuns(layout, (index, end) => {
    for (; index < end; index++)
      odometer[index] = problem.sinks?.[index] ? 0 : Math.round(odometer[index]);
  });
  const most = 2 ** Math.floor(Math.log2(length / (SHORTEST_SEGMENT * girth)));
  for (let segments = most; segments >= 1; segments /= 2) {
    const cuts = cutsOf(length, segments);
    yield* fillCopies(layout, odometer);
    yield* inRuns(layout, (start, end, row, col, layer) => {
      const run = heightsOfRun(problem, odometer, start, end);
      for (let index = start; index < end; index++, col++) {
        sand[index] = run[index - start];
        heights[index] = sinks[index] ? jointHeight : sand[index];
        sinks[index] =
          cuts[along === 2 ? col : along ? row : layer] | (problem.sinks?.[index] ?? 0);
        step[index] = 0;
      }
    });
    if (segments < most) yield* fitOdometer(rest, heights, step);
    const margin = segments < most ? JOIN_MARGIN : (FIRST_MARGIN * length) / most;
    const solving = correct(rest, step, margin, yield* typicalOf(rest, step));
    yield* within(segments < most ? 1 / (2 * segments) : 0, 1 / segments, solving);
    yield* inRuns(layout, (index, end) => {
      for (; index < end; index++) odometer[index] += step[index];
    });
  }
}
