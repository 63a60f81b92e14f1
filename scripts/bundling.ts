import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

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

const json = (file: string) => JSON.parse(readFileSync(join(root, file), 'utf8'));

function filesIn(folder: string): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(ts|json|yaml)$/.test(name))
    .map((name) => join(folder, name));
}

/** A hash of these files, of all that they import, and of the versions of their libraries. Wording does not count. */
export function idOf(...entries: string[]): string {
  const { packages } = json('package-lock.json');
  const files = new Set(entries.map((file) => join(file)));
  const hash = createHash('sha256');
  for (const file of files) {
    const text = readFileSync(join(root, file), 'utf8');
    hash.update(text);
    const imports = text.replace(/^import type [^;]*;/gm, '').matchAll(/(?:from |import\()'([^']+)'/g);
    for (const [, name = ''] of file.endsWith('.ts') ? imports : []) {
      const path = join(dirname(file), name);
      if (!name.startsWith('.'))
        hash.update(packages[`node_modules/${/^(@[^/]+\/)?[^/]+/.exec(name)?.[0]}`]?.version ?? '');
      else if (existsSync(join(root, path)) && !/messages.en\.ts$/.test(path)) files.add(path);
    }
  }
  return hash.digest('hex').slice(0, 16);
}

/** Constants for every bundle. An id changes with the code that fills a cache, so no cache outlives that code. */
export function buildConstants(): Record<string, string> {
  const parser = [
    'src/core/skills/load/parse-skill.ts',
    'src/core/skills/load/load-skills.ts',
    'src/core/agents/discovery/refusals.ts',
  ];
  const inference = [
    'src/core/infer/add-inferred-needs.ts',
    'src/core/catalog/load-catalog.ts',
    ...filesIn('resources/catalog').toSorted(),
  ];
  const checksums = Object.entries(json('node_modules/electron/checksums.json')).filter(([name]) =>
    /^electron-v[\d.]+-(linux|darwin|win32)-\w+\.zip$/.test(name),
  );
  const electron = {
    version: json('node_modules/electron/package.json').version,
    checksums: Object.fromEntries(checksums),
  };
  return {
    __BUILD_ID__: JSON.stringify(idOf(...[...filesIn('src/core'), ...filesIn('resources')].toSorted())),
    __PARSER_ID__: JSON.stringify(idOf(...parser)),
    __INFERENCE_ID__: JSON.stringify(idOf('src/core/skills/load/parse-skill.ts', ...inference)),
    __VERSION__: JSON.stringify(json('package.json').version),
    __ELECTRON__: JSON.stringify(electron),
  };
}
