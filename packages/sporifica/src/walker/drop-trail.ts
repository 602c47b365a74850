import { depthOf, halfPlane, leastDepthOf, sidesOf } from './sides';
import type { Walker } from './walker';

/** A plane smaller than this is left whole. */
const LEAST_BYTES = 32 * 2 ** 20;
/** A trail fills less than this share of the square on its length. */
const THIN = 1 / 16;
/** The share of its length that is kept. */
const KEPT = 1 / 4;

/**
 * From now on, the far end of a long, thin trail is dropped as the walker's memory fills. That is a guess:
 * if the ant comes back to it, the plane throws a `DroppedError`.
 */
export function dropTrail(walker: Walker): void {
  if (!walker.isAlone) return;
  const { plane } = walker;
  const cap = plane.maxMemory * 2 ** 20 - plane.shape.bytes;
  let due = Math.min(LEAST_BYTES, cap / 2);
  plane.onGrowth = () => {
    if (plane.bytes < Math.min(due, cap)) return;
    const sides = sidesOf(plane.extent());
    const lengths = sides.map((_, side) => depthOf(side, walker.ant) - leastDepthOf(side, sides));
    const length = Math.max(...lengths);
    const side = lengths.indexOf(length);
    if (
      plane.tiles.size * 2 ** (plane.shape.rowShift + plane.shape.colShift) <
      THIN * length ** 2
    ) {
      plane.dropOutside(halfPlane(side, depthOf(side, walker.ant) - Math.ceil(KEPT * length)));
    }
    due = Math.max(due, 1.5 * plane.bytes);
  };
}
