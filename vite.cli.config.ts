import { defineConfig } from 'vite';
import { ALIASES, buildConstants, OUTPUT } from './scripts/bundling.ts';

// CommonJS, bundled and split by command: it starts several times faster than the same code from node_modules.
export default defineConfig({
  define: buildConstants(),
  publicDir: false,
  resolve: { alias: ALIASES },
  json: { stringify: true, namedExports: false },
  ssr: { noExternal: true, external: ['@lydell/node-pty'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/cli',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      // gray-matter's JavaScript engine is bundled, and switched off.
      checks: { eval: false },
      input: {
        skillbar: 'src/cli/index.ts',
        'skillbar-hook': 'src/cli/tool-hook.ts',
        'shell-env': 'src/core/host/shell-env-entry.ts',
      },
      output: {
        ...OUTPUT,
        // Each of these takes in what it imports. One chunk loads faster than twenty, and calls within it are direct.
        codeSplitting: {
          groups: [
            {
              name: 'tool-event',
              test: /\/(tool-event|session-log|skill-index|command-parts|failure-forms|ascii-json|store\/places)\.ts$/,
              priority: 3,
            },
            {
              name: 'snapshot',
              test: /\/(cli\/program|commands\/(health|context)|agents\/hook)\.ts$/,
              priority: 2,
            },
            {
              name: 'scan',
              test: /\/core\/scan\.ts$/,
              priority: 1,
            },
          ],
        },
      },
    },
  },
});
