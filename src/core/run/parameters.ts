import { TemplateFault } from './template/template-fault.ts';
import type { Parameter, SkillDefinition } from '../skills/skill.ts';
import { mentionsIn, type Mention } from './template/mentions.ts';
import { parseTemplate, type TemplateNode } from './template/parse-template.ts';

/** The declared parameters, then those that only the template names. A default in the template counts as declared. */
export function parametersOf(skill: SkillDefinition): Parameter[] {
  const mentions = inTemplate(skill, mentionsIn);
  const names = new Set([...skill.parameters, ...mentions].map(({ name }) => name));
  return [...names].map((name) => {
    const own = mentions.filter((mention) => mention.name === name);
    const parameter = skill.parameters.find((declared) => declared.name === name) ?? implied(name, own);
    if (parameter.default !== undefined) return { ...parameter, required: false };
    const [fallback, ...others] = new Set(own.map((mention) => mention.fallback));
    const hasOneDefault = fallback !== undefined && others.length === 0 && !parameter.required;
    return hasOneDefault ? { ...parameter, default: fallback } : parameter;
  });
}

function implied(name: string, mentions: Mention[]): Parameter {
  return {
    name,
    type: mentions.every(({ role }) => role === 'tested') ? 'boolean' : 'string',
    required: !mentions.every(({ optional }) => optional),
  };
}

/** What `look` finds in the skill's template. Nothing when that has a fault, which a run and lint report. */
export function inTemplate<Found>(
  { program }: SkillDefinition,
  look: (nodes: TemplateNode[]) => Found[],
): Found[] {
  try {
    return program?.kind === 'template' ? look(parseTemplate(program.source)) : [];
  } catch (error) {
    if (error instanceof TemplateFault) return [];
    throw error;
  }
}

// The first argument of each of these is a program to run or a file to change, which the user must have meant.
const LAUNCHER =
  /^(?:(?:ba|da|z|k|fi)?sh|pwsh|node|npx|pnpx|bunx?|deno|uvx|python[\d.]*|ruby|perl|php|osascript|env|sudo|xargs|ssh|rm)$|[\\/]/;

/** The command-line tools that a skill with no program is the manual of. */
export function ownTools({ needs }: SkillDefinition): string[] {
  return needs.flatMap((need) =>
    need.kind === 'command' && need.cli && !LAUNCHER.test(need.name) ? need.name : [],
  );
}

/** On a command line `--dry_mode` and `--dry-mode` are the same. */
export function parameterNamed(parameters: readonly Parameter[], flag: string): Parameter | undefined {
  const loosely = (name: string): string => name.replaceAll('_', '-');
  return (
    parameters.find(({ name }) => name === flag) ??
    parameters.find(({ name, aliases = [] }) => [name, ...aliases].map(loosely).includes(loosely(flag)))
  );
}
