import { SkillbarError } from '../messages/errors.ts';
import { needKey } from '../skills/need.ts';
import type { Skill } from '../skills/skill.ts';
import type { SkillSettings } from '../store/config.ts';
import { distributionOf } from './vocabulary/python.ts';

/** The `kind:name` of the inferred need that a user means by that, or by its name alone, or by the module that it holds. */
export function pickNeed(
  skill: Skill,
  { confirmed = [], dismissed = [] }: SkillSettings,
  written: string,
): string {
  const inferred = skill.needs.filter(({ evidence }) => evidence).map(needKey);
  const keys = [...new Set([...inferred, ...confirmed, ...dismissed])];
  const names = (key: string): string[] => [key, key.slice(key.indexOf(':') + 1)];
  const exact = keys.filter((key) => names(key).includes(written));
  const isMeant = (key: string): boolean => names(key.toLowerCase()).includes(written.toLowerCase());
  const imported = `python:${distributionOf(written.replace(/^python:/, ''))}`;
  const readings = [exact, keys.filter(isMeant), keys.filter((key) => key === imported)];
  const [key, ...others] = readings.find((found) => found.length > 0) ?? [];
  if (key !== undefined && others.length === 0) return key;

  if (key !== undefined) {
    throw new SkillbarError(
      'ERR_NEED_AMBIGUOUS',
      `${skill.name} has more than one inferred need named "${written}".`,
      `Give it with its kind: ${[key, ...others].join(' or ')}.`,
    );
  }
  if (skill.needs.map(needKey).some((own) => isMeant(own) || own === imported)) {
    throw new SkillbarError(
      'ERR_NEED_DECLARED',
      `${skill.name} declares ${written} itself, so there is nothing to confirm or dismiss.`,
      `Edit ${skill.path}, or run \`skillbar mute\` to stop counting the skill.`,
    );
  }
  throw new SkillbarError(
    'ERR_NEED_NOT_FOUND',
    `${skill.name} has no inferred need named "${written}".`,
    keys.length > 0
      ? `It has ${keys.join(', ')}.`
      : 'It has none. Run `skillbar status` to see what it declares.',
  );
}
