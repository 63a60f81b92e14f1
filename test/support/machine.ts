import { join } from 'node:path';
import { english } from '../../src/core/messages/speaker.ts';
import type { Host } from '../../src/core/host/host.ts';
import { planInstall, type Selection } from '../../src/core/install/planning/plan-install.ts';
import { scan } from '../../src/core/scan.ts';
import { makeHome, requires } from './home.ts';

export const DEBIAN_12 = { id: 'debian', like: [], version: '12' };

/** A made-up machine on which only `bin` is searched: Debian 12 and not root, unless `facts` say otherwise. */
export function makeMachine(facts: Partial<Host> = {}) {
  const home = makeHome();
  const root = join(home.dir, 'root');
  home.write('root/var/lib/apt/lists/mirror_main_Packages', '');
  home.write('root/lib64/libc.so.6', '');
  const host = {
    os: 'linux',
    arch: 'x64',
    root,
    isRoot: false,
    distro: DEBIAN_12,
    path: [home.bin],
    ...facts,
  } as const;
  const scanned = () => scan(home.session({ host: { ...host, path: [...host.path] } }));
  const plan = async (selection?: Selection) => english(await planInstall(await scanned(), selection));
  return {
    ...home,
    scan: scanned,
    plan,
    /** The plan's commands in order, with `~` for the home folder. */
    commands: async (selection?: Selection) =>
      (await plan(selection)).steps.map(({ command }) => command.replaceAll(home.dir, '~')),
    tools: (...names: string[]) => names.forEach((name) => home.tool(name)),
    /** A skill that requires commands, with installers in OpenClaw's dialect. */
    needing: (name: string, bins: unknown[], ...install: object[]) =>
      home.skill(name, requires({ bins }, { install })),
    /** apt, whose lists hold these versions, and which names `dependents` when asked for any package's. */
    apt(versions: Record<string, string>, dependents: string[] = []) {
      const policy = Object.entries(versions).map(([name, version]) => `${name}:\n  Candidate: ${version}\n`);
      const answers = `[ "$1" = policy ] && printf '${policy.join('')}' || printf '${dependents.join('\n')}\n'`;
      home.tool('apt-cache', `echo asked >> "$HOME/apt-questions"; ${answers}`);
      for (const name of ['apt-get', 'sudo']) home.tool(name);
    },
  };
}

/** A catalog entry for the user's config. */
export function entry(id: string, packages: object[], rest: object = {}) {
  return { id, commands: [id], homepage: `https://example.com/${id}`, packages, ...rest };
}

/** Shell text that writes a working command, as an installer would. */
export function creates(file: string, output = '1.0.0') {
  return `mkdir -p "$(dirname "${file}")"; printf '#!/bin/sh\\necho ${output}\\n' > "${file}"; chmod +x "${file}"`;
}
