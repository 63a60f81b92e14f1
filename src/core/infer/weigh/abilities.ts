import { abilityNamed, type Ability } from '../../catalog/abilities.ts';
import type { Use } from '../../skills/skill.ts';
import { keptEvidence } from './evidence.ts';
import { isMainShare, type Case, type Hearing } from './verdicts.ts';

/** What the skill's main job uses of a tool that it needs, unless something shows that it can do without. */
export function usesOf(hearing: Hearing): Use[] {
  const { name, sightings, subject, notes } = hearing;
  const kind = hearing.kind === 'python' || hearing.kind === 'node' ? hearing.kind : 'command';
  return [...new Set(sightings.flatMap(({ abilities = [] }) => abilities))].flatMap((ability) => {
    if (
      ability.startsWith('!') ||
      notes.sightings.some(({ abilities }) => abilities?.includes(`!${ability}`))
    )
      return [];
    const counted = sightings.filter(
      ({ role, loose, abilities }) =>
        abilities?.includes(ability) && /^(?:certain|runs|shown|sample)$/.test(role) && !loose,
    );
    const isMain =
      counted.some(({ example }) => example === undefined) ||
      (!subject.teaches && isMainShare(new Set(counted.map(({ example }) => example)).size, hearing));
    const [first] = isMain ? counted : [];
    return first ? { kind, name: name.toLowerCase(), ability, evidence: keptEvidence(first.at, name) } : [];
  });
}

/** What a tool needs in turn for this use, unless the skill knows a way round it or names a build that has it. */
export function companionOf(use: Use, cases: Case[]): Extract<Ability, { lacks: 'companion' }> | undefined {
  const ability = abilityNamed(use.ability);
  if (ability?.lacks !== 'companion' || use.name.endsWith('-binary')) return undefined;
  const roles = cases.find(({ kind, name }) => kind === ability.kind && name === ability.name)?.roles;
  return roles?.has('optional') || roles?.has('guarded') ? undefined : ability;
}
