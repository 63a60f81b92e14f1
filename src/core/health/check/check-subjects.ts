import { BROUGHT_COMMANDS, type AgentId } from '../../agents/agent.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';
import { causeOf, type Problem } from '../../messages/errors.ts';
import { msg, oneOf, type Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import type { LoadState, Subject } from '../../skills/skill.ts';
import { skillSettings } from '../../store/config.ts';
import { usesAbilityOf, withAbilities } from '../abilities/abilities.ts';
import {
  agentContextFor,
  cannotVerify,
  checkContext,
  inspect,
  withWarning,
  type CheckContext,
  type Inspection,
} from '../inspection.ts';
import { KINDS } from '../kinds/kinds.ts';
import type { Finding, Verdict } from '../report.ts';
import type { Check, Result, Results } from '../results.ts';
import { settleSkills } from './settle-skills.ts';
import type { VersionAnswer } from '../programs/ask-version.ts';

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
  isWanted: (subject: Subject) => boolean = () => true,
): Promise<Results> {
  const shared = 'once' in context ? context : checkContext(context, subjects);
  const pending: Promise<unknown>[] = [];
  const results = subjects.map((subject): Result => ({
    subject,
    muted: skillSettings(shared.config, subject).muted === true,
    checks: isWanted(subject) ? checksOf(shared, subject, agents, pending) : [{ findings: [] }],
  }));
  await Promise.all(pending);
  await settleSkills(results);

  const { os, arch, container, pathSource, shell, shellFailure, offline } = shared.host;
  return {
    checkedAt: new Date().toISOString(),
    host: { os, arch, container, pathSource, shell, shellFailure, offline },
    problems: [...shellProblems(shared.host), ...shared.problems],
    subjects: results,
  };
}

/** Those with findings come first. They have them once all that is added to `pending` has ended. */
function checksOf(
  shared: CheckContext,
  subject: Subject,
  agents: readonly AgentId[],
  pending: Promise<unknown>[],
): Result['checks'] {
  // Agents that find the same programs share a finding.
  const byScope = new Map<string | undefined, (Promise<Finding> | undefined)[]>();
  const started = (check: Check): Check => {
    const { agent, fixed } = check;
    const context = agent && agentContextFor(shared, agent, subject);
    const alike = byScope.get(context?.scope);
    const inspections: Inspection[] = [];
    const findings = subject.needs.map((need, index) => {
      if (agent && need.agents?.includes(agent) === false) return undefined;
      if (alike?.[index] && !isPersonal(subject, need)) return alike[index];
      const thorough = !fixed && (need.required || need.origin === 'declared');
      return checkNeed((inspections[Number(thorough)] ??= inspect(shared, subject, thorough, context)), need);
    });
    byScope.set(context?.scope, findings);
    pending.push(
      Promise.all(findings.map((each) => Promise.resolve(each))).then((all) => (check.findings = all)),
    );
    return check;
  };

  const checks = agents.flatMap((agent): Check | [] => {
    const loadState = subject.agents[agent];
    const fixed = loadState && fixedStatus(subject, shared.host, loadState);
    if (!loadState || fixed) return fixed ? { agent, fixed, findings: [] } : [];
    return started({ agent, findings: [], warnings: warningsFor(shared, agent, subject) });
  });
  const others = checks.filter(({ fixed }) => fixed);
  const [first, ...rest] = checks.filter(({ fixed }) => !fixed);
  if (first) return [first, ...rest, ...others];

  // A skill that one agent would load but for a setting is `disabled` or `shadowed`, whatever the others refuse.
  // No agent loads a skill that is not a folder, but `invoke` runs it.
  const nearest = others.find(({ fixed }) => fixed?.status !== 'invalid') ?? others[0];
  const ofAgent = subject.format === 'folder' || subject.integration ? nearest?.fixed : undefined;
  const fixed = ofAgent ?? fixedStatus(subject, shared.host, subject.loadState);
  return [started({ fixed, findings: [] }), ...others];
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

/** What is found of one need for this subject and agent. One check that fails does not cost the whole report. */
async function checkNeed(at: Inspection, need: Need): Promise<Finding> {
  const kind = KINDS[need.kind];
  const { gate, unseen } = at.agent?.environment ?? {};
  let finding: VersionAnswer;
  try {
    finding = await kind.check(at, need);
    if (usesAbilityOf(at.subject, need)) finding = await withAbilities(at, need, finding);
  } catch (error) {
    finding = cannotVerify(need.name, causeOf(error));
  }
  if (finding.refusal) finding = { ...finding, refusal: undefined };

  const hidden = gate && need.gate && !at.subject.always && kind.gate?.(at, need, gate, finding);
  // What this machine has says nothing of the place where the agent's commands run.
  if (!hidden && unseen && (kind.is === 'tool' || kind.is === 'library'))
    return { ...cannotVerify(need.name, unseen), required: need.required && !need.quiet };
  if (hidden && (finding.state === 'ok' || finding.state === 'unknown' || finding.ability)) finding = hidden;

  if (!at.subject.always || !need.required || finding.state === 'ok' || !kind.waivedByAlways) return finding;
  return { ...withWarning(finding, msg('health.waived', { name: need.name })), required: false };
}
