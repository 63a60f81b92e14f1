import { commaList, msg, oneOf } from '../messages/message.ts';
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

  const named = { skill: skill.name, need: written };
  if (key !== undefined) {
    throw new SkillbarError(
      'ERR_NEED_AMBIGUOUS',
      msg('infer.ambiguous', named),
      msg('infer.giveKind', { keys: oneOf([key, ...others]) }),
    );
  }
  if (skill.needs.map(needKey).some((own) => isMeant(own) || own === imported)) {
    throw new SkillbarError(
      'ERR_NEED_DECLARED',
      msg('infer.declared', named),
      msg('infer.editOrMute', { path: skill.path }),
    );
  }
  throw new SkillbarError(
    'ERR_NEED_NOT_FOUND',
    msg('infer.notFound', named),
    keys.length > 0 ? msg('infer.has', { keys: commaList(keys) }) : msg('infer.hasNone'),
  );
}
