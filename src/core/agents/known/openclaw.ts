import { basename, dirname, join } from 'node:path';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Agent } from '../model/definition.ts';
import type { Loader } from '../model/loader.ts';
import { isSdkDefault } from '../model/entry.ts';
import { openClawEntries } from './openclaw-entries.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { SkillLocation } from '../../skills/walk-folder.ts';
import {
  entryOf,
  openClawHome,
  openClawPath,
  readOpenClawConfig,
  type OpenClawConfig,
} from './openclaw-config.ts';
import {
  gatewayEnvironment,
  openClawEnvironment,
  readGateway,
  type Gateway,
} from './openclaw-environment.ts';
import { bundledSkillsDir, pluginRoots } from './openclaw-package.ts';
import { byName, sharedRoot, type Place, type Root, type View } from '../model/view.ts';

const DEFAULT_LIMITS = {
  maxCandidatesPerRoot: 300,
  maxSkillsLoadedPerSource: 200,
  maxSkillFileBytes: 256_000,
};

const loader: Loader = {
  marks: ['utf-8'],
  anyLineEnd: true,
  fence: /^---[^\S\n]*\n(?:([^]*?)\n)??---[^\S\n]*(?:\n|$)/,
  faultIn(source, read) {
    const lines = source.split('\n');
    // It quotes the line at fault if that is one of three keys of prose, and tries again.
    for (let tries = 0; ; tries++) {
      const fault = read(lines.join('\n'), 'yaml', { description: { required: 'filled' } });
      if (!fault?.isSyntax || tries === 3) return fault;
      const [, key, value] =
        /^(description|(?:summary|read_when)(?=:.*: )):\s*(?![|>][\d+-]*$)(\S.*)$/.exec(
          lines[fault.line - 1] ?? '',
        ) ?? [];
      if (!key) return fault;
      lines[fault.line - 1] = `${key}: ${JSON.stringify(value)}`;
    }
  },
};

export const openclaw: Agent = {
  name: 'OpenClaw',
  home: openClawHome,
  command: 'openclaw',
  views: openClawViews,
  ignoresProjects: true,
  loader,
  unlists: 'disable-model-invocation',
  servers: { reference: /(?<!\$)\$\{(?<name>[A-Z_][A-Z\d_]*)\}/g, handsOn: isSdkDefault },
  hook: {
    kind: 'handler',
    config: readOpenClawConfig,
    offSwitch: { path: ['hooks', 'internal', 'enabled'], value: false },
    firstStep: msg('agents.restartGateway'),
  },
};

