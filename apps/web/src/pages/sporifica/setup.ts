import * as z from 'zod/mini';
import { inputSchema } from '../../input/input';

export const setupSchema = z.object({
  /** An empty text is a clean plane. */
  input: inputSchema,
  /** Left out, these two are the RLE pattern's own, or else part 1's and up. */
  rule: z.optional(z.string()),
  heading: z.optional(z.enum(['up', 'right', 'down', 'left'])),
  /** The burst at which playing stops. */
  end: z.string().check(z.regex(/^\d{1,1000}$/)),
});

export const optionsSchema = z.object({});

export type Setup = z.infer<typeof setupSchema>;
export type Options = z.infer<typeof optionsSchema>;

export const PARTS = [
  { part: 1, rule: 'LR', end: '10000' },
  { part: 2, rule: 'LNRU', end: '10000000' },
] as const;
