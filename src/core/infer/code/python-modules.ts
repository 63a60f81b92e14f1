import { posix } from 'node:path';
import type { Evidence } from '../../skills/need.ts';
import type { Notes } from '../notes/notes.ts';
import { distributionOf } from '../vocabulary/python.ts';
import { argumentsOf, calleeOf, type Tree } from './tree.ts';

const MAX_SUBSTITUTIONS = 4;

/** The folders that a script puts on `sys.path`. Undefined stands for one that does not start from the script's own place. */
export function addedFolders(importer: string, tree: Tree): (string | undefined)[] {
  const values = new Map(tree.all('AssignOp').map(({ previous, next }) => [previous?.text, next?.text]));
  return tree
    .all('CallExpression')
    .filter((call) => /^_?sys\.path\.(?:insert|append)$/.test(calleeOf(call)))
    .slice(0, 10)
    .map((call) => {
      let text = argumentsOf(call).at(-1)?.text ?? '';
      for (let round = 0; round < MAX_SUBSTITUTIONS && !text.includes('__file__'); round++)
        text = text
          .slice(0, 500)
          .replace(/"[^"]*"|'[^']*'|(?<![.\w])\w+(?![\w(])/g, (word) => values.get(word) ?? word);
      if (!text.includes('__file__')) return undefined;
      const ups = [...text.matchAll(/\.parent\b|dirname\(|\.parents\[(\d)\]/g)].map(([, index = 0]) =>
        '../'.repeat(Number(index) + 1),
      );
      const parts = [...text.matchAll(/"([^"]*)"|'([^']*)'/g)].map(
        ([, double, single]) => double ?? single ?? '',
      );
      return posix.join(importer, ...ups, ...parts, '.');
    });
}

/** Finds the files that an import loads from the skill or its plugin. Undefined for a module from elsewhere. */
export function ownModulesOf(
  importer: string,
  added: (string | undefined)[],
  { files, catalog }: Notes,
): (module: string, members: string[]) => string[] | undefined {
  // A script that is named after the package that it wraps does not import itself.
  const others = files.listed.filter((file) => file !== importer && file.endsWith('.py'));
  const tops = new Set(others.flatMap((file) => file.slice(0, -3).split('/')));
  const beside = posix.dirname(importer);
  // The folders of a plugin or of a single file are not listed, so each module is looked for.
  const isListed = files.listed.includes(importer) || (importer.endsWith('.md') && files.listed.length > 0);
  const unlisted = [...added.filter((folder) => folder !== undefined), ...(isListed ? [] : [beside])];
  return (module, members) => {
    const [, dots = '', name = ''] = /^(\.*)(.*)/.exec(module) ?? [];
    const stem = name.replaceAll('.', '/');
    const [top = ''] = stem.split('/');
    const ends = ['', '/__init__', ...members.slice(0, 20).map((member) => `/${member}`)].map((end) =>
      posix.join('/', `${stem}${end}.py`),
    );
    const sibling = posix.join(beside, `${top}.py`);
    // A file deep in the skill does not hide the well-known package that it is named for.
    const isOwn =
      tops.has(top) &&
      (!catalog.isPythonPackage(distributionOf(top)) ||
        others.some((file) => file === sibling || `/${file}`.includes(`/${top}/`)));
    if (dots ? isListed : isOwn) return others.filter((file) => ends.some((end) => `/${file}`.endsWith(end)));
    // An unlisted module may name its own package, from the folder above.
    const roots = dots
      ? [posix.join(beside, '../'.repeat(dots.length - 1))]
      : [...unlisted, ...(posix.basename(beside) === top ? [posix.dirname(beside)] : [])];
    const found = roots
      .filter(
        (root) => dots || files.exists(posix.join(root, top)) || files.exists(posix.join(root, `${top}.py`)),
      )
      .flatMap((root) => ends.map((end) => posix.join(root, end)))
      .filter((file) => file !== importer && files.exists(file));
    return dots || found.length > 0 ? found : undefined;
  };
}

/** Notes a module of the skill's own that is not beside the importing file, in a folder above it or in an `added` one. */
export function noteAbsent(
  module: string,
  added: string[],
  at: Evidence,
  { files, absentImports }: Notes,
): void {
  const [, up = '', name = ''] = /^\.?(\.*)(.*)/.exec(module) ?? [];
  const stem = '../'.repeat(up.length) + name.replaceAll('.', '/');
  const parts = at.file.split('/');
  const paths = [...parts.map((_, depth) => posix.join(...parts.slice(0, depth), '.')), ...added].map(
    (folder) => posix.join(folder, stem),
  );
  if (!paths.some((path) => files.exists(path) || files.exists(`${path}.py`)))
    absentImports.push({ path: `${paths.at(-1)}.py`, at });
}
