import type { AgentId } from '../../agents/agent.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';
import type { Problem } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { usesAbilityOf } from '../abilities/abilities.ts';
import { inspect, judgeFor, startSurvey, type Inspection, type Survey } from '../inspection.ts';
import type { Judge } from '../judge.ts';
import { KINDS } from '../kinds/kinds.ts';
import { totalsOf, type Dependency, type Finding, type Report, type SkillReport } from '../report.ts';
import type { Scan } from '../scanned.ts';
import type { Case } from './case.ts';
import { askAbout, judgeNeed, type Answer } from './check-need.ts';
import { rowOf } from './row.ts';
import { settleSkills } from './settle-skills.ts';
import { fixedStatus } from './status.ts';

/** Each skill is checked for those of `agents` that see it. One that none sees is checked in Skillbar's environment. */
export async function checkSkills(
  skills: readonly Skill[],
  context: ScanContext,
  agents: readonly AgentId[] = [],
): Promise<Report> {
  const survey = startSurvey(context, skills);
  const rows = await rowsOf(survey, skills, agents);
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

/** A skill's row in Skillbar's own environment, which is where its runs take place. */
export async function ownRow(scan: Scan, skill: Skill): Promise<SkillReport> {
  const others = skill.needs.some(({ kind }) => kind === 'skill')
    ? scan.skills.filter(({ path }) => path !== skill.path)
    : [];
  const [row] = await rowsOf(startSurvey(scan, scan.skills), [skill, ...others], []);
  return row as SkillReport;
}

/** One need, put in one environment. */
interface Question {
  at: Inspection;
  need: Need;
  answer: Answer;
  dependency?: Dependency;
}

async function rowsOf(
  survey: Survey,
  skills: readonly Skill[],
  agents: readonly AgentId[],
): Promise<SkillReport[]> {
  const asked: [Case, Question[]][] = [];
  const cases = skills.map((skill) => casesOf(survey, skill, agents, asked));

  // It waits once for each answer, not once for each of the thousands of needs that share them.
  const pending = new Set<Promise<Finding>>();
  for (const [, questions] of asked)
    for (const { answer } of questions) if (answer instanceof Promise) pending.add(answer);
  const settled = await Promise.allSettled(pending);
  const results = new Map<Answer, (typeof settled)[number] | undefined>(
    [...pending].map((answer, index) => [answer, settled[index]]),
  );
  for (const [judged, questions] of asked) {
    judged.dependencies = questions.map((question) => {
      const { at, need, answer } = question;
      return (question.dependency ??= judgeNeed(
        at,
        need,
        results.get(answer) ?? { status: 'fulfilled', value: answer as Finding },
      ));
    });
  }
  await settleSkills(cases);
  return cases.map((each) => rowOf(survey, each));
}

/** Those in which the skill is checked come first, and are added to `asked` with their questions. */
function casesOf(
  survey: Survey,
  skill: Skill,
  agents: readonly AgentId[],
  asked: [Case, Question[]][],
): [Case, ...Case[]] {
  const loading: Case[] = [];
  const others: Case[] = [];
  const byScope = new Map<string | undefined, Question[]>();
  for (const agent of agents) {
    const standing = skill.agents[agent];
    if (!standing) continue;
    const judged: Case = { skill, agent, fixed: fixedStatus(skill, survey.host, standing), dependencies: [] };
    (judged.fixed ? others : loading).push(judged);
    if (judged.fixed || skill.needs.length === 0) continue;
    const judge = judgeFor(survey, agent, skill);
    const questions = questionsOf(survey, judged, judge, byScope.get(judge?.scope));
    byScope.set(judge?.scope, questions);
    asked.push([judged, questions]);
  }
  const [first, ...rest] = loading;
  if (first) return [first, ...rest, ...others];

  // A skill that one agent would load but for a setting is `disabled` or `shadowed`, whatever the others refuse.
  // No agent loads a skill that is not a folder, but `invoke` runs it.
  const nearest =
    skill.format === 'folder'
      ? (others.find(({ fixed }) => fixed?.status !== 'invalid') ?? others[0])
      : undefined;
  const own: Case = {
    skill,
    fixed: nearest?.fixed ?? fixedStatus(skill, survey.host, skill.standing),
    dependencies: [],
  };
  asked.push([own, questionsOf(survey, own)]);
  return [own, ...others];
}

/** `shared` are those of an agent that finds the same programs. */
function questionsOf(survey: Survey, { skill, fixed }: Case, judge?: Judge, shared?: Question[]): Question[] {
  const inspections: Inspection[] = [];
  return skill.needs.map((need, index) => {
    if (shared?.[index] && !isPersonal(skill, need)) return shared[index];
    const thorough = !fixed && (need.required || need.origin === 'declared');
    const at = (inspections[Number(thorough)] ??= inspect(survey, skill, thorough, judge));
    return { at, need, answer: askAbout(at, need) };
  });
}

/** It depends on the agent's variables or settings. */
function isPersonal(skill: Skill, need: Need): boolean {
  return (
    KINDS[need.kind].isPersonal ??
    ((need.kind === 'command' && Boolean(need.verification)) || usesAbilityOf(skill, need))
  );
}

function shellProblems({ shellFailure, pathSource }: Host): Problem[] {
  if (!shellFailure) return [];
  const source = pathSource === 'last-good' ? 'lastGood' : 'process';
  const message = msg('health.shellFailed', { failure: shellFailure, source });
  return [{ code: 'WARN_LOGIN_SHELL', severity: 'warning', message }];
}
