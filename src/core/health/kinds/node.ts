import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { attempt, realPathOf, statOf, textOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { splitPath } from '../../host/search-path.ts';
import { npmrcPrefix } from '../../catalog/managers/npm.ts';
import { expandFolders, homebrewPrefixes } from '../../host/usual-folders.ts';
import { firstExecutable, mayHold } from '../programs/copies.ts';
import { foreignAddon } from '../programs/node-addons.ts';
import {
  absent,
  ownInspection,
  cannotVerify,
  type Kind,
  withWarning,
  type Inspection,
} from '../inspection.ts';
import type { Finding } from '../report.ts';
import { withinBound } from '../versions.ts';

interface Manifest {
  version?: unknown;
  bin?: unknown;
}

interface Found {
  finding: Finding;
  /** The `node_modules` that holds it. */
  folder: string;
  hasCommand: boolean;
}

const PACKAGE_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

const OTHER_GLOBALS = [
  '~/.bun/install/global/node_modules',
  '~/.config/yarn/global/node_modules',
  '~/.local/share/pnpm/global/*/node_modules',
  '~/Library/pnpm/global/*/node_modules',
  '~/AppData/Roaming/npm/node_modules',
  '/usr/local/lib/node_modules',
];

export const nodePackage: Kind = { is: 'library', check };

/** Found as Node would find it from the skill's folder. A global one counts unless the skill's code imports it. */
async function check(at: Inspection, need: Need): Promise<Finding> {
  const { kind, name, wanted, evidence } = need;
  if (!PACKAGE_NAME.test(name)) return cannotVerify(name, msg('health.notNodeName'));
  const local = findIn(at, importFolders(at, need), name);
  const working = async ({ finding, folder }: Found): Promise<Finding> =>
    withinBound({ ...finding, ...(at.thorough && (await foreignAddon(at, folder, name))) }, name, wanted);
  if (local) return working(local);
  if (isBuiltin(name)) return { state: 'ok' };

  const own = at.agent && ownInspection(at);
  const outside = own && findIn(own, importFolders(own, need), name);
  const isImported = kind === 'node' && (evidence !== undefined || need.inProjects);
  if (at.agent && outside && (isImported || !outside.hasCommand)) {
    const reason = msg('health.otherNodePath', { name, agent: at.agent.environment.label });
    return { ...outside.finding, state: 'off-path', reason };
  }

  const global = at.once(`global ${at.scope} ${name}`, () => findIn(at, globalFolders(at), name));
  const path = projectOf(at, need);
  if (!global) return { ...absent(at, msg('health.nodeAbsent', { name })), path };
  const unreachable = msg('health.nodeOnlyGlobal', { name });
  if (isImported) return { state: 'missing', reason: unreachable, path };
  return withWarning(await working(global), global.hasCommand ? undefined : unreachable);
}

function findIn(at: Inspection, folders: readonly string[], name: string): Found | undefined {
  const [top = name] = name.split('/');
  for (const folder of folders) {
    if (!mayHold(at, folder, top)) continue;
    const path = join(folder, name);
    const text = textOf(join(path, 'package.json'));
    if (text === undefined) continue;
    const manifest = attempt(() => JSON.parse(text) as Manifest | null);
    const finding: Finding = manifest
      ? { state: 'ok', path, version: typeof manifest.version === 'string' ? manifest.version : undefined }
      : { state: 'broken', path, reason: msg('health.nodeDamaged', { name, folder }) };
    return { finding, folder, hasCommand: Boolean(manifest?.bin) };
  }
  return undefined;
}

/** The root of the skill's project, if the code that loads the library lies there and not in the skill. */
function projectOf({ subject }: Inspection, { inProjects, evidence }: Need): string | undefined {
  return inProjects || evidence?.some(({ file }) => file.startsWith('../../')) ? subject.project : undefined;
}

function importFolders(at: Inspection, { inProjects, evidence }: Need): string[] {
  const { subject, host, lookup, once } = at;
  const from = (folder: string): string[] =>
    once(`node_modules ${folder}`, () => [
      ...(existsSync(`${folder}/node_modules`) ? [join(folder, 'node_modules')] : []),
      ...(dirname(folder) === folder ? [] : from(dirname(folder))),
    ]);
  const user = evidence?.find(({ file }) => !/\.md$/i.test(file))?.file;
  const start =
    subject.bare && !user ? dirname(subject.dir) : join(subject.dir, user ? dirname(user) : 'scripts');
  // Only `require` looks beyond `node_modules`.
  const isModule = evidence?.some(({ text }) => /^\s*import\b(?!\s*\()|\bfrom\s+['"]/.test(text)) === true;
  return [
    // Code that the agent writes into a project does not start from the skill's folder.
    ...(inProjects ? (subject.project ? from(subject.project) : []) : from(start)),
    ...(isModule && !inProjects
      ? []
      : [
          ...splitPath(lookup.configured.NODE_PATH ?? host.env.NODE_PATH, host.os),
          join(host.home, '.node_modules'),
        ]),
  ];
}

// `npm root -g` would take longer than the whole scan.
function globalFolders(at: Inspection): string[] {
  const { host } = at;
  return at.once(`global folders ${at.scope}`, () => {
    const program = firstExecutable(at, 'node');
    const up = (file: string): string => (host.os === 'win32' ? dirname(file) : dirname(dirname(file)));
    const prefixes = [
      ...splitPath(host.env.npm_config_prefix ?? host.env.NPM_CONFIG_PREFIX, host.os),
      ...splitPath(npmrcPrefix(host.home), host.os),
      ...(program ? [up(realPathOf(program))] : []),
      ...at.lookup.folders.map((folder) => up(join(folder, 'node'))),
      ...homebrewPrefixes(host),
    ];
    const folders = [
      ...prefixes.map((prefix) => join(prefix, host.os === 'win32' ? '' : 'lib', 'node_modules')),
      ...OTHER_GLOBALS.flatMap((pattern) => expandFolders(pattern, host)),
    ];
    return [...new Set(folders)].filter(statOf);
  });
}
