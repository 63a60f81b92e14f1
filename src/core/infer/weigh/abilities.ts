import { abilityNamed, type Ability } from '../../catalog/abilities.ts';
import type { AbilityUse } from '../../skills/skill.ts';
import { keptEvidence } from './evidence.ts';
import { isMainShare, type Candidate, type CandidateInSkill } from './importance.ts';

/** What the skill's main job uses of a tool that it needs, unless something shows that it can do without. */
export function usesOf(candidate: CandidateInSkill): AbilityUse[] {
  const { name, occurrences, purpose, notes } = candidate;
  const kind = candidate.kind === 'python' || candidate.kind === 'node' ? candidate.kind : 'command';
  return [...new Set(occurrences.flatMap(({ abilities = [] }) => abilities))].flatMap((ability) => {
    if (
      ability.startsWith('!') ||
      notes.occurrences.some(({ abilities }) => abilities?.includes(`!${ability}`))
    )
      return [];
    const counted = occurrences.filter(
      ({ role, loose, abilities }) =>
        abilities?.includes(ability) && /^(?:certain|runs|shown|sample)$/.test(role) && !loose,
    );
    const isMain =
      counted.some(({ example }) => example === undefined) ||
      (!purpose.teaches && isMainShare(new Set(counted.map(({ example }) => example)).size, candidate));
    const [first] = isMain ? counted : [];
    return first ? { kind, name: name.toLowerCase(), ability, evidence: keptEvidence(first.at, name) } : [];
  });
}

/** What a tool needs in turn for this use, unless the skill knows a way round it or names a build that has it. */
export function companionOf(
  use: AbilityUse,
  candidates: Candidate[],
): Extract<Ability, { lacks: 'companion' }> | undefined {
  const ability = abilityNamed(use.ability);
  if (ability?.lacks !== 'companion' || use.name.endsWith('-binary')) return undefined;
  const roles = candidates.find(({ kind, name }) => kind === ability.kind && name === ability.name)?.roles;
  return roles?.has('optional') || roles?.has('guarded') ? undefined : ability;
}
