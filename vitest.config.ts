import { defineConfig } from 'vitest/config';
import { buildConstants } from './scripts/bundling.ts';

export default defineConfig({
  define: buildConstants(),
  test: {
    // Tests start real programs, and must pass on a busy two-core machine.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    projects: [
      { extends: true, test: { name: 'core', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**'] } },
      // These share one screen, one tray and one notification daemon.
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});
