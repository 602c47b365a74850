import * as z from 'zod/mini';
import { inputSchema } from '../../input/input';

const side = z.int().check(z.positive());
const offset = z.int().check(z.gte(-1e6), z.lte(1e6));

export const setupSchema = z.object({
  start: z.discriminatedUnion('kind', [
    z.object({
      kind: z.literal('text'),
      input: inputSchema,
      /** Where the first cell lies, so that painting on a source does not move it. */
      origin: z.optional(z.tuple([offset, offset])),
    }),
    z.object({ kind: z.literal('source'), grains: z.string().check(z.regex(/^\d{1,1000}$/)) }),
    z.object({ kind: z.literal('identity'), shape: z.tuple([side, side]) }),
  ]),
  domain: z.enum(['rectangle', 'cylinder', 'torus', 'plane']),
  /** A line a row, with 0 for a sink and 1 for a live cell. It holds only for a pile of its shape. */
  mask: z.optional(z.string()),
  /** With this, the timeline is grains dropped on the stable pile. */
  rain: z.optional(z.object({ seed: z.int(), model: z.enum(['btw', 'manna']) })),
});

export const optionsSchema = z.object({ layer: z.enum(['heights', 'odometer']) });

export type Setup = z.infer<typeof setupSchema>;
export type Options = z.infer<typeof optionsSchema>;

/** Adds that many grains, makes a sink, or empties a cell and makes it live. */
export type Brush = number | 'sink' | 'erase';
