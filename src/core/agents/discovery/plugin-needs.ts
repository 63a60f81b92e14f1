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
  /** The keys of those that its servers have. */
  ofServers: Set<string>;
  problems: Problem[];
}

/**
 * The same skills, with what they need of their plugins. A plugin's only skill stands for the plugin, and needs all that
 * its hooks and servers do. Otherwise those have rows of their own, so that one fault does not count against fifty skills.
 */
export async function addPluginNeeds(
  skills: Skill[],
  context: ScanContext & { agents?: AgentsHere },
): Promise<Skill[]> {
  const { agents } = context;
  if (!agents) return skills;
  const changed = new Map<Skill, Skill>();
  for (const [root, its] of skillsByPlugin(skills)) {
    const plugin = await needsOfPlugin(root, agents);
    for (const skill of its.filter(({ readable }) => readable !== 'no'))
      changed.set(skill, within(plugin, realPathOf(root), skill, its.length === 1, context));
  }
  return changed.size > 0 ? skills.map((skill) => changed.get(skill) ?? skill) : skills;
}

/** By the folder of the plugin, installed or not. */
export function skillsByPlugin(skills: Skill[]): Map<string, Skill[]> {
  const loose = new Map<string, string | undefined>();
  const plugins = new Map<string, Skill[]>();
  for (const skill of skills.filter(({ integration }) => !integration)) {
    // An agent that reads a plugin's skills as a plain folder starts nothing else of it.
    const parent = !skill.plugin && Object.keys(skill.agents).length === 0 ? dirname(skill.dir) : undefined;
    if (parent && !loose.has(parent)) loose.set(parent, loosePlugin(skill));
    const root = skill.plugin?.root ?? (parent && loose.get(parent));
    if (!root) continue;
    if (!plugins.has(root)) plugins.set(root, []);
    plugins.get(root)?.push(skill);
  }
  return plugins;
}

/** The Claude plugin that holds a skill at PLUGIN/skills/NAME, as when its author checks it with `--dir`. */
export function loosePlugin({ dir }: Skill): string | undefined {
  const root = dirname(dirname(dir));
  return basename(dirname(dir)) === 'skills' && statOf(join(root, '.claude-plugin')) ? root : undefined;
}

async function needsOfPlugin(root: string, agents: AgentsHere): Promise<PluginNeeds> {
  const needs = new Map<string, Need>();
  const problems: Problem[] = [];
  const ofServers = new Set<string>();
  for (const { entry, starter } of await agents.startedByPlugin(root)) {
    if (entry.type === 'unread') {
      const message = msg('skills.pluginFileUnread');
      problems.push({ code: 'WARN_PLUGIN_UNREAD', severity: 'warning', message, file: entry.file });
    } else if (!entry.off) {
      for (const need of (await agents.needsOf(entry, starter)).needs) {
        const key = `${needKey(need)} ${need.wanted} ${'start' in need} ${'module' in need}`;
        if (entry.type === 'server') ofServers.add(needKey(need));
        // The skill itself may do without the hook or the server.
        if (!needs.has(key)) needs.set(key, need.kind === 'plugin' ? need : { ...need, origin: 'inferred' });
      }
    }
  }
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
  const usesServers = skill.needs.some(({ kind }) => kind === 'mcp');
  // Without a plugin that it depends on, no part of a plugin is loaded.
  const needs = plugin.needs.filter(
    (need) => isAlone || need.kind === 'plugin' || (usesServers && plugin.ofServers.has(needKey(need))),
  );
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
