import { basename, dirname, join } from 'node:path';
import { attempt, isUsersOwn, statOf } from '../../files/disk.ts';
import { lstatSync } from '../../files/witness.ts';
import { belongsToSkill } from '../../health/inspection.ts';
import type { Remedy } from '../../health/report.ts';
import { venvOf } from '../../host/python-environment.ts';
import { isInApp } from '../../host/usual-folders.ts';
import { msg } from '../../messages/message.ts';
import { hasOwnRemedy, type Gap } from '../gap.ts';
import type { Fix, Task } from '../plan.ts';
import { catalogFixes } from './catalog.ts';
import { amend, CATALOG, isCommandName, makeFix, type Candidate } from './fix.ts';
import type { Machine } from './machine.ts';
import { addOnFix } from './package.ts';
import { linkFix, pathFix, reach } from './path.ts';
import { newOwnVenv } from './python-places.ts';
import { originOf } from './skill.ts';

// Put first, one of these would hide every tool that the user has installed over the system's.
const SYSTEM_FOLDER = /^(\/usr)?\/s?bin$/;

/** The fix for a tool that is on the disk already. Undefined when it takes an install. */
export function repairOf(machine: Machine, { dependency }: Gap): Candidate[] | undefined {
  const { host } = machine;
  const { state, path, hides, checkedAs } = dependency;
  const advice = hasOwnRemedy(machine, dependency) && dependency.advice;
  const name = checkedAs?.name ?? dependency.name;
  if (!path) return advice ? [] : undefined;
  if (hides) return SYSTEM_FOLDER.test(dirname(hides.path)) ? [] : [pathFix(host, dirname(hides.path))];
  // The tool is there, and another install of it would lack the same.
  if (dependency.ability) return [];
  // No stranger's folder goes on the PATH, and no stranger's file is made a program.
  const isSkills = belongsToSkill(machine, path);

  if (state === 'off-path' || state === 'ok') {
    if (isSkills || !isCommandName(name)) return [];
    const isByName = basename(path).replace(/\.(exe|cmd|bat)$/i, '') === name;
    // A virtual environment on the PATH would replace the user's Python.
    if (isByName && !venvOf(dirname(path)) && !isInApp(path)) return [pathFix(host, dirname(path))];
    if (host.os === 'win32' || (/^python[\d.]*$/.test(basename(path)) && venvOf(dirname(path)))) return [];
    return linkFix(machine, { tool: name, state, waiting: [] }, path, name).after;
  }

  const stats = statOf(path);
  const lacksExecuteBit = host.os !== 'win32' && stats?.isFile() && stats.size > 0 && !(stats.mode & 0o111);
  if (stats && lacksExecuteBit && !isSkills && isUsersOwn(path))
    return [
      makeFix({
        tool: name,
        action: 'install',
        via: 'file',
        task: { kind: 'command', argv: ['chmod', '+x', path] },
        undo: [{ kind: 'mode', file: path, mode: stats.mode & 0o7777 }],
      }),
    ];
  // The check knows a better remedy: a version to choose, a stub to switch off, a setting to correct.
  return advice ? [] : undefined;
}

/** Removes an empty file or a link to nothing, which would hide the new copy, or make its manager refuse to write it. */
export function clearingOf(machine: Machine, { dependency: { state, path } }: Gap): Fix | undefined {
  if (state !== 'broken' || !path || machine.host.os === 'win32' || SYSTEM_FOLDER.test(dirname(path)))
    return undefined;
  const stats = attempt(() => lstatSync(path));
  const isDebris = stats?.isSymbolicLink() ? !statOf(path) : stats?.isFile() && stats.size === 0;
  if (!isDebris || !isUsersOwn(dirname(path)) || belongsToSkill(machine, path)) return undefined;
  const notes = [msg(stats?.isFile() ? 'install.emptyInTheWay' : 'install.linkInTheWay', { path })];
  return makeFix({
    tool: basename(path),
    action: 'prepare',
    via: 'file',
    task: { kind: 'clear', file: path },
    notes,
  });
}

// Homebrew gives GNU's tools their plain names only in a folder of their own.
const GNU_FORMULAS = /^(coreutils|findutils|gawk|grep|gnu-\w+)$/;

/** What the check itself found that would mend a need. */
export async function remedyFixes(
  machine: Machine,
  { skill, dependency }: Gap,
  remedy: Remedy,
): Promise<Candidate[]> {
  const tool = dependency.name;
  switch (remedy.kind) {
    case 'command': {
      const task: Task = { kind: 'command', argv: [...remedy.argv], cwd: remedy.cwd };
      const action = remedy.purpose === 'sign-in' ? 'sign-in' : 'repair';
      return [
        makeFix({
          ...(remedy.ofSkill ? originOf(skill, 'declared') : CATALOG),
          tool,
          action,
          via: 'shell',
          task,
        }),
      ];
    }
    case 'tool': {
      const entry = machine.catalog.byPackage(remedy.id);
      const fixes = entry
        ? await catalogFixes(machine, { tool: entry.id, state: 'missing', waiting: [] }, entry)
        : [];
      const commands = entry?.commands ?? [];
      return amend(fixes, ({ via, package: { name } = { name: '' }, leaves }) => {
        const brew = via === 'brew' && GNU_FORMULAS.test(name) && machine.find('brew');
        if (!brew) return { leaves: leaves ?? (commands[0] ? { command: commands[0] } : undefined) };
        const folder = join(dirname(brew), '../opt', name, 'libexec/gnubin');
        return {
          leaves: { command: tool, folder },
          ...reach(machine, folder, { ...dependency, tool, waiting: [] }),
        };
      });
    }
    case 'apt':
      return [await addOnFix(machine, remedy.name)];
    case 'link':
      return [makeFix({ tool, action: 'repair', via: 'file', task: remedy })];
    case 'venv': {
      const venv = await newOwnVenv(machine, remedy.dir, 'pip');
      return 'refused' in venv ? [venv] : venv.before;
    }
    default: {
      const { file } = remedy;
      if (!isUsersOwn(file)) return [{ refused: msg('install.notYours', { file }) }];
      const old = (statOf(file)?.mode ?? 0o644) & 0o777;
      // Whoever may read it may start it.
      const mode = old | ((old & 0o444) >> 2);
      const task: Task =
        remedy.kind === 'executable'
          ? { kind: 'mode', file, mode }
          : { kind: 'line-ends', file, mode: remedy.executable ? mode : undefined };
      return [makeFix({ tool, action: 'repair', via: 'file', task })];
    }
  }
}
