import { distance } from 'fastest-levenshtein';
import { commaList, msg, sentences } from '../messages/message.ts';
import { SkillbarError } from '../messages/errors.ts';
import { withSkills, type PickedSkill, type Scan } from './scanned.ts';

export type { PickedSkill };

/** The skill that a user means by a name or a path. Of several with that name, the one that is in use. */
export function pickSkill({ skills, report }: Pick<Scan, 'skills' | 'report'>, name: string): PickedSkill {
  const all = withSkills({ skills, report });
  const exact = all.filter(({ skill }) => skill.name === name || skill.path === name);
  const matches = exact.length > 0 ? exact : all.filter(({ skill }) => loosely(skill.name) === loosely(name));
  const picked = matches.find(({ skill }) => skill.standing.kind === 'active') ?? matches[0];
  if (picked) return picked;

  const nearest = nearestNames(
    name,
    skills.map((skill) => skill.name),
  );
  throw new SkillbarError(
    'ERR_SKILL_NOT_FOUND',
    msg('health.noSuchSkill', { name }),
    sentences(
      nearest.length > 0 && msg('health.didYouMean', { names: commaList(nearest) }),
      msg('health.seeList'),
    ),
  );
}

export function nearestNames(name: string, names: readonly string[]): string[] {
  const wanted = loosely(name);
  return [...new Set(names)]
    .map((other) => ({
      other,
      edits: editsTo(wanted, loosely(other)),
    }))
    .filter(({ edits }) => edits <= Math.max(2, wanted.length / 3))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ other }) => other);
}

// A slip in the first word of a longer name is near too: `helo` for hello_world.
function editsTo(wanted: string, name: string): number {
  if (name.includes(wanted)) return 1;
  return Math.min(distance(wanted, name), 1 + distance(wanted, name.split('-')[0] ?? name));
}

function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_]/g, '-');
}
