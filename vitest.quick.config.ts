import { defineConfig } from 'vitest/config';
import all from './vitest.config.ts';

// `npm run test:quick`: the tests that run in this process and need no build. One that starts the built CLI is skipped.
export default defineConfig({
  ...all,
  test: {
    ...all.test,
    projects: undefined,
    include: ['test/*.test.ts', 'test/{core,main,renderer,shared}/**/*.test.ts'],
    // These spend their time on real programs, the corpus or thousands of random inputs.
    exclude: [
      'test/core/{agents/integrations,context/connect/connect,files/yaml-edit,host/login-shell}.test.ts',
      'test/core/{process/jobs,snapshot,store/durability}.test.ts',
      'test/core/health/{commands,openclaw,surroundings}.test.ts',
      'test/core/install/{installer,journal,journal-property,undo}.test.ts',
      'test/core/run/{sandbox,template,tool-files}.test.ts',
      'test/core/skills/{properties,public-skills}.test.ts',
    ],
    env: { SKILLBAR_TEST_QUICK: '1' },
    // Each worker loads the source once, and not once a file.
    isolate: false,
    maxWorkers: '100%',
  },
});
