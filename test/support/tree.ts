import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every path under a folder with its mode and content, but for those that `ignored` matches. */
export function treeOf(folder: string, ignored: RegExp, under = ''): Record<string, string> {
  const entries = readdirSync(join(folder, under)).flatMap((name) => {
    const [path, file] = [join(under, name), join(folder, under, name)];
    const stats = lstatSync(file);
    if (ignored.test(path)) return [];
    if (stats.isDirectory()) return [[path, 'folder'], ...Object.entries(treeOf(folder, ignored, path))];
    return [
      [
        path,
        stats.isSymbolicLink()
          ? readlinkSync(file)
          : stats.isFIFO()
            ? 'fifo'
            : `${stats.mode.toString(8)} ${readFileSync(file, 'latin1')}`,
      ],
    ];
  });
  return Object.fromEntries(entries);
}

/** The files under a folder that hold a text, in order. */
export function filesHolding(folder: string, text: string): string[] {
  return Object.entries(treeOf(folder, /^$/))
    .flatMap(([path, content]) => (content.includes(text) ? path : []))
    .sort();
}
