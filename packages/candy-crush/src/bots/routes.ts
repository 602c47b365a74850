/** How far each cell is from an exit, for the bots that steer ingredients. */
import { perTerrain, type Terrain } from '../engine/terrain';

export interface Routes {
  /** The fewest swaps that an ingredient needs, if falls are free. It is large where there is no way. */
  readonly swaps: Uint8Array;
  /** How many cells it can fall before that number rises or its lane ends. */
  readonly room: Uint8Array;
}

const NO_WAY = 64;

function findRoutes({ flow, sides, size, conveyors, leastGroup }: Terrain): Routes {
  const swaps = new Uint8Array(size).fill(NO_WAY);
  const room = new Uint8Array(size);
  const belts = new Map(
    conveyors.flatMap((path) => path.map((at, k) => [at, path.at(k - 1) ?? 0])),
  );
  let ring = new Set(flow.exits);
  for (let count = 0; ring.size > 0 && count < NO_WAY; count++) {
    const next = new Set<number>();
    for (const at of ring) {
      if (flow.steps[at] === 0 || swaps[at] < NO_WAY) continue;
      swaps[at] = count;
      // A slide happens only where a piece cannot fall straight on.
      const sliders = flow.givers[at].filter((from) => [0, at].includes(flow.below[from]));
      for (const from of [flow.above[at], belts.get(at) ?? 0, ...sliders]) ring.add(from);
      for (const side of leastGroup > 0 ? [] : sides) next.add(at + side);
    }
    ring = next;
  }
  for (const at of [...flow.order].reverse()) {
    const below = flow.below[at];
    if (below !== 0 && swaps[below] <= swaps[at]) room[at] = Math.min(NO_WAY, room[below] + 1);
  }
  return { swaps, room };
}

export const routesOf = /* @__PURE__ */ perTerrain(findRoutes);