/** One view for each of OpenClaw's agents, which has a workspace and perhaps an allowlist of its own. */
function openClawViews(place: Place): View[] {
  const { host, home, settings } = place;
  const config = readOpenClawConfig(host, settings);
  let gateway: Promise<Gateway> | undefined;
  const pathOf = (written: string): string => openClawPath(config, written, place);
  const limit = (key: keyof typeof DEFAULT_LIMITS): number =>
    Number(valueAt(config.data, 'skills', 'limits', key) ?? DEFAULT_LIMITS[key]);
  const [maxSeen, maxLoaded] = [limit('maxCandidatesPerRoot'), limit('maxSkillsLoadedPerSource')];
  const maxBytes = limit('maxSkillFileBytes');

  const skillsDir = bundledSkillsDir(place);
  const bundled: Root[] = skillsDir
    ? [skillsDir, join(dirname(skillsDir), 'custodian-skills')].map((dir) => ({ dir, builtIn: true }))
    : [];
  const shared: Root[] = [
    ...(home === join(host.home, '.openclaw') ? [sharedRoot(host)] : []),
    { dir: join(home, 'skills') },
  ];
  const extra = textsAt(config.data, 'skills', 'load', 'extraDirs').map(pathOf).reverse();
  const plugins = pluginRoots(place, config, skillsDir);
  const lowest = [
    ...plugins,
    ...extra.map((dir) => ({
      dir,
      depth: basename(dir) === 'skills' || existsSync(join(dir, 'skills')) ? undefined : 2,
    })),
  ];
  const linkTargets = textsAt(config.data, 'skills', 'load', 'allowSymlinkTargets').map(pathOf);

  const whyUnreached = ({ files }: SkillLocation, root: Root, bytes: number): Text | undefined => {
    const isUnder = (dir: string): boolean =>
      isInside(files.dir, dir) || isInside(files.dir, realPathOf(dir));
    if (!shared.includes(root) && !isUnder(root.dir) && !linkTargets.some(isUnder)) {
      return msg('agents.limitLinkedFolder', { dir: root.dir });
    }
    if (!isInside(files.path, files.dir)) return msg('agents.limitLinkedFile');
    return bytes > maxBytes ? msg('agents.limitBytes', { most: maxBytes }) : undefined;
  };

  return agentsOf(config, place).map(({ id, entry, workspace, allowed }) => ({
    roots: [
      { dir: join(workspace, 'skills') },
      { dir: join(workspace, '.agents', 'skills') },
      ...shared,
      { dir: join(home, 'agents', id, 'agent', 'workshop-skills') },
      ...bundled,
      ...lowest,
    ],
    depth: 6,
    skips: ['hidden', 'nested'],
    nameOf: byName,
    // The order of `localeCompare`, without the time that its first call takes.
    orderKey: ({ steps }) => steps.join('/').toLowerCase().replaceAll('_', ' '),
    lastWins: true,
    whyOff: (skill, root) => whyOff(config, skill, bundled.includes(root), allowed),
    whyUnreached,
    environment: async () =>
      openClawEnvironment(place, await (gateway ??= readGateway(place)), config, entry),
    entries: () => openClawEntries(place, config, workspace, plugins),
    ownEnvironment: async () => gatewayEnvironment(place, await (gateway ??= readGateway(place)), config),
    whyCrowdedOut: (seen, loaded) =>
      seen >= maxSeen || loaded >= maxLoaded
        ? msg('agents.limitSkills', { most: Math.min(maxSeen, maxLoaded) })
        : undefined,
  }));
}

function agentsOf(
  config: OpenClawConfig,
  place: Place,
): { id: string; entry: unknown; workspace: string; allowed?: string[] }[] {
  const { host, home } = place;
  const defaults = valueAt(config.data, 'agents', 'defaults');
  const listed = [
    ...entriesAt(config.data, 'agents', 'entries'),
    ...listAt(config.data, 'agents', 'list').map((entry) => [textAt(entry, 'id') ?? 'main', entry] as const),
  ];
  const agents = listed.length > 0 ? listed : [['main', {}] as const];
  const main =
    agents.find(([, entry]) => valueAt(entry, 'default') === true) ??
    agents.find(([id]) => id === 'main') ??
    agents[0];
  const base = textAt(defaults, 'workspace');

  return agents.map(([id, entry]) => {
    const usual =
      id === main?.[0]
        ? (base ?? (host.env.OPENCLAW_WORKSPACE_DIR || join(home, 'workspace')))
        : base
          ? join(base, id)
          : join(home, `workspace-${id}`);
    const allowlist = valueAt(entry, 'skills') ?? valueAt(defaults, 'skills');
    const workspace = openClawPath(config, textAt(entry, 'workspace') ?? usual, place);
    return { id, entry, workspace, allowed: Array.isArray(allowlist) ? textsAt(allowlist) : undefined };
  });
}

function whyOff(
  config: OpenClawConfig,
  skill: SkillDefinition,
  isBundled: boolean,
  allowed?: string[],
): Text | undefined {
  const key = skill.key ?? skill.name;
  if (valueAt(entryOf(config, skill), 'enabled') === false)
    return msg('agents.offByFalse', { setting: `skills.entries.${key}.enabled`, file: config.file });
  const bundled = isBundled ? textsAt(config.data, 'skills', 'allowBundled') : [];
  if (bundled.length > 0 && !bundled.includes(key) && !bundled.includes(skill.name)) {
    return msg('agents.offByOmission', { setting: 'skills.allowBundled', file: config.file });
  }
  return allowed && !allowed.includes(skill.name)
    ? msg('agents.offByAllowlist', { file: config.file })
    : undefined;
}
