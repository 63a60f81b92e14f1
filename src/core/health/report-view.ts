import { isDeepStrictEqual } from 'node:util';
import { AGENT_NAMES, type AgentId } from '../agents/agent.ts';
import type { Problem } from '../messages/errors.ts';
import { idOf, msg, type MessageId } from '../messages/message.ts';
import { needKey, type Need } from '../skills/need.ts';
import type { Subject } from '../skills/skill.ts';
import {
  isBroken,
  isInUse,
  isLacking,
  isUsable,
  needsAttention,
  STATUSES,
  type Dependency,
  type DependencyState,
  type Finding,
  type Report,
  type SkillReport,
  type Status,
  type Verdict,
} from './report.ts';
import { isRequired, statusOf, type Check, type Result, type Results } from './results.ts';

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

/** The public report: of every subject, or of those that one agent sees, with what it finds of each. */
export function reportOf(
  { subjects, checkedAt, host, problems, uses, ...results }: Results,
  agent = results.agent,
): Report {
  const rows = subjects
    .filter(({ subject }) => !agent || subject.agents[agent])
    .map((result) => Object.assign(rowOf(result, agent), uses?.[result.subject.path]));
  const skills = rows.filter(({ kind }) => !kind);
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0])) as Record<Status, number>;
  for (const { status } of skills) counts[status]++;
  return {
    schema: 1,
    agent,
    total: skills.length,
    usable: skills.filter(({ usable }) => usable).length,
    unavailable: counts.unavailable,
    attention: rows.filter(needsAttention).length,
    counts,
    checkedAt,
    host,
    problems,
    skills,
    integrations: rows.filter(({ kind }) => kind),
  };
}

/** One agent's view of a scan. Nothing is checked again. */
export function viewFor<Seen extends { results: Results; report: Report }>(scan: Seen, agent: AgentId): Seen {
  return scan.report.agent === agent ? scan : { ...scan, report: reportOf(scan.results, agent) };
}

/** What all agents make of a subject, or what one does. */
export function rowOf(
  result: Result,
  agent?: AgentId,
  dependencies = dependenciesOf(result, agent),
): SkillReport {
  const { subject, muted, checks } = result;
  const verdicts: Partial<Record<AgentId, Verdict>> = {};
  for (const check of checks)
    if (check.agent && (!agent || check.agent === agent))
      verdicts[check.agent] = verdictOf(subject, check, check.agent);
  const verdict = (agent && verdicts[agent]) ?? worstVerdict(result, verdicts);
  const cycle = checks.find((check) => check.cycle)?.cycle;
  return {
    kind: subject.integration?.kind,
    name: subject.name,
    plugin: subject.plugin?.name,
    project: subject.integration && subject.project,
    description: subject.description,
    path: subject.path,
    agents: (Object.keys(subject.agents) as AgentId[]).sort(),
    status: verdict.status,
    usable: isUsable(verdict.status),
    verdicts,
    example: subject.bundled || (subject.own && !isBroken(verdict)) || undefined,
    cameWith: subject.cameWith as AgentId | undefined,
    muted,
    runnable: subject.program !== undefined,
    capabilities: subject.capabilities.length > 0 ? subject.capabilities : undefined,
    reason: isInUse(verdict) ? undefined : verdict.reason,
    shadowedBy: verdict.shadowedBy,
    problems: cycle ? [...subject.problems, cycleProblem(subject, cycle)] : subject.problems,
    dependencies: dependencies.filter((each) => each !== undefined),
  };
}

function worstVerdict({ subject, checks }: Result, verdicts: SkillReport['verdicts']): Verdict {
  const loading = checks.filter(({ fixed }) => !fixed);
  const statuses = loading.map(
    (check) => ((check.agent && verdicts[check.agent]) ?? statusOf(subject, check)).status,
  );
  const status = STATUSES.find((each) => statuses.includes(each));
  return status ? { status } : (checks[0].fixed ?? { status: 'invalid' });
}

