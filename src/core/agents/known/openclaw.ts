import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Problem } from '../../messages/errors.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { Sighting } from '../../skills/walk-folder.ts';
import { entryOf, openClawPath, readOpenClawConfig, type OpenClawConfig } from './openclaw-config.ts';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../formats/settings-file.ts';
import { bundledSkillsDir, pluginRoots } from './openclaw-package.ts';
import { byName, sharedRoot, type Place, type Root, type View } from '../model/view.ts';

const DEFAULT_LIMITS = {
  maxCandidatesPerRoot: 300,
  maxSkillsLoadedPerSource: 200,
  maxSkillFileBytes: 256_000,
};

/** One view for each of OpenClaw's agents, which has a workspace and perhaps an allowlist of its own. */
export function openClawViews(place: Place, namedDirs: string[], problems: Problem[]): View[] {
  const { host, home } = place;
  const config = readOpenClawConfig(host);
  problems.push(...config.problems);
  const pathOf = (written: string): string => openClawPath(config, written, host);
  const limit = (key: keyof typeof DEFAULT_LIMITS): number =>
    Number(valueAt(config.data, 'skills', 'limits', key) ?? DEFAULT_LIMITS[key]);
  const [maxSeen, maxLoaded] = [limit('maxCandidatesPerRoot'), limit('maxSkillsLoadedPerSource')];
  const maxBytes = limit('maxSkillFileBytes');

  const skillsDir = bundledSkillsDir(place, namedDirs);
  const bundled: Root[] = skillsDir
    ? [{ dir: skillsDir }, { dir: join(dirname(skillsDir), 'custodian-skills') }]
    : [];
  const shared: Root[] = [
    ...(home === join(host.home, '.openclaw') ? [sharedRoot(host)] : []),
    { dir: join(home, 'skills') },
  ];
  const extra = textsAt(config.data, 'skills', 'load', 'extraDirs').map(pathOf).reverse();
  const lowest = [
    ...pluginRoots(place, config, skillsDir),
    ...extra.map((dir) => ({
      dir,
      depth: basename(dir) === 'skills' || existsSync(join(dir, 'skills')) ? undefined : 2,
    })),
  ];
  const linkTargets = textsAt(config.data, 'skills', 'load', 'allowSymlinkTargets').map(pathOf);

  const whyUnreached = (
    { files, steps, nested }: Sighting,
    root: Root,
    bytes: number,
  ): string | undefined => {
    if (nested && steps.length > 0) return 'it does not look inside another skill. Move the skill out';
    const isUnder = (dir: string): boolean =>
      isInside(files.dir, dir) || isInside(files.dir, realPathOf(dir));
    if (!shared.includes(root) && !isUnder(root.dir) && !linkTargets.some(isUnder)) {
      return `it follows no link out of ${root.dir}. Add the link's target to \`skills.load.allowSymlinkTargets\``;
    }
    if (!isInside(files.path, files.dir))
      return "its SKILL.md is a link out of the skill's folder. Link the folder instead";
    return bytes > maxBytes
      ? `it reads files of ${maxBytes} bytes at most. Raise \`skills.limits.maxSkillFileBytes\``
      : undefined;
  };

  return agentsOf(config, place).map(({ id, workspace, allowed }) => ({
    roots: [
      { dir: join(workspace, 'skills') },
      { dir: join(workspace, '.agents', 'skills') },
      ...shared,
      { dir: join(home, 'agents', id, 'agent', 'workshop-skills') },
      ...bundled,
      ...lowest,
    ],
    depth: 6,
    nameOf: byName,
    // The order of `localeCompare`, without the time that its first call takes.
    orderKey: ({ steps }) => steps.join('/').toLowerCase().replaceAll('_', ' '),
    lastWins: true,
    whyOff: (skill, root) => whyOff(config, skill, bundled.includes(root), allowed),
    whyUnreached,
    whyCrowdedOut: (seen, loaded) =>
      seen >= maxSeen || loaded >= maxLoaded
        ? `it loads ${Math.min(maxSeen, maxLoaded)} skills of a folder at most. Raise \`skills.limits.maxSkillsLoadedPerSource\` and \`maxCandidatesPerRoot\``
        : undefined,
  }));
}

function agentsOf(
  config: OpenClawConfig,
  { host, home }: Place,
): { id: string; workspace: string; allowed?: string[] }[] {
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
    const workspace = openClawPath(config, textAt(entry, 'workspace') ?? usual, host);
    return { id, workspace, allowed: Array.isArray(allowlist) ? textsAt(allowlist) : undefined };
  });
}

function whyOff(
  config: OpenClawConfig,
  skill: SkillDefinition,
  isBundled: boolean,
  allowed?: string[],
): string | undefined {
  const key = skill.key ?? skill.name;
  if (valueAt(entryOf(config, skill), 'enabled') === false)
    return `\`skills.entries.${key}.enabled\` in ${config.file} is false`;
  const bundled = isBundled ? textsAt(config.data, 'skills', 'allowBundled') : [];
  if (bundled.length > 0 && !bundled.includes(key) && !bundled.includes(skill.name)) {
    return `\`skills.allowBundled\` in ${config.file} leaves it out`;
  }
  return allowed && !allowed.includes(skill.name)
    ? `the agent's \`skills\` allowlist in ${config.file} leaves it out`
    : undefined;
}
