import { basename, join } from 'node:path';
import { MANAGERS, programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import { checkContext } from '../../health/inspection.ts';
import { ask } from '../../health/programs/ask.ts';
import { reach } from '../../health/programs/check-executable.ts';
import { lookupFor } from '../../host/lookup.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import type { Skill } from '../../skills/skill.ts';
import { newSubject } from '../../skills/blank.ts';
import { catalogFixes } from './catalog.ts';
import type { Machine } from './machine.ts';

// It is stored, and a version or a folder is far shorter.
const MAX_ANSWER = 2000;

export function openMachine(context: ScanContext, skills: readonly Skill[]): Machine {
  const shared = checkContext(context, skills);
  const { host, once } = shared;
  const [toolbox, lookup] = [toolboxFor(context), lookupFor(context)];
  const find = (command: string): string | undefined => once(`find ${command}`, () => toolbox.find(command));
  const at = { ...shared, subject: newSubject({}), lookup, scope: '', thorough: true };
  return {
    ...shared,
    env: { ...host.env, ...lookup.configured },
    data: context.session.places.data,
    userBin: join(host.home, '.local', 'bin'),
    catalogFixes,
    find,
    systemManager: host.os === 'linux' ? systemManagerOf(host.distro, find) : undefined,
    async faultOf(file) {
      const reached = await reach(at, file, basename(file));
      return reached.state === 'broken' ? reached.reason : undefined;
    },
    async ask(file, args) {
      const reached = await reach(at, file, basename(file));
      if (reached.state !== 'ok') return undefined;
      const answer = await ask(at, {
        topic: 'install',
        argv: [reached.start, ...args],
        dependsOn: reached.dependsOn,
        env: { LC_ALL: 'C' },
        read: ({ code, stdout }) => code === 0 && stdout.slice(0, MAX_ANSWER),
      });
      return answer === false ? undefined : answer;
    },
  };
}

// Debian packages dnf and pacman too, so that one is present does not make it the system's.
function systemManagerOf(distro: ScanContext['host']['distro'], find: Machine['find']): Manager | undefined {
  const candidates = MANAGERS.filter((manager) => RULES[manager].distros);
  const native = (distro ? [distro.id, ...distro.like] : []).flatMap((id) =>
    candidates.filter((manager) => RULES[manager].distros?.some((prefix) => id.startsWith(prefix))),
  );
  return [...native, ...candidates].find((manager) => find(programOf(manager)));
}
