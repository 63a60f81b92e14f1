import { posix } from 'node:path';
import type { Evidence } from '../../skills/need.ts';
import type { Notes } from '../notes/notes.ts';
import { distributionOf } from '../vocabulary/python.ts';

/** Finds the skill's files that an import loads. Undefined for a module that is not the skill's own. */
export function ownModulesOf(
  importer: string,
  { files, catalog }: Notes,
): (module: string, members: string[]) => string[] | undefined {
  // A script that is named after the package that it wraps does not import itself.
  const others = files.listed.filter((file) => file !== importer && file.endsWith('.py'));
  const tops = new Set(others.flatMap((file) => file.slice(0, -3).split('/')));
  return (module, members) => {
    const stem = module.replace(/^\.+/, '').replaceAll('.', '/');
    const [top = ''] = stem.split('/');
    const sibling = posix.join(posix.dirname(importer), `${top}.py`);
    // A file deep in the skill does not hide the well-known package that it is named for.
    const isOwn =
      tops.has(top) &&
      (!catalog.isPythonPackage(distributionOf(top)) ||
        others.some((file) => file === sibling || `/${file}`.includes(`/${top}/`)));
    if (module.startsWith('.') || isOwn) {
      const ends = ['', '/__init__', ...members.map((member) => `/${member}`)].map((end) =>
        posix.join('/', `${stem}${end}.py`),
      );
      return others.filter((file) => ends.some((end) => `/${file}`.endsWith(end)));
    }
    return files.listed.length === 0 && sibling !== importer && files.exists(sibling) ? [sibling] : undefined;
  };
}

/** Notes a module of the skill's own that is neither beside the importing file nor in a folder above it. */
export function noteAbsent(module: string, at: Evidence, { files, absentImports }: Notes): void {
  const [, up = '', name = ''] = /^\.?(\.*)(.*)/.exec(module) ?? [];
  const stem = '../'.repeat(up.length) + name.replaceAll('.', '/');
  const parts = at.file.split('/');
  const paths = parts.map((_, depth) => posix.join(...parts.slice(0, depth), stem));
  if (!paths.some((path) => files.exists(path) || files.exists(`${path}.py`)))
    absentImports.push({ path: `${paths.at(-1)}.py`, at });
}
