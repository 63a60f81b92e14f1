import type { Use } from '../../skills/skill.ts';
import { keptEvidence } from './evidence.ts';
import { isMainShare, type Hearing } from './verdicts.ts';

/** What the skill's main job uses of a tool that it needs, and whatever shows that it can do without. */
export function usesOf(hearing: Hearing, isNeeded: boolean): Use[] {
  const { name, sightings, subject } = hearing;
  const kind = hearing.kind === 'python' || hearing.kind === 'node' ? hearing.kind : 'command';
  return [...new Set(sightings.flatMap(({ abilities = [] }) => abilities))].flatMap((ability) => {
    const all = sightings.filter(({ abilities }) => abilities?.includes(ability));
    const counted = all.filter(({ role, loose }) => /^(?:certain|runs|shown|sample)$/.test(role) && !loose);
    const isMain =
      counted.some(({ example }) => example === undefined) ||
      (!subject.teaches && isMainShare(new Set(counted.map(({ example }) => example)).size, hearing));
    const [first] = ability.startsWith('!') ? all : isNeeded && isMain ? counted : [];
    return first ? { kind, name: name.toLowerCase(), ability, evidence: keptEvidence(first.at, name) } : [];
  });
}
