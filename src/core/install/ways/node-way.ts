import { basename, dirname, join } from 'node:path';
import { isPackageName } from '../../catalog/managers/list.ts';
import { attempt, textOf } from '../../files/disk.ts';
import type { Dependency } from '../../health/report.ts';
import { msg } from '../../messages/message.ts';
import type { Skill } from '../../skills/skill.ts';
import type { Machine } from './machine.ts';
import { originOf } from './skill-ways.ts';
import { toolchainFor } from './toolchain.ts';
import { actionFor, makeWay, type Attempt } from './way.ts';

/** A library goes beside the skill's scripts, since Node does not import from the global folder. */
export async function nodeLibraryWay(
  machine: Machine,
  skill: Skill,
  dependency: Dependency,
): Promise<Attempt> {
  const { name, wanted, origin, evidence = [] } = dependency;
  if (!isPackageName('npm', name)) return { refused: msg('install.badName', { manager: 'npm' }) };
  const npm = await toolchainFor(machine, 'npm', undefined, []);
  if ('refused' in npm) return npm;

  const manifest = evidence.find(({ file }) => basename(file) === 'package.json' && !file.includes('..'));
  const folder = join(skill.dir, dirname(manifest?.file ?? '.'));
  const isListed = machine.once(`listed in ${folder}`, () => listedIn(folder)).includes(name);
  const range = wanted && /^[\d<>=^~][\w .<>=^~|*-]*$/.test(wanted) ? `@${wanted}` : '';
  return makeWay({
    ...originOf(skill, origin),
    tool: isListed ? `the Node packages of ${skill.name}` : name,
    action: actionFor(dependency),
    via: 'npm',
    task: {
      kind: 'command',
      argv: ['npm', 'install', '--prefix', folder, ...(isListed ? [] : [`${name}${range}`])],
      pathFirst: npm.pathFirst,
    },
    notes: [msg(isListed ? 'install.nodeManifest' : 'install.nodeLibrary')],
    before: npm.before,
  });
}

function listedIn(folder: string): string[] {
  const text = textOf(join(folder, 'package.json'));
  const manifest =
    text === undefined ? undefined : attempt(() => JSON.parse(text) as Record<string, object> | null);
  return Object.keys({ ...manifest?.dependencies, ...manifest?.devDependencies });
}
