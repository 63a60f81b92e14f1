import { basename, join } from 'node:path';
import { RULES } from '../../catalog/managers/list.ts';
import { realPathOf, statOf } from '../../files/disk.ts';
import { parseVersion } from '../../health/programs/parse-version.ts';
import { satisfies } from '../../health/versions.ts';
import { stubAt } from '../../host/stubs.ts';
import { installFolders, isInApp } from '../../host/usual-folders.ts';
import { msg } from '../../messages/message.ts';
import { actionFor, COST, makeFix, type Candidate, type ToolNeed } from './fix.ts';
import type { Machine } from './machine.ts';
import { reach } from './path.ts';
import { folderOf, prerequisite } from './toolchain.ts';

/** A launcher that starts `target` under the name that is needed, so that `python` has the libraries of `python3`. */
export async function aliasFix(machine: Machine, need: ToolNeed, target: string): Promise<Candidate> {
  const { tool, command = tool, wanted, waiting } = need;
  const path = presentCopy(machine, target);
  const version = path && wanted ? parseVersion((await machine.ask(path, ['--version'])) ?? '') : undefined;
  const fits = path && (!wanted || (version && satisfies(version, wanted)));
  const state = path ? 'wrong-version' : 'missing';
  const install = fits
    ? undefined
    : await prerequisite(machine, target, waiting, { state, path, version, wanted });
  if (install && 'refused' in install) return install;

  const from = install ? join(folderOf(install) ?? '', target) : (path ?? target);
  const folder = machine.userBin;
  return makeFix({
    tool,
    action: actionFor(need),
    via: 'file',
    // A shim, and a stub of macOS, choose their program by the name that they were started under.
    task: { kind: 'link', from, to: join(folder, command), launcher: !machine.isBare },
    notes: [msg('install.alias', { command, target: basename(from) })],
    leaves: { command, folder },
    before: install ? [install] : [],
    // Behind a distribution's package, which is on the PATH at once.
    cost: COST.download,
    ...reach(machine, folder, need),
  });
}

/** A distribution's package of an alias leads to the distribution's own copy, whatever is first on the PATH. */
export function hasOwnCopy(machine: Machine, target: string): boolean {
  const { systemManager, host } = machine;
  const path = presentCopy(machine, target);
  if (!path) return false;
  const inRoot = join('/', realPathOf(path).replace(realPathOf(host.root), ''));
  return !systemManager || !RULES[systemManager].owns?.test(inRoot);
}

function presentCopy({ find, host }: Machine, command: string): string | undefined {
  const file =
    find(command) ??
    installFolders(host)
      .map((folder) => join(folder, command))
      .find((path) => isInApp(path) && statOf(path));
  return file && stubAt(file, host)?.kind !== 'empty' ? file : undefined;
}
