import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { realPathOf, statOf } from '../../files/disk.ts';
import { fileIdentity } from '../../files/file-identity.ts';
import type { ScanContext } from '../../host/session.ts';
import { addInferredNeeds } from '../../infer/add-inferred-needs.ts';
import { withDecisions } from '../../infer/decisions.ts';
import { keptEvidence } from '../../infer/weigh/evidence.ts';
import type { Problem } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import { needKey, type Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { blankSkill } from '../../skills/stored-skill.ts';
import { skillSettings } from '../../store/config.ts';
import { oneLine } from '../../text/plain-text.ts';
import { pluginFiles, type PluginFile } from './plugin-files.ts';

interface Surroundings {
  /** Their paths are relative to the plugin's folder. */
  needs: Need[];
  problems: Problem[];
}

const KINDS = new Set(['command', 'any-command', 'file', 'env']);

/** The same skills, each also needing what its plugin's hooks and servers do. A plugin is read once. */
export async function addPluginNeeds(skills: Skill[], context: ScanContext): Promise<Skill[]> {
  const roots = new Map<string, string | undefined>();
  const plugins = new Map<string, Surroundings>();
  const result: Skill[] = [];
  for (const skill of skills) {
    const parent = dirname(skill.dir);
    if (!roots.has(parent)) roots.set(parent, rootAbove(parent));
    // An agent that reads a plugin's skills as a plain folder starts nothing else of it.
    const [agent] = Object.keys(skill.agents);
    const root = skill.plugin?.root ?? (agent ? undefined : roots.get(parent));
    if (root === undefined || skill.readable === 'no') {
      result.push(skill);
      continue;
    }
    const plugin = plugins.get(root) ?? (await surroundingsOf(root, pluginFiles(root, agent), context));
    plugins.set(root, plugin);
    result.push(within(plugin, root, skill, context));
  }
  return result;
}

/** For a plugin that no agent has installed, such as one that its author checks with `--dir`. */
function rootAbove(folder: string): string | undefined {
  return basename(folder) === 'skills' && statOf(join(folder, '..', '.claude-plugin'))
    ? dirname(folder)
    : undefined;
}

async function surroundingsOf(
  root: string,
  files: PluginFile[],
  context: ScanContext,
): Promise<Surroundings> {
  const standIns = files.map(({ path, commands, named }): Skill => ({
    ...blankSkill({ format: 'single-file', path, dir: root, fileName: basename(path) }),
    hints: commands.map((command) => ({ key: 'hooks', ...command })),
    needs: named.map(({ kind, name, line, text }) => ({
      kind,
      name: oneLine(name),
      required: true,
      origin: 'inferred',
      evidence: [keptEvidence({ file: relative(root, path), line, text }, name)],
    })),
    agents: {},
    standing: { kind: 'active' },
    bundled: false,
    stamp: fileIdentity(path),
  }));
  const found = (await addInferredNeeds(standIns, context)).flatMap(({ needs }) => needs);
  // A script that another one starts may be given an environment of its own.
  const started = files.some((file) => file.hasOwnLibraries) ? [] : files.flatMap(({ commands }) => commands);
  // A plugin's files are not listed, so only a well-known name tells a library from a module of its own.
  const isLibrary = ({ kind, name, evidence = [] }: Need): boolean =>
    kind === 'python' &&
    context.catalog.isPythonPackage(name) &&
    evidence.some(({ file }) => started.some(({ text }) => text.includes(file)));
  const needs = found.filter((need) => need.required && (KINDS.has(need.kind) || isLibrary(need)));
  const message = msg('skills.pluginFileUnread');
  return {
    needs: [...new Map(needs.map((need) => [needKey(need), need])).values()],
    problems: files.flatMap(({ path, damaged }) =>
      damaged ? { code: 'WARN_PLUGIN_UNREAD', severity: 'warning', message, file: path } : [],
    ),
  };
}

function within(plugin: Surroundings, root: string, skill: Skill, { config }: ScanContext): Skill {
  const from = realPathOf(root);
  const moved = (path: string): string => relative(skill.dir, resolve(from, path)).replaceAll(sep, '/');
  const own = new Set(skill.needs.filter(({ required }) => required).map(needKey));
  const added = plugin.needs
    .map((need): Need => ({
      ...need,
      name: need.kind === 'file' ? moved(need.name) : need.name,
      evidence: need.evidence?.map((seen) => ({ ...seen, file: moved(seen.file) })),
    }))
    .filter((need) => !own.has(needKey(need)));
  const keys = new Set(added.map(needKey));
  return {
    ...skill,
    needs: [
      ...skill.needs.filter((need) => !keys.has(needKey(need))),
      ...withDecisions(added, skillSettings(config, skill)),
    ],
    problems: [...skill.problems, ...plugin.problems],
  };
}
