import { isDeepStrictEqual } from 'node:util';
import { AGENT_NAMES, type AgentId } from '../../agents/agent.ts';
import type { Problem } from '../../messages/errors.ts';
import { idOf, msg, type MessageId } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { skillSettings } from '../../store/config.ts';
import type { Survey } from '../inspection.ts';
import {
  isLacking,
  isUsable,
  STATUSES,
  type Dependency,
  type DependencyState,
  type SkillReport,
  type Verdict,
} from '../report.ts';
import type { Case } from './case.ts';
import { causeIn, statusOf } from './status.ts';

const BEST_FIRST: DependencyState[] = ['ok', 'unknown', 'off-path', 'broken', 'wrong-version', 'missing'];
const NAMES_AGENT = new Set<string | undefined>([
  'health.offAgentPath',
  'health.hiddenByAgent',
  'health.hiddenForVariable',
  'health.notExported',
  'health.otherPythonHas',
  'health.otherNodePath',
  'health.mcpAbsent',
  'health.mcpElsewhere',
  'health.skillUnseen',
] satisfies MessageId[]);
const READY: Verdict = { status: 'ready' };

/** Joins what each agent makes of one skill. The first case stands for those that have not been checked. */
export function rowOf(survey: Survey, cases: readonly [Case, ...Case[]]): SkillReport {
  const [{ skill, fixed, dependencies }] = cases;
  const loading = cases.filter((each) => !each.fixed);
  const verdicts: Partial<Record<AgentId, Verdict>> = {};
  for (const each of cases)
    if (each.agent) verdicts[each.agent] = each.fixed ?? verdictOf(survey, each, each.agent);
  const statuses = loading.map((each) => (each.agent && verdicts[each.agent]?.status) ?? statusOf(each));
  const status = STATUSES.find((each) => statuses.includes(each)) ?? fixed?.status ?? 'invalid';
  const cycle = cases.find((each) => each.cycle)?.cycle;
  return {
    name: skill.name,
    plugin: skill.plugin?.name,
    description: skill.description,
    path: skill.path,
    agents: (Object.keys(skill.agents) as AgentId[]).sort(),
    status,
    usable: isUsable(status),
    verdicts,
    example: skill.bundled || undefined,
    cameWith: skill.cameWith as AgentId | undefined,
    muted: skillSettings(survey.config, skill).muted === true,
    runnable: skill.program !== undefined,
    capabilities: skill.capabilities.length > 0 ? skill.capabilities : undefined,
    reason: loading.length > 0 ? undefined : fixed?.reason,
    shadowedBy: loading.length > 0 ? undefined : fixed?.shadowedBy,
    problems: cycle ? [...skill.problems, cycleProblem(skill, cycle)] : skill.problems,
    dependencies: withoutQuiet(
      skill,
      loading[0]?.agent ? dependencies.map((first, index) => worstOf(loading, index, first)) : dependencies,
    ),
  };
}

function verdictOf(survey: Survey, judged: Case, agent: AgentId): Verdict {
  const status = statusOf(judged);
  const cause =
    status === 'ready' ? undefined : (causeIn(judged, status)?.reason ?? msg('health.partUnreadable'));
  const reason =
    cause &&
    (NAMES_AGENT.has(idOf(cause)) ? cause : msg('health.forAgent', { agent: AGENT_NAMES[agent], cause }));
  const barred = survey.agents?.environmentOf(agent, judged.skill).noNetwork;
  if (barred && needsNetwork(survey, judged.skill))
    return { status, reason, warnings: [msg('health.needsNetwork', { barred })] };
  return reason ? { status, reason } : READY;
}

function needsNetwork({ catalog }: Survey, { permissions, needs }: Skill): boolean {
  return (
    permissions.network ||
    needs.some((need) => {
      if (!need.required) return false;
      if (need.kind === 'env') return catalog.keyPage(need.name) !== undefined;
      if (need.kind === 'command' && need.verification?.network) return true;
      if (need.kind === 'python' || need.kind === 'node') return WEB_CLIENTS.has(need.name.toLowerCase());
      return catalog.byCommand(need.name)?.permissions?.network === true;
    })
  );
}

const WEB_CLIENTS = new Set(
  'aiohttp anthropic axios boto3 google-genai got httpx node-fetch openai requests undici'.split(' '),
);

function worstOf(cases: readonly Case[], index: number, first: Dependency): Dependency {
  const rank = ({ state, required }: Dependency): number => BEST_FIRST.indexOf(state) * 2 + Number(required);
  let worst = first;
  for (const { dependencies } of cases) {
    const found = dependencies[index] ?? first;
    if (found !== worst && rank(found) > rank(worst)) worst = found;
  }
  let lackedBy: AgentId[] | undefined;
  let byAgent: Partial<Record<AgentId, Dependency>> | undefined;
  for (const { agent, dependencies } of cases) {
    const found = dependencies[index] ?? first;
    if (!agent) continue;
    const isMention = found.origin === 'inferred' && !found.required;
    if (!isMention && found.state !== 'ok' && found.state !== 'unknown') (lackedBy ??= []).push(agent);
    if (found !== worst && !isAlike(found, worst)) (byAgent ??= {})[agent] = found;
  }
  return lackedBy || byAgent ? { ...worst, lackedBy, byAgent } : worst;
}

function isAlike(a: Dependency, b: Dependency): boolean {
  if (a.state !== b.state || a.required !== b.required || a.path !== b.path || a.version !== b.version)
    return false;
  return (
    (a.reason === b.reason && a.warnings === b.warnings) ||
    isDeepStrictEqual([a.reason, a.warnings], [b.reason, b.warnings])
  );
}

/** What is taken for granted is shown only when it fails, and nothing else says so. */
function withoutQuiet({ needs }: Skill, dependencies: Dependency[]): Dependency[] {
  if (!needs.some(({ quiet }) => quiet)) return dependencies;
  const told = new Set(
    dependencies.filter((each, index) => !needs[index]?.quiet && isLacking(each)).map(needKey),
  );
  return dependencies.filter(
    (each, index) => !needs[index]?.quiet || (isLacking(each) && !told.has(needKey(each))),
  );
}

function cycleProblem({ path }: Skill, cycle: string): Problem {
  return {
    code: 'ERR_DEP_CYCLE',
    severity: 'error',
    message: msg('health.cycleProblem', { cycle }),
    file: path,
  };
}
