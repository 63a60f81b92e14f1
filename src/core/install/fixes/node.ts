import { basename, dirname, join } from 'node:path';
import { isPackageName } from '../../catalog/managers/list.ts';
import { scriptOptions } from '../../catalog/managers/npm.ts';
import { attempt, textOf } from '../../files/disk.ts';
import type { Dependency } from '../../health/report.ts';
import { msg } from '../../messages/message.ts';
import type { Skill } from '../../skills/skill.ts';
import type { Argv, CommandTask, Fix, Task } from '../plan.ts';
import { actionFor, makeFix, packageIn, type Candidate } from './fix.ts';
import { libraryNeed, type Machine } from './machine.ts';
import { originOf } from './skill.ts';
import { toolchainFor } from './toolchain.ts';

/** A library goes where the scripts that use it look, which npm's global folder never is. */
export async function nodeLibraryFix(
  machine: Machine,
  skill: Skill,
  dependency: Dependency,
): Promise<Candidate> {
  const { name, wanted, origin, evidence = [] } = dependency;
  if (!isPackageName('npm', name)) return { refused: msg('install.badName', { manager: 'npm' }) };
  const npm = await toolchainFor(machine, 'npm', undefined, []);
  if ('refused' in npm) return npm;

  const range = wanted && /^[\d<>=^~][\w .<>=^~|*-]*$/.test(wanted) ? `@${wanted}` : '';
  const fix = (verb: string[], words: string[], rest: Partial<Fix>): Fix => {
    const command = (argv: Argv): CommandTask => ({ kind: 'command', argv, pathFirst: npm.pathFirst });
    const task = command(['npm', 'install', ...verb, ...words]);
    const isNew = words.length > 0 && dependency.state !== 'wrong-version' && dependency.state !== 'broken';
    return makeFix({
      ...originOf(skill, origin),
      tool: name,
      action: actionFor(dependency),
      via: 'npm',
      task,
      package: words.length > 0 ? packageIn(task.argv, name) : undefined,
      undo: isNew ? [command(['npm', 'uninstall', ...verb, name])] : undefined,
      before: npm.before,
      ...rest,
    });
  };

  if (libraryNeed(machine, skill, 'node', name)?.inProjects) {
    const prefix = join(machine.data, 'node');
    const folder = join(prefix, machine.host.os === 'win32' ? '' : 'lib', 'node_modules');
    // `require` looks there from any folder, with no variable set.
    const task: Task = {
      kind: 'link',
      from: join(folder, name),
      to: join(machine.host.home, '.node_modules', name),
    };
    return fix(
      ['-g', '--prefix', prefix],
      [name + range, ...(await scriptOptions(machine, npm.file, name))],
      {
        notes: [msg('install.nodeForProjects')],
        leaves: { command: name, folder },
        fills: [prefix],
        after: [makeFix({ tool: name, action: 'prepare', via: 'file', task })],
      },
    );
  }

  const manifest = evidence.find(({ file }) => basename(file) === 'package.json' && !file.includes('..'));
  const folder = join(skill.dir, dirname(manifest?.file ?? '.'));
  const isListed = machine.once(`listed in ${folder}`, () => listedIn(folder)).includes(name);
  return fix(['--prefix', folder], isListed ? [] : [name + range], {
    tool: isListed ? `the Node packages of ${skill.name}` : name,
    notes: [msg(isListed ? 'install.nodeManifest' : 'install.nodeLibrary')],
    fills: ['node_modules', 'package-lock.json', 'package.json'].map((file) => join(folder, file)),
  });
}

function listedIn(folder: string): string[] {
  const text = textOf(join(folder, 'package.json'));
  const manifest =
    text === undefined ? undefined : attempt(() => JSON.parse(text) as Record<string, object> | null);
  return Object.keys({ ...manifest?.dependencies, ...manifest?.devDependencies });
}
