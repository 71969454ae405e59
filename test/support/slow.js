/** The options of a test that only `scripts/test --all` runs, so that CI stays under 15 minutes on two cores. */
export const slow = { skip: process.env.SLOW_TESTS ? false : 'slow: run scripts/test --all' };
