import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { ALIASES, buildConstants, OUTPUT as output } from './scripts/bundling.ts';

const license = { fileName: 'LICENSES.md' };

export default defineConfig({
  main: {
    define: buildConstants(),
    resolve: { alias: ALIASES },
    json: { stringify: true, namedExports: false },
    build: {
      license,
      rolldownOptions: {
        // gray-matter's JavaScript engine is bundled, and switched off. What the CLI loads late, the app needs at once.
        checks: { eval: false, ineffectiveDynamicImport: false },
        input: { index: 'src/main/index.ts', engine: 'src/main/engine-thread.ts' },
        output,
      },
    },
  },
  preload: { build: { rolldownOptions: { output } } },
  renderer: { plugins: [react()], build: { license, minify: true } },
});
