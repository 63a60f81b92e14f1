import { dirname, join } from 'node:path';
import { isUsersOwn, statOf } from '../../files/disk.ts';
import type { Remedy } from '../../health/report.ts';
import { msg } from '../../messages/message.ts';
import type { Gap } from '../gap.ts';
import type { Task } from '../plan.ts';
import { addOnWay } from './add-on-way.ts';
import { catalogWays } from './catalog-ways.ts';
import type { Machine } from './machine.ts';
import { reach } from './path-way.ts';
import { newOwnVenv } from './python-places.ts';
import { originOf } from './skill-ways.ts';
import { amend, CATALOG, makeWay, type Attempt } from './way.ts';

// Homebrew gives GNU's tools their plain names only in a folder of their own.
const GNU_FORMULAS = /^(coreutils|findutils|gawk|grep|gnu-\w+)$/;

/** What the check itself found that would mend a need. */
export async function remedyWays(
  machine: Machine,
  { skill, dependency }: Gap,
  remedy: Remedy,
): Promise<Attempt[]> {
  const tool = dependency.name;
  switch (remedy.kind) {
    case 'command': {
      const task: Task = { kind: 'command', argv: [...remedy.argv], cwd: remedy.cwd };
      const action = remedy.purpose === 'sign-in' ? 'sign-in' : 'repair';
      return [
        makeWay({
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
      const ways = entry
        ? await catalogWays(machine, { tool: entry.id, state: 'missing', waiting: [] }, entry)
        : [];
      const commands = entry?.commands ?? [];
      return amend(ways, ({ via, package: { name } = { name: '' }, leaves }) => {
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
      return [await addOnWay(machine, remedy.name)];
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
      return [makeWay({ tool, action: 'repair', via: 'file', task })];
    }
  }
}
