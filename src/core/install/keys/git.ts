import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { entriesOf, isInside, realPathOf } from '../../files/disk.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { probe, type ProbeResult } from '../../process/probe.ts';

/** A repository that could pick a file up. */
export interface Exposure {
  /** The arguments that point git at it. */
  options: string[];
  /** The file's path in it. */
  path: string;
  isTracked: boolean;
  /** Its own list of what to ignore, which is never committed. */
  excludeFile: string;
}

// Where people keep a bare repository whose work tree is their home: by hand, with yadm, with vcsh.
const DOTFILES_PARENTS = ['', '.config', '.local/share/yadm', '.config/vcsh/repo.d'];

/** The repositories that track a file, or would offer to. It need not exist yet. */
export async function exposuresOf(context: ScanContext, file: string): Promise<Exposure[]> {
  const real = realPathTo(file);
  const repositories = repositoriesAround(real, realPathOf(context.host.home));
  const toolbox = toolboxFor(context);
  const git = repositories.length > 0 && toolbox.find('git');
  if (!git) return [];
  const found = await Promise.all(
    repositories.map(async ({ gitDir, workTree }): Promise<Exposure[]> => {
      const options = [`--git-dir=${gitDir}`, `--work-tree=${workTree}`];
      const path = relative(workTree, real).replaceAll('\\', '/');
      const ask = (...args: string[]): Promise<ProbeResult> =>
        probe({
          argv: [git, '-C', workTree, '-c', 'core.fsmonitor=false', ...options, ...args],
          env: toolbox.env,
        });
      const [tracked, ignored, exclude] = await Promise.all([
        ask('--literal-pathspecs', 'ls-files', '--error-unmatch', '--', path),
        ask('check-ignore', '--quiet', '--', path),
        ask('rev-parse', '--git-path', 'info/exclude'),
      ]);
      const isTracked = tracked.code === 0;
      if (exclude.code !== 0 || (!isTracked && ignored.code === 0)) return [];
      return [{ options, path, isTracked, excludeFile: resolve(workTree, exclude.stdout.trim()) }];
    }),
  );
  return found.flat();
}

/** The lines that exclude a file, and the copy that stands beside it while it is being replaced. */
export function excludeLines({ path }: Exposure): string[] {
  const pattern = `/${path.replace(/[\\*?[ ]/g, '\\$&')}`;
  return [pattern, `${pattern}.skillbar-new`];
}

function repositoriesAround(file: string, home: string): { gitDir: string; workTree: string }[] {
  const bare = (isInside(file, home) ? DOTFILES_PARENTS : [])
    .flatMap((parent) => entriesOf(join(home, parent)).map((name) => join(home, parent, name)))
    .filter(
      (folder) =>
        basename(folder) !== '.git' &&
        ['HEAD', 'index', 'objects'].every((name) => existsSync(join(folder, name))),
    )
    .map((gitDir) => ({ gitDir, workTree: home }));
  for (let folder = dirname(file); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git')))
      return [{ gitDir: join(folder, '.git'), workTree: folder }, ...bare];
    if (dirname(folder) === folder) return bare;
  }
}

function realPathTo(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realPathOf(path)
    : join(realPathTo(dirname(path)), basename(path));
}
