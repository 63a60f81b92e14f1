import { commaList, msg, sentences } from '../messages/message.ts';
import { SkillbarError } from '../messages/errors.ts';
import { loosely, nearestNames } from '../text/nearest-names.ts';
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
