import { join } from 'node:path';
import { entriesOf, textOf } from '../../files/disk.ts';
import type { Machine } from './machine.ts';

/** What goes before a command that needs root. Undefined when there is no way to become root. */
export function rootPrefix(machine: Machine): string[] | undefined {
  if (machine.host.isRoot) return [];
  const program = ['sudo', 'doas'].find((name) => machine.find(name));
  return program ? [program] : undefined;
}

/**
 * Whether sudo will probably take this user: by an administrators' group, or a rule file of the user's name.
 * Sudo itself is not asked, since it reports those that it refuses to the administrator.
 */
export function maySudo({ host, env, once }: Machine): boolean {
  return once('may sudo', () => {
    const [user, groups] = [env.USER ?? env.LOGNAME, textOf(join(host.root, 'etc/group'))];
    if (!user || groups === undefined) return true;
    const members = [...groups.matchAll(/^(?:sudo|wheel|admin):.*:(.*)$/gm)].flatMap(([, names = '']) =>
      names.split(','),
    );
    return (
      members.includes(user) ||
      entriesOf(join(host.root, 'etc/sudoers.d')).some((name) => name.includes(user))
    );
  });
}
