import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { buildConstants, LEFT_OUT } from './scripts/build-id.ts';

const license = { fileName: 'LICENSES.md' };

// A sandboxed preload must be CommonJS, and the main process starts faster as that too.
const output = {
  format: 'cjs',
  entryFileNames: '[name].cjs',
  chunkFileNames: 'chunks/[name]-[hash].cjs',
  dynamicImportInCjs: false,
} as const;

export default defineConfig({
  main: {
    define: buildConstants(),
    resolve: { alias: LEFT_OUT },
    build: {
      license,
      rolldownOptions: {
        // gray-matter's JavaScript engine is bundled, and switched off.
        checks: { eval: false },
        input: { index: 'src/main/index.ts', engine: 'src/main/engine-thread.ts' },
        output,
      },
    },
  },
  preload: { build: { rolldownOptions: { output } } },
  renderer: { plugins: [react()], build: { license, minify: true } },
});
