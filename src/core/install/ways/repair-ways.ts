import { lstatSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { attempt, isUsersOwn, statOf } from '../../files/disk.ts';
import { belongsToSkill } from '../../health/inspection.ts';
import { venvOf } from '../../host/python-environment.ts';
import { msg } from '../../messages/message.ts';
import { hasOwnRemedy, type Gap } from '../gap.ts';
import { linkWay } from './link-way.ts';
import type { Machine } from './machine.ts';
import { pathWay } from './path-way.ts';
import { isCommandName, makeWay, type Attempt, type Way } from './way.ts';

// Put first, one of these would hide every tool that the user has installed over the system's.
const SYSTEM_FOLDER = /^(\/usr)?\/s?bin$/;

/** The fix for a tool that is on the disk already. Undefined when it takes an install. */
export function repairOf(machine: Machine, { dependency }: Gap): Attempt[] | undefined {
  const { host } = machine;
  const { state, path, hides, checkedAs } = dependency;
  const advice = hasOwnRemedy(machine, dependency) && dependency.advice;
  const name = checkedAs?.name ?? dependency.name;
  if (!path) return advice ? [] : undefined;
  if (hides) return SYSTEM_FOLDER.test(dirname(hides.path)) ? [] : [pathWay(host, dirname(hides.path))];
  // The tool is there, and another install of it would lack the same.
  if (dependency.ability) return [];
  // No stranger's folder goes on the PATH, and no stranger's file is made a program.
  const isSkills = belongsToSkill(machine, path);

  if (state === 'off-path' || state === 'ok') {
    if (isSkills || !isCommandName(name)) return [];
    const isByName = basename(path).replace(/\.(exe|cmd|bat)$/i, '') === name;
    // A virtual environment on the PATH would replace the user's Python.
    if (isByName && !venvOf(dirname(path))) return [pathWay(host, dirname(path))];
    if (host.os === 'win32' || (/^python[\d.]*$/.test(basename(path)) && venvOf(dirname(path)))) return [];
    return linkWay(machine, { tool: name, state, waiting: [] }, path, name).after;
  }

  const stats = statOf(path);
  const lacksExecuteBit = host.os !== 'win32' && stats?.isFile() && stats.size > 0 && !(stats.mode & 0o111);
  if (stats && lacksExecuteBit && !isSkills && isUsersOwn(path))
    return [
      makeWay({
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
export function clearingOf(machine: Machine, { dependency: { state, path } }: Gap): Way | undefined {
  if (state !== 'broken' || !path || machine.host.os === 'win32' || SYSTEM_FOLDER.test(dirname(path)))
    return undefined;
  const stats = attempt(() => lstatSync(path));
  const isDebris = stats?.isSymbolicLink() ? !statOf(path) : stats?.isFile() && stats.size === 0;
  if (!isDebris || !isUsersOwn(dirname(path)) || belongsToSkill(machine, path)) return undefined;
  const notes = [msg(stats?.isFile() ? 'install.emptyInTheWay' : 'install.linkInTheWay', { path })];
  return makeWay({
    tool: basename(path),
    action: 'prepare',
    via: 'file',
    task: { kind: 'command', argv: ['rm', path] },
    notes,
  });
}
