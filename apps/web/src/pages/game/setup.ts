import type { Action } from '@gridfall/candy-crush';
import * as z from 'zod/mini';
import { inputSchema } from '../../input/input';

export const setupSchema = z.object({
  /** A level, a bare matrix of colours, or a replay. */
  input: inputSchema,
  seed: z.int(),
  /** The version of the rules that the actions were played under. */
  rules: z.optional(z.int()),
  /** Those past the moment on show were stepped back over. The engine checks each. */
  actions: z.array(z.custom<Action>()),
});

export const optionsSchema = z.object({
  editing: z.boolean(),
  bot: z.enum(['random', 'greedy', 'lookahead']),
  games: z.int(),
});

export type Setup = z.infer<typeof setupSchema>;
export type Options = z.infer<typeof optionsSchema>;
