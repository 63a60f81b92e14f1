import { msg, sentences } from '../messages/message.ts';
import { SkillbarError, type Problem } from '../messages/errors.ts';
import { isLacking, type Dependency } from '../health/report.ts';
import type { PickedSkill } from '../health/scanned.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { fixOf, lackingError, reasonOf } from './missing-tools.ts';

/** Throws unless the skill suits this machine and has what it declares. Returns what is merely in doubt. */
export function checkRunnable({ skill, row }: PickedSkill): Problem[] {
  const name = oneLine(skill.name);
  const why = { skill: name, why: row.reason ?? row.problems[0]?.message ?? row.status };
  switch (row.status) {
    case 'invalid':
      throw new SkillbarError(
        'ERR_SKILL_INVALID',
        msg('run.invalid', why),
        msg('run.lint', { path: shellWord(skill.path) }),
      );
    case 'unsupported':
      throw new SkillbarError('ERR_SKILL_UNSUPPORTED', msg('run.unsupported', why), msg('run.useItsSystem'));
    case 'disabled':
      throw new SkillbarError('ERR_SKILL_DISABLED', msg('run.disabled', why), msg('run.switchOn'));
    case 'shadowed':
      throw new SkillbarError(
        'ERR_SKILL_SHADOWED',
        msg('run.shadowed', why),
        msg('run.addDir', { dir: shellWord(skill.dir) }),
      );
    default:
  }

  const cycle = row.problems.find(({ code }) => code === 'ERR_DEP_CYCLE');
  if (cycle) throw new SkillbarError('ERR_DEP_CYCLE', cycle.message, msg('run.breakCycle'));
  const lacking = row.dependencies.filter(
    (dependency) => isLacking(dependency) && dependency.origin === 'declared',
  );
  if (lacking.length > 0) throw lackingError(name, lacking);

  return [
    ...row.problems.filter(({ severity }) => severity === 'error'),
    ...row.dependencies.flatMap((dependency) => doubtAbout(dependency, skill.program !== undefined)),
  ];
}

function doubtAbout(dependency: Dependency, hasProgram: boolean): Problem[] {
  const { required, state, awaitingTrust } = dependency;
  // A program's verifications are run once it is approved.
  if (!required || state === 'ok' || (awaitingTrust && hasProgram)) return [];
  if (state === 'unknown')
    return [{ code: 'WARN_DEP_UNKNOWN', severity: 'warning', message: reasonOf(dependency) }];
  const message = sentences(msg('run.undeclared', { reason: reasonOf(dependency) }), fixOf(dependency));
  return [{ code: 'WARN_DEP_INFERRED', severity: 'warning', message }];
}
