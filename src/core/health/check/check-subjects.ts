import { BROUGHT_COMMANDS, type AgentId } from '../../agents/agent.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';
import type { Problem } from '../../messages/errors.ts';
import { msg, oneOf, type Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import type { LoadState, Subject } from '../../skills/skill.ts';
import { skillSettings } from '../../store/config.ts';
import { usesAbilityOf } from '../abilities/abilities.ts';
import type { AgentContext } from '../agent-context.ts';
import { agentContextFor, checkContext, inspect, type CheckContext, type Inspection } from '../inspection.ts';
import { KINDS } from '../kinds/kinds.ts';
import type { Finding, Verdict } from '../report.ts';
import type { Check, Result, Results } from '../results.ts';
import { askAbout, findingOf, type Answer } from './check-need.ts';
import { settleSkills } from './settle-skills.ts';

/** One need, put in one environment. Agents that find the same programs share it. */
interface Question {
  at: Inspection;
  need: Need;
  answer: Answer;
  finding?: Finding;
}

type Questions = (Question | undefined)[];

const SYSTEM_NAMES: Record<string, string> = {
  darwin: 'macOS',
  linux: 'Linux',
  win32: 'Windows',
  wsl: 'WSL',
};

/**
 * Each subject is checked for those of `agents` that load it, or else in Skillbar's own environment.
 * `context` may know of more subjects, from whose folders nothing is started either.
 */
export async function checkSubjects(
  subjects: readonly Subject[],
  context: ScanContext | CheckContext,
  agents: readonly AgentId[] = [],
): Promise<Results> {
  const shared = 'once' in context ? context : checkContext(context, subjects);
  const asked = new Map<Check, Questions>();
  const results = subjects.map((subject): Result => ({
    subject,
    muted: skillSettings(shared.config, subject).muted === true,
    checks: checksOf(shared, subject, agents, asked),
  }));

  // It waits once for each answer, not once for each of the thousands of needs that share them.
  const pending = new Set<Promise<Finding>>();
  for (const questions of asked.values())
    for (const question of questions) if (question?.answer instanceof Promise) pending.add(question.answer);
  const settled = await Promise.allSettled(pending);
  const answers = new Map<Answer, (typeof settled)[number] | undefined>(
    [...pending].map((answer, index) => [answer, settled[index]]),
  );
  for (const [check, questions] of asked) {
    check.findings = questions.map((question) => {
      if (!question) return undefined;
      const { at, need, answer } = question;
      return (question.finding ??= findingOf(
        at,
        need,
        answers.get(answer) ?? { status: 'fulfilled', value: answer as Finding },
      ));
    });
  }
  await settleSkills(results);

  const { os, arch, container, pathSource, shell, shellFailure, offline } = shared.host;
  return {
    checkedAt: new Date().toISOString(),
    host: { os, arch, container, pathSource, shell, shellFailure, offline },
    problems: [...shellProblems(shared.host), ...shared.problems],
    subjects: results,
  };
}

/** Those with findings come first, and are added to `asked` with their questions. */
function checksOf(
  shared: CheckContext,
  subject: Subject,
  agents: readonly AgentId[],
  asked: Map<Check, Questions>,
): Result['checks'] {
  const loading: Check[] = [];
  const others: Check[] = [];
  const byScope = new Map<string | undefined, Questions>();
  for (const agent of agents) {
    const loadState = subject.agents[agent];
    if (!loadState) continue;
    const fixed = fixedStatus(subject, shared.host, loadState);
    const check: Check = {
      agent,
      fixed,
      findings: [],
      warnings: fixed ? undefined : warningsFor(shared, agent, subject),
    };
    (fixed ? others : loading).push(check);
    if (fixed || subject.needs.length === 0) continue;
    const context = agentContextFor(shared, agent, subject);
    const questions = questionsOf(shared, subject, check, context, byScope.get(context?.scope));
    byScope.set(context?.scope, questions);
    asked.set(check, questions);
  }
  const [first, ...rest] = loading;
  if (first) return [first, ...rest, ...others];

  // A skill that one agent would load but for a setting is `disabled` or `shadowed`, whatever the others refuse.
  // No agent loads a skill that is not a folder, but `invoke` runs it.
  const nearest =
    subject.format === 'folder' || subject.integration
      ? (others.find(({ fixed }) => fixed?.status !== 'invalid') ?? others[0])
      : undefined;
  const own: Check = {
    fixed: nearest?.fixed ?? fixedStatus(subject, shared.host, subject.loadState),
    findings: [],
  };
  asked.set(own, questionsOf(shared, subject, own));
  return [own, ...others];
}

/** `alike` are those of an agent that finds the same programs. */
function questionsOf(
  shared: CheckContext,
  subject: Subject,
  { fixed }: Check,
  agent?: AgentContext,
  alike?: Questions,
): Questions {
  const inspections: Inspection[] = [];
  return subject.needs.map((need, index) => {
    if (agent && need.agents?.includes(agent.id) === false) return undefined;
    if (alike?.[index] && !isPersonal(subject, need)) return alike[index];
    const thorough = !fixed && (need.required || need.origin === 'declared');
    const at = (inspections[Number(thorough)] ??= inspect(shared, subject, thorough, agent));
    return { at, need, answer: askAbout(at, need) };
  });
}

/** The status that no finding can change, if the subject has one. */
function fixedStatus(subject: Subject, host: Host, loadState: LoadState): Verdict | undefined {
  const { os, arch } = subject;
  if (subject.readable === 'no') {
    const fault = subject.problems.find(({ severity }) => severity === 'error') ?? subject.problems[0];
    return { status: 'invalid', reason: fault?.message ?? msg('health.unreadable') };
  }
  if (loadState.kind === 'refused') return { status: 'invalid', reason: loadState.reason };
  if (loadState.kind === 'disabled') return { status: 'disabled', reason: loadState.reason };
  if (loadState.kind === 'shadowed') {
    const { winner } = loadState;
    return { status: 'shadowed', reason: msg('health.nameTaken', { winner }), shadowedBy: winner };
  }
  if (os.length > 0 && !os.includes(host.os) && !(host.wsl && os.includes('wsl'))) {
    const systems = oneOf(os.map((name) => SYSTEM_NAMES[name] ?? name));
    return { status: 'unsupported', reason: msg('health.otherSystem', { systems }) };
  }
  if (arch.length > 0 && !arch.includes(host.arch)) {
    const reason = msg('health.otherArchitecture', { wanted: oneOf(arch), arch: host.arch });
    return { status: 'unsupported', reason };
  }
  return undefined;
}

function warningsFor(shared: CheckContext, agent: AgentId, subject: Subject): Text[] | undefined {
  const barred = shared.agents?.environmentOf(agent, subject).noNetwork;
  return barred && needsNetwork(shared, subject) ? [msg('health.needsNetwork', { barred })] : undefined;
}

function needsNetwork({ catalog }: CheckContext, { permissions, needs }: Subject): boolean {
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

/** It depends on the agent's variables or settings. */
function isPersonal(subject: Subject, need: Need): boolean {
  return (
    KINDS[need.kind].isPersonal ??
    ((need.kind === 'command' && (Boolean(need.verification) || BROUGHT_COMMANDS.has(need.name))) ||
      usesAbilityOf(subject, need))
  );
}

function shellProblems({ shellFailure, pathSource }: Host): Problem[] {
  if (!shellFailure) return [];
  const source = pathSource === 'last-good' ? 'lastGood' : 'process';
  const message = msg('health.shellFailed', { failure: shellFailure, source });
  return [{ code: 'WARN_LOGIN_SHELL', severity: 'warning', message }];
}
