import { mergeConfig } from 'vitest/config';
import shared from '../../tools/vitest.ts';

export default mergeConfig(shared, { test: { globalSetup: ['test/build.ts'] } });
