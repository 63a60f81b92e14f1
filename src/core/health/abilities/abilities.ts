import { abilityNamed, type Ability } from '../../catalog/abilities.ts';
import { withDecisions } from '../../infer/decisions.ts';
import { needKey, type Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { skillSettings, type Config } from '../../store/config.ts';
import type { Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { lostBrowser } from './browsers.ts';
import { askAbility, type Tool } from './questions.ts';

/** The skill with a need for each tool that is taken for granted, as sed is, but of which it uses an ability. */
export function withUsedTools(skill: Skill, config: Config): Skill {
  const added = new Map<string, Need>();
  for (const { kind, name, evidence } of skill.uses ?? []) {
    const need: Need = { kind, name, required: true, origin: 'inferred', quiet: true, evidence: [evidence] };
    if (!skill.needs.some((other) => stands(other, name)) && !added.has(needKey(need)))
      added.set(needKey(need), need);
  }
  if (added.size === 0) return skill;
  const needs = withDecisions([...added.values()], skillSettings(config, skill));
  return { ...skill, needs: [...skill.needs, ...needs] };
}

export function usesAbilityOf(skill: Skill, need: Need): boolean {
  return skill.uses?.some(({ name }) => stands(need, name)) === true;
}

/** Holds a tool or library that works against what the skill uses of it. */
export async function withAbilities(at: Inspection, need: Need, finding: Finding): Promise<Finding> {
  const { state, path, checkedAs: { kind, name } = need } = finding;
  if (state !== 'ok' || !path || !at.thorough) return finding;
  let result = finding;
  for (const use of at.subject.uses ?? []) {
    const ability =
      use.name === name.toLowerCase() &&
      (use.kind === kind || kind === 'command') &&
      abilityNamed(use.ability);
    const lack =
      ability && ability.lacks !== 'companion' && (await lackOf(at, ability, { kind, name, path }));
    if (!lack) continue;
    if (lack.state !== 'ok') return { ...finding, ...lack, ability: use.ability, evidence: [use.evidence] };
    result = { ...result, warnings: [...(result.warnings ?? []), ...(lack.warnings ?? [])] };
  }
  return result;
}

function lackOf(
  at: Inspection,
  ability: Exclude<Ability, { lacks: 'companion' }>,
  tool: Tool,
): Promise<Finding | undefined> {
  return ability.lacks === 'browser' ? lostBrowser(at, ability, tool) : askAbility(at, ability, tool);
}

function stands(need: Need, tool: string): boolean {
  return need.kind === 'any-command' ? need.anyOf.includes(tool) : need.name.toLowerCase() === tool;
}
