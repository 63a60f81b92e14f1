import { basename, dirname, join } from 'node:path';
import { isPackageName } from '../../catalog/managers/list.ts';
import { scriptOptions } from '../../catalog/managers/npm.ts';
import { entriesAt } from '../../files/data.ts';
import { jsonOf, statOf } from '../../files/disk.ts';
import type { Dependency } from '../../health/report.ts';
import { msg } from '../../messages/message.ts';
import type { Skill } from '../../skills/skill.ts';
import type { Argv, CommandTask, Fix, Task } from '../plan.ts';
import { actionFor, CATALOG, makeFix, packageIn, type Candidate } from './fix.ts';
import { libraryNeed, type Machine } from './machine.ts';
import { originOf } from './skill.ts';
import { toolchainFor } from './toolchain.ts';

// Through these, whoever wrote the folder decides what npm fetches and runs.
const NPM_FILES = ['package.json', 'package-lock.json', 'npm-shrinkwrap.json', '.npmrc'];
const OTHER_LOCKS = ['pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb'];

/** A library goes where the scripts that use it look, which npm's global folder never is. */
export async function nodeLibraryFix(
  machine: Machine,
  skill: Skill,
  dependency: Dependency,
): Promise<Candidate> {
  const { name, wanted, origin, state, path, evidence = [] } = dependency;
  if (!isPackageName('npm', name)) return { refused: msg('install.badName', { manager: 'npm' }) };
  const npm = await toolchainFor(machine, 'npm', undefined, []);
  if ('refused' in npm) return npm;

  const range = wanted && /^[\d<>=^~][\w .<>=^~|*-]*$/.test(wanted) ? `@${wanted}` : '';
  const fix = (verb: string[], words: string[], rest: Partial<Fix>): Fix => {
    const command = (argv: Argv): CommandTask => ({ kind: 'command', argv, pathFirst: npm.pathFirst });
    const task = command(['npm', 'install', ...verb, ...words]);
    const isNew = words.length > 0 && state !== 'wrong-version' && state !== 'broken';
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

  const known = machine.catalog.isNodePackage(name) ? CATALOG : {};
  const project = state === 'missing' ? path : undefined;
  // The agent's own scripts are no reason to add to the dependencies of the user's project.
  const isProjects = project && listedIn(project).includes(name);
  if (!isProjects && libraryNeed(machine, skill, 'node', name)?.inProjects) {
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
        ...known,
        notes: [msg('install.nodeForProjects')],
        leaves: { command: name, folder },
        fills: [prefix],
        after: [makeFix({ tool: name, action: 'prepare', via: 'file', task })],
      },
    );
  }

  const manifest = evidence.find(({ file }) => basename(file) === 'package.json' && !file.includes('..'));
  const folder = project ?? join(skill.dir, dirname(manifest?.file ?? '.'));
  const has = (file: string): boolean => statOf(join(folder, file)) !== undefined;
  const lock = project && OTHER_LOCKS.find(has);
  if (lock) return { refused: msg('install.otherNodeManager', { lock: join(folder, lock) }) };
  const isListed = machine.once(`listed in ${folder}`, () => listedIn(folder)).includes(name);
  return fix(['--prefix', folder], isListed ? [] : [name + range], {
    ...(NPM_FILES.some(has) ? {} : known),
    tool: isListed ? `the Node packages of ${project ? basename(project) : skill.name}` : name,
    notes: [
      project ? msg('install.nodeInProject') : msg(isListed ? 'install.nodeManifest' : 'install.nodeLibrary'),
    ],
    fills: ['node_modules', 'package-lock.json', 'package.json'].map((file) => join(folder, file)),
  });
}

function listedIn(folder: string): string[] {
  const manifest = jsonOf(join(folder, 'package.json'));
  return ['dependencies', 'devDependencies'].flatMap((key) => entriesAt(manifest, key).map(([name]) => name));
}
