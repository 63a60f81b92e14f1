import { msg } from '../messages/message.ts';
import { SkillbarError } from '../messages/errors.ts';
import type { Scan } from '../health/scanned.ts';
import type { Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { visibleText } from '../text/visible-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { approvalOf, verificationsOf } from './approval.ts';
import { permissionsOf, standingAccess } from './grants.ts';
import { originOf } from './origin.ts';
import { defaultPathAccess } from './path-access.ts';
import type { RunPreview } from './run.ts';
import { runTools } from './run-tools.ts';

export interface Approved extends Pick<RunPreview, 'permissions' | 'grants' | 'verifications'> {
  /** The template, or the entrypoint's name. */
  program?: string;
}

/** Approves a skill as it is now, whether or not its tools are installed, and says what that covers. */
export async function approveSkill(context: Scan, skill: Skill, cwd?: string): Promise<Approved> {
  if (skill.readable === 'no') {
    throw new SkillbarError(
      'ERR_SKILL_INVALID',
      msg('run.trust.unreadable', { skill: oneLine(skill.name) }),
      msg('run.lint', { path: shellWord(skill.path) }),
    );
  }
  const { program } = skill;
  const origin = originOf(context, skill, cwd);
  const access = program
    ? [
        ...standingAccess(context, skill, runTools(context, skill).env, origin),
        ...defaultPathAccess(skill, origin),
      ]
    : [];
  await (await approvalOf(context.session.places, skill, access)).remember();
  const grants = access.map(({ grant }) => grant);
  return {
    program: program && visibleText(program.kind === 'template' ? program.source.trim() : program.file),
    permissions: permissionsOf(grants),
    grants,
    verifications: verificationsOf(skill).map(visibleText),
  };
}
