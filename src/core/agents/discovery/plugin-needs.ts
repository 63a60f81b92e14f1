import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isInside, realPathOf, statOf } from '../../files/disk.ts';
import type { ScanContext } from '../../host/session.ts';
import { withDecisions } from '../../infer/decisions.ts';
import type { Problem } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import { needKey, type Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { skillSettings } from '../../store/config.ts';
import type { AgentsHere } from './agents-here.ts';
import { seenFrom } from '../integrations/entry-needs.ts';

interface PluginNeeds {
  needs: Need[];
  /** The keys of those that only its servers have. */
  ofServers: Set<string>;
  problems: Problem[];
}

/** The same skills, each also needing what its plugin's hooks and servers do. A plugin is read once. */
export async function addPluginNeeds(
  skills: Skill[],
  context: ScanContext & { agents?: AgentsHere },
): Promise<Skill[]> {
  const { agents } = context;
  if (!agents) return skills;
  const loose = new Map<string, string | undefined>();
  const plugins = new Map<string, PluginNeeds>();
  const siblings = new Map<string, number>();
  for (const { dir } of skills) siblings.set(dirname(dir), (siblings.get(dirname(dir)) ?? 0) + 1);
  const result: Skill[] = [];
  for (const skill of skills) {
    const parent = dirname(skill.dir);
    if (!loose.has(parent)) loose.set(parent, loosePlugin(skill));
    // An agent that reads a plugin's skills as a plain folder starts nothing else of it.
    const root = skill.plugin?.root ?? (Object.keys(skill.agents).length > 0 ? undefined : loose.get(parent));
    if (root === undefined || skill.integration || skill.readable === 'no') {
      result.push(skill);
      continue;
    }
    const plugin = plugins.get(root) ?? (await needsOfPlugin(root, agents));
    plugins.set(root, plugin);
    result.push(within(plugin, realPathOf(root), skill, siblings.get(parent) === 1, context));
  }
  return result;
}

/** The Claude plugin that holds a skill at PLUGIN/skills/NAME, as when its author checks it with `--dir`. */
export function loosePlugin({ dir }: Skill): string | undefined {
  const root = dirname(dirname(dir));
  return basename(dirname(dir)) === 'skills' && statOf(join(root, '.claude-plugin')) ? root : undefined;
}

async function needsOfPlugin(root: string, agents: AgentsHere): Promise<PluginNeeds> {
  const needs = new Map<string, Need>();
  const problems: Problem[] = [];
  const ofOthers = new Set<string>();
  for (const { entry, starter } of await agents.startedByPlugin(root)) {
    if (entry.type === 'unread') {
      const message = msg('skills.pluginFileUnread');
      problems.push({ code: 'WARN_PLUGIN_UNREAD', severity: 'warning', message, file: entry.file });
    } else if (!entry.off) {
      for (const need of (await agents.needsOf(entry, starter)).needs) {
        const key = `${needKey(need)} ${need.wanted} ${'start' in need} ${'module' in need}`;
        if (entry.type !== 'server') ofOthers.add(needKey(need));
        // The skill itself may do without the hook or the server.
        if (!needs.has(key)) needs.set(key, need.kind === 'plugin' ? need : { ...need, origin: 'inferred' });
      }
    }
  }
  const ofServers = new Set([...needs.values()].map(needKey).filter((key) => !ofOthers.has(key)));
  return { needs: [...needs.values()], ofServers, problems };
}

function within(
  plugin: PluginNeeds,
  root: string,
  skill: Skill,
  isAlone: boolean,
  { config }: ScanContext,
): Skill {
  const own = new Set(skill.needs.filter(({ required }) => required).map(needKey));
  const keys = new Set<string>();
  // A server has a row of its own. Among a plugin's many skills, it counts only against those that speak of one.
  const usesServers = isAlone || skill.needs.some(({ kind }) => kind === 'mcp');
  const needs = plugin.needs.filter((need) => usesServers || !plugin.ofServers.has(needKey(need)));
  const added = seenFrom(skill.dir, { needs, uses: [] }).needs.flatMap((need): Need[] => {
    const isOwnFile = need.kind === 'file' && isAbsolute(need.name) && isInside(realPathOf(need.name), root);
    const name = isOwnFile ? relative(skill.dir, realPathOf(need.name)).replaceAll(sep, '/') : need.name;
    const key = needKey({ ...need, name });
    if (own.has(key) && !need.wanted) return [];
    const quiet = need.quiet ?? (keys.has(key) || own.has(key) || undefined);
    if (!quiet) keys.add(key);
    return [{ ...need, name, quiet }];
  });
  return {
    ...skill,
    needs: [
      ...skill.needs.filter((need) => !keys.has(needKey(need))),
      ...withDecisions(added, skillSettings(config, skill)),
    ],
    problems: [...skill.problems, ...plugin.problems],
  };
}
