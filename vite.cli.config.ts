import { build, defineConfig, type Plugin } from 'vite';
import { ALIASES, buildConstants, OUTPUT } from './scripts/bundling.ts';

// It runs after each of an agent's commands, and every file that it loads costs a twentieth of Node's own start.
// So it shares no chunk with the rest, and loads the check from there only when there is something to check.
const toolHook: Plugin = {
  name: 'tool-hook',
  async writeBundle() {
    await build({
      configFile: false,
      logLevel: 'warn',
      publicDir: false,
      ssr: { noExternal: true },
      build: {
        ssr: true,
        target: 'node20',
        outDir: 'out/cli',
        emptyOutDir: false,
        rolldownOptions: {
          input: { 'skillbar-hook': 'src/cli/tool-hook.ts' },
          external: /check-event\.ts$/,
          output: { ...OUTPUT, paths: (id) => id.replace(/.*check-event\.ts$/, './check-event.cjs') },
        },
      },
    });
  },
};

// CommonJS, bundled and split by command: it starts several times faster than the same code from node_modules.
export default defineConfig({
  define: buildConstants(),
  plugins: [toolHook],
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
        'check-event': 'src/cli/agents/check-event.ts',
        'shell-env': 'src/core/host/shell-env-entry.ts',
      },
      output: {
        ...OUTPUT,
        // Each of these takes in what it imports. One chunk loads faster than twenty, and calls within it are direct.
        codeSplitting: {
          groups: [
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
