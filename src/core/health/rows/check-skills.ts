import { msg } from '../../messages/message.ts';
import type { AgentId } from '../../agents/agent.ts';
import type { Problem } from '../../messages/errors.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';
import type { Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { skillSettings } from '../../store/config.ts';
import type { VersionAnswer } from '../programs/ask-version.ts';
import { askAbout, judgeNeed, type Answer } from './check-need.ts';
import { inspect, type Inspection, startSurvey, type Survey } from '../inspection.ts';
import { isUsable, STATUSES, type Report, type Status } from '../report.ts';
import { settleSkills, type Checked } from './settle-skills.ts';
import { fixedStatus, statusFrom } from './status.ts';

interface Asked {
  skill: Skill;
  fixed: ReturnType<typeof fixedStatus>;
  /** One for each need. */
  questions: { need: Need; answer: Answer }[];
}

type Result = PromiseSettledResult<VersionAnswer>;
type ResultOf = (answer: Answer) => Result;

export async function checkSkills(skills: readonly Skill[], context: ScanContext): Promise<Report> {
  const survey = startSurvey(context, skills);
  const asked = skills.map((skill) => askAboutSkill(survey, skill));
  const resultOf = await settleAnswers(asked);
  const checked = asked.map((each) => judgeSkill(survey, each, resultOf));
  await settleSkills(checked);

  const rows = checked.map(({ row }) => row);
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0])) as Record<Status, number>;
  for (const { status } of rows) counts[status]++;
  const { os, arch, container, pathSource, shell, shellFailure, offline } = context.host;
  return {
    schema: 1,
    total: rows.length,
    usable: rows.filter(({ usable }) => usable).length,
    unavailable: counts.unavailable,
    attention: rows.filter(({ status, muted }) => status === 'unavailable' && !muted).length,
    counts,
    checkedAt: new Date().toISOString(),
    host: { os, arch, container, pathSource, shell, shellFailure, offline },
    problems: [...shellProblems(context.host), ...survey.problems],
    skills: rows,
  };
}

function askAboutSkill(survey: Survey, skill: Skill): Asked {
  const fixed = fixedStatus(skill, survey.host);
  let thorough: Inspection | undefined;
  let light: Inspection | undefined;
  const questions = skill.needs.map((need) => {
    const isMention = need.origin === 'inferred' && !need.required;
    const at =
      fixed || isMention
        ? (light ??= inspect(survey, skill, false))
        : (thorough ??= inspect(survey, skill, true));
    return { need, answer: askAbout(at, need) };
  });
  return { skill, fixed, questions };
}

/** Waits once for each answer, not once for each of the thousands of needs that share them. */
async function settleAnswers(asked: readonly Asked[]): Promise<ResultOf> {
  const pending = new Set<Promise<VersionAnswer>>();
  for (const { questions } of asked)
    for (const { answer } of questions) if (answer instanceof Promise) pending.add(answer);
  const settled = await Promise.allSettled(pending);
  const results = new Map<Answer, Result | undefined>(
    [...pending].map((answer, index) => [answer, settled[index]]),
  );
  return (answer) => results.get(answer) ?? { status: 'fulfilled', value: answer as VersionAnswer };
}

function judgeSkill(survey: Survey, { skill, fixed, questions }: Asked, resultOf: ResultOf): Checked {
  const dependencies = questions.map(({ need, answer }) => judgeNeed(skill, need, resultOf(answer)));
  const status = fixed?.status ?? statusFrom(skill, dependencies);
  const row = {
    name: skill.name,
    description: skill.description,
    path: skill.path,
    agents: (Object.keys(skill.agents) as AgentId[]).sort(),
    status,
    usable: isUsable(status),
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
