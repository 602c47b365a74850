/**
 * Moves a field between a layout and one of about half its side. The two share their centre, their
 * mirrors and the line of their sinks, so the ratio of their sides is only near 2.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { axesIn, fold, indexOf, inRuns, makeAxis, makeLayout } from './layout';
import type { Axis, Layout, Problem } from './layout';

/** A side shorter than this is not halved. */
export const SHORTEST_HALVED = 24;
const TAPS = 4;

/** The distance between an axis's two sinks, or once around it. */
export function spanOf({ size, wraps }: Axis): number {
  return wraps ? size : size + 1;
}

/** Keeps the size odd or even, so that a middle cell stays one. */
function halve(axis: Axis): Axis {
  const { size, kept, wraps, shift } = axis;
  if (size < SHORTEST_HALVED) return axis;
  const half = (size - 1) >> 1;
  return makeAxis(half + ((size - half) & 1), wraps, kept < size, shift);
}

/** Gives nothing for a layout whose cells are all near a sink, or which is small. */
export function coarserLayout(layout: Layout): Layout | undefined {
  const axes = axesIn(layout).slice(layout.layerStride ? 0 : 1);
  const short = axes.filter(({ size }) => size < SHORTEST_HALVED);
  if (short.length === axes.length || short.some(({ wraps }) => !wraps)) return undefined;
  return makeLayout(layout.lattice, axesIn(layout).map(halve), layout.diagonal);
}

/**
 * For each cell of `to`, a few cells of `from` and their weights: going down, the parts of it that
 * they cover, and going up, those of linear interpolation.
 */
function tapsOf(from: Axis, to: Axis, levelEdges: boolean): [Int32Array, Float64Array] {
  const ratio = spanOf(from) / spanOf(to);
  const width = Math.max(1, ratio);
  const places = new Int32Array(TAPS * to.kept);
  const weights = new Float64Array(places.length);
  for (let tap = 0; tap < places.length; tap++) {
    const centre =
      (Math.floor(tap / TAPS) - (to.size - 1 + to.shift) / 2) * ratio +
      (from.size - 1 + from.shift) / 2;
    const place = Math.floor(centre - width / 2 + 0.5) + (tap % TAPS);
    const covered = (width + 1) / 2 - Math.abs(place - centre);
    weights[tap] = Math.max(0, Math.min(1, covered)) / width;
    const inside = Math.max(0, Math.min(from.size - 1, place));
    places[tap] = fold(from, levelEdges && !from.wraps ? inside : place);
  }
  return [places, weights];
}

function addRow(line: Float64Array, weight: number, values: Problem['sand'], start: number): void {
  for (let at = 1; at < line.length; at++) line[at] += weight * values[start + at];
}

function blendCols(
  line: Float64Array,
  places: Int32Array,
  weights: Float64Array,
  result: Float64Array,
  col: number,
): void {
  for (let at = 0, tap = col * TAPS; at < result.length; at++, tap += TAPS) {
    const near =
      weights[tap] * line[places[tap] + 1] + weights[tap + 1] * line[places[tap + 1] + 1];
    result[at] =
      near +
      weights[tap + 2] * line[places[tap + 2] + 1] +
      weights[tap + 3] * line[places[tap + 3] + 1];
  }
}

/** Past an open edge the field is 0, or with `levelEdges` goes on as it is at the edge. */
export function* resample(
  values: Problem['sand'],
  from: Layout,
  to: Layout,
  levelEdges: boolean,
): Work<Float64Array> {
  const [layerPlaces, layerWeights] = tapsOf(from.layers, to.layers, levelEdges);
  const [rowPlaces, rowWeights] = tapsOf(from.rows, to.rows, levelEdges);
  const [places, weights] = tapsOf(from.cols, to.cols, levelEdges);
  const result = new Float64Array(to.length);
  const line = new Float64Array(from.stride);
  yield* inRuns(to, (index, end, row, col, layer) => {
    if (col === 0) line.fill(0);
    for (let pair = 0; col === 0 && pair < TAPS * TAPS; pair++) {
      const [deep, tap] = [layer * TAPS + Math.floor(pair / TAPS), row * TAPS + (pair % TAPS)];
      const start = indexOf(from, rowPlaces[tap], -1, layerPlaces[deep]);
      const weight = layerWeights[deep] * rowWeights[tap];
      if (weight) addRow(line, weight, values, start);
    }
    blendCols(line, places, weights, result.subarray(index, end), col);
  });
  return result;
}
