import { mergeConfig } from 'vitest/config';
import shared from '../tools/vitest.ts';

// The tests in release/ take minutes and need the npm registry, so only a full run has them.
const include = process.env.GRIDFALL_FULL ? ['test/**/*.test.ts'] : ['test/*.test.ts'];

export default mergeConfig(shared, { test: { include } });
