import fc from 'fast-check';

// Property tests are repeatable. GRIDFALL_TEST_SEED=N tries other cases.
fc.configureGlobal({ seed: Number(process.env.GRIDFALL_TEST_SEED ?? 1) });
