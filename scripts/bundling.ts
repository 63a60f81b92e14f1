import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// npm runs scripts here. electron-vite moves this file into its config, so `import.meta` would mislead.
const root = process.cwd();

export const ALIASES = {
  // gray-matter's js-yaml loads 200 kB of JavaScript parser for `!!js/function`, which its safe reader refuses.
  esprima: 'data:text/javascript,export{}',
  // The same code as ES modules. The build for Node also reads a debugging variable at every token.
  yaml: join(root, 'node_modules/yaml/browser/index.js'),
};

export const OUTPUT = {
  // A sandboxed preload must be CommonJS, and the rest starts faster as that too.
  format: 'cjs',
  // V8 keeps a script's text, at two bytes a character unless it is ASCII. Names stay, for stack traces.
  minify: { mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
  comments: false,
  entryFileNames: '[name].cjs',
  chunkFileNames: 'chunks/[name]-[hash].cjs',
  dynamicImportInCjs: false,
} as const;

/** Constants for every bundle. The id changes with the code that fills the caches, so no cache outlives it. */
export function buildConstants(): Record<string, string> {
  const hash = createHash('sha256');
  for (const folder of ['src/core', 'resources']) {
    const files = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' });
    for (const file of files.filter((name) => /\.(ts|json|yaml)$/.test(name)).toSorted()) {
      hash.update(readFileSync(join(root, folder, file)));
    }
  }
  const json = (file: string) => JSON.parse(readFileSync(join(root, file), 'utf8'));
  const checksums = Object.entries(json('node_modules/electron/checksums.json')).filter(([name]) =>
    /^electron-v[\d.]+-(linux|darwin|win32)-\w+\.zip$/.test(name),
  );
  const electron = {
    version: json('node_modules/electron/package.json').version,
    checksums: Object.fromEntries(checksums),
  };
  return {
    __BUILD_ID__: JSON.stringify(hash.digest('hex').slice(0, 16)),
    __VERSION__: JSON.stringify(json('package.json').version),
    __ELECTRON__: JSON.stringify(electron),
  };
}