function verdictOf(subject: Subject, check: Check, agent: AgentId): Verdict {
  const { fixed, findings, warnings } = check;
  if (fixed) return fixed;
  const { status, cause: index } = statusOf(subject, check);
  if (status === 'ready') return warnings ? { status, warnings } : READY;
  const cause =
    findings[index]?.reason ??
    subject.problems.find(({ code }) => code === 'WARN_INFERENCE_FAILED')?.message ??
    msg('health.partUnreadable');
  const reason = NAMES_AGENT.has(idOf(cause))
    ? cause
    : msg('health.forAgent', { agent: AGENT_NAMES[agent], cause });
  return { status, reason, warnings };
}

/** For each need, the worst that is found of it, or what `agent` finds. Undefined for one that is not shown. */
export function dependenciesOf(
  { subject: { needs }, checks, fixes }: Result,
  agent?: AgentId,
): (Dependency | undefined)[] {
  const loading = checks[0].agent ? checks.filter(({ fixed }) => !fixed) : [checks[0]];
  const shown = loading.some((check) => agent && check.agent === agent)
    ? loading.filter((check) => check.agent === agent)
    : loading;
  const dependencies = needs.map((need, index) => {
    const worst = worstOf(loading, need, index);
    const found = shown === loading ? worst : shown[0]?.findings[index];
    if (!found) return undefined;
    const dependency = dependencyOf(need, found);
    for (const { agent: each, findings } of agent && shown === loading ? [] : shown) {
      const own = findings[index];
      if (!each || !own) continue;
      const lacks = own.state !== 'ok' && own.state !== 'unknown';
      if (lacks && (need.origin !== 'inferred' || isRequired(need, own)))
        dependency.lackedBy = [...(dependency.lackedBy ?? []), each];
      if (!isAlike(need, own, found))
        dependency.byAgent = { ...dependency.byAgent, [each]: dependencyOf(need, own) };
    }
    // A fix for the worst finding serves another agent that lacks the thing in the same way.
    const isFixed = found.state === worst?.state && found.path === worst.path;
    return isFixed ? Object.assign(dependency, fixes?.[index]) : dependency;
  });
  if (!needs.some(({ quiet }) => quiet)) return dependencies;

  // What is taken for granted is shown only when it fails, and nothing else says so.
  const told = new Set(
    dependencies.flatMap((each, index) =>
      each && !needs[index]?.quiet && isLacking(each) ? needKey(each) : [],
    ),
  );
  return dependencies.map((each, index) =>
    !needs[index]?.quiet || (each && isLacking(each) && !told.has(needKey(each))) ? each : undefined,
  );
}

function worstOf(checks: readonly Check[], need: Need, index: number): Finding | undefined {
  const rank = (finding: Finding): number =>
    BEST_FIRST.indexOf(finding.state) * 2 + Number(isRequired(need, finding));
  let worst: Finding | undefined;
  for (const { findings } of checks) {
    const found = findings[index];
    if (found && found !== worst && (!worst || rank(found) > rank(worst))) worst = found;
  }
  return worst;
}

function isAlike(need: Need, a: Finding, b: Finding): boolean {
  return (
    a === b ||
    (a.state === b.state &&
      isRequired(need, a) === isRequired(need, b) &&
      a.path === b.path &&
      a.version === b.version &&
      isDeepStrictEqual([a.reason, a.warnings], [b.reason, b.warnings]))
  );
}

function dependencyOf(
  need: Need,
  finding: Finding,
): { -readonly [Key in keyof Dependency]: Dependency[Key] } {
  const { kind, name, origin, wanted, evidence } = need;
  // A name from a bare list is reported as what it turned out to be.
  const sorted = kind === 'package' && !need.manager && finding.checkedAs?.name === name;
  return {
    kind: (sorted && finding.checkedAs?.kind) || kind,
    name,
    anyOf: kind === 'any-command' ? need.anyOf : undefined,
    manager: kind === 'package' ? need.manager : undefined,
    required: isRequired(need, finding),
    origin,
    wanted,
    ...finding,
    evidence: finding.evidence ?? evidence,
  };
}

function cycleProblem({ path }: Subject, cycle: string): Problem {
  return {
    code: 'ERR_DEP_CYCLE',
    severity: 'error',
    message: msg('health.cycleProblem', { cycle }),
    file: path,
  };
}
