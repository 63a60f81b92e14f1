import { msg } from '../../messages/message.ts';
import type { AgentId } from '../../agents/agent.ts';
import type { Problem } from '../../messages/errors.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';

import type { Skill } from '../../skills/skill.ts';
import { skillSettings } from '../../store/config.ts';

import { checkNeed } from './check-need.ts';
import { inspect, startSurvey, type Survey } from '../inspection.ts';
import { isUsable, totalsOf, type Report } from '../report.ts';
import { settleSkills, type Checked } from './settle-skills.ts';
import { fixedStatus, statusFrom } from './status.ts';

export async function checkSkills(skills: readonly Skill[], context: ScanContext): Promise<Report> {
  const survey = startSurvey(context, skills);
  const checked = await Promise.all(skills.map((skill) => checkSkill(survey, skill)));
  await settleSkills(checked);

  const rows = checked.map(({ row }) => row);

  const { os, arch, container, pathSource, shell, shellFailure, offline } = context.host;
  return {
    schema: 1,
    ...totalsOf(rows),
    checkedAt: new Date().toISOString(),
    host: { os, arch, container, pathSource, shell, shellFailure, offline },
    problems: [...shellProblems(context.host), ...survey.problems],
    skills: rows,
  };
}

async function checkSkill(survey: Survey, skill: Skill): Promise<Checked> {
  const fixed = fixedStatus(skill, survey.host);
  const [light, thorough] = [inspect(survey, skill, false), inspect(survey, skill, !fixed)];
  const dependencies = await Promise.all(
    skill.needs.map((need) =>
      checkNeed(need.origin === 'inferred' && !need.required ? light : thorough, need),
    ),
  );
  const status = fixed?.status ?? statusFrom(skill, dependencies);
  const row = {
    name: skill.name,
    description: skill.description,
    path: skill.path,
    agents: (Object.keys(skill.agents) as AgentId[]).sort(),
    status,
    usable: isUsable(status),
    verdicts: {},
    example: skill.bundled || undefined,
    muted: skillSettings(survey.config, skill.name).muted === true,
    runnable: skill.program !== undefined,
    capabilities: skill.capabilities.length > 0 ? skill.capabilities : undefined,
    reason: fixed?.reason,
    shadowedBy: fixed?.shadowedBy,
    problems: skill.problems,
    dependencies,
  };
  return { skill, row, inUse: fixed === undefined };
}

function shellProblems({ shellFailure, pathSource }: Host): Problem[] {
  if (!shellFailure) return [];
  const source = pathSource === 'last-good' ? 'lastGood' : 'process';
  const message = msg('health.shellFailed', { failure: shellFailure, source });
  return [{ code: 'WARN_LOGIN_SHELL', severity: 'warning', message }];
}
