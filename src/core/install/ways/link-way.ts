import { basename, join } from 'node:path';
import { msg } from '../../messages/message.ts';
import type { Machine } from './machine.ts';
import { reach } from './path-way.ts';
import { makeWay, type Goal, type Way } from './way.ts';

/** The follow-up that makes `command` lead to a program that lands elsewhere, or under another name. */
export function linkWay(
  machine: Machine,
  goal: Goal,
  from: string,
  command: string,
): Pick<Way, 'after' | 'doubt'> {
  const folder = machine.userBin;
  const link = makeWay({
    tool: command,
    action: 'prepare',
    via: 'file',
    task: { kind: 'link', from, to: join(folder, command) },
    notes: basename(from) === command ? [] : [msg('install.renamed', { command, from })],
    leaves: { command, folder },
    ...reach(machine, folder, goal),
  });
  return { after: [link] };
}

/** The follow-up that puts a prefix's commands on the PATH, and none of those that its dependencies bring. */
export function linksWay(
  machine: Machine,
  goal: Goal,
  prefix: string,
  commands: string[],
): Pick<Way, 'after' | 'doubt'> {
  // An upgrade replaces a tool's commands together. Otherwise none that works is hidden.
  const names = commands.filter((name) => goal.path || name === goal.command || !machine.find(name));
  if (names.length === 0) return { after: [] };
  const folder = machine.userBin;
  const link = makeWay({
    tool: names.join(', '),
    action: 'prepare',
    via: 'file',
    task: { kind: 'links', prefix, names, to: folder },
    leaves: { command: goal.command ?? names[0] ?? '', folder },
    ...reach(machine, folder, goal),
  });
  return { after: [link] };
}
