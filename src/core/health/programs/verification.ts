import { join } from 'node:path';
import { gitBash } from '../../host/git-bash.ts';
import { msg } from '../../messages/message.ts';
import { causeOf, SkillbarError } from '../../messages/errors.ts';
import { findExecutable } from '../../host/find-executable.ts';

import { joinPath } from '../../host/search-path.ts';
import { windowsPowerShell } from '../../host/shells.ts';
import { shortHash } from '../../text/short-hash.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import type { ProbeResult } from '../../process/probe.ts';
import type { Need } from '../../skills/need.ts';
import { answerTo, fileIdentity } from '../../files/witness.ts';
import { shellWord } from '../../text/shell-words.ts';
import { readApprovals, trustUnder, type Approvals } from '../../skills/trust/trust.ts';
import { withValues } from './ask.ts';
import { checkCommand } from './find-command.ts';
import { versionArguments } from './check-executable.ts';
import { keyHolders } from '../agents-of-skill.ts';
import { variablesFor, type AgentContext } from '../agent-context.ts';
import { belongsToSkill, cannotVerify, agentContextFor, unknown, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { pythonOf } from './python-sites.ts';
import { parseVersion } from './parse-version.ts';
import { withinBound } from '../versions.ts';

type Verification = NonNullable<Extract<Need, { kind: 'command' }>['verification']>;

// A verification may well ask a server whether the user is logged in.
const TIMEOUT_SECONDS = 10;
const NO_NETWORK =
  /(not|n't|unable to|failed to) (resolve|connect|reach)|no such host|name resolution|name or service not known|nodename nor servname|getaddrinfo|unreachable|no route to host|network is down|error connecting|connection (refused|reset|error)|timed out|i\/o timeout|dial tcp|fetch failed|\bE(NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH|TIMEDOUT|CONNREFUSED|CONNRESET)\b/i;
// The only words of a verification's output that are ever shown, since none of them can be a secret.
const CAUSES =
  /not (logged|signed) ?in|not (authenticated|authorized|configured|running|initialized)|(login|authentication) (required|failed)|please (log|sign) ?in|unauthori[sz]ed|unauthenticated|forbidden|(invalid|bad|missing|no) (api key|token|credentials)|expired|(permission|access) denied|command not found|no such file|unknown (command|option|flag)|rate limit/i;

/** A command with the skill's own check of it, which runs only once the skill is trusted. */
export async function checkVerified(
  at: Inspection,
  need: Need,
  verification: Verification,
): Promise<Finding> {
  const { name, wanted } = need;
  const text = verification.command.trim();
  const wish = { name, wanted, asksVersion: wanted !== undefined || text === `${name} --version` };
  const args = versionArguments(at, wish);
  const isProbe = args && [`${name} --version`, [name, ...args].join(' ')].includes(text);
  const isCutOff = verification.network && at.host.offline;
  const { refusal, ...tool } = await (isProbe && isCutOff
    ? checkCommand({ ...at, thorough: false }, { name })
    : checkCommand(at, wish));
  const base = { ...tool, verification: text };
  if (tool.state !== 'ok' && (tool.state !== 'unknown' || !tool.path)) return base;
  if (isCutOff) return { ...base, ...unknown(msg('health.offline', { name })) };

  if (isProbe && !(tool.path && belongsToSkill(at, tool.path))) {
    if (!refusal) return base;
    if (verification.network && typeof refusal === 'string' && NO_NETWORK.test(refusal))
      return { ...base, ...unreachable(name) };
    return { ...base, state: 'broken', reason: msg('health.failsProbe', { name, complaint: refusal }) };
  }
  if (!at.thorough) return { ...base, ...cannotVerify(name, msg('health.notInUse')) };

  const approval = (await approvalsOrNone(at))[at.subject.path];
  const trust = await at.once(`trust ${at.subject.path}`, () => trustUnder(approval, at.subject));
  if (trust !== 'trusted') {
    const why = msg(trust === 'changed' ? 'health.changedSinceTrust' : 'health.ownCommand');
    const reason = msg('health.needsTrust', { name, why, skill: shellWord(at.subject.name) });
    return { ...base, ...unknown(reason), awaitingTrust: true };
  }
  const stamp = `${approval?.trustedAt} ${fileIdentity(tool.path ?? '')}`;
  const outcome = await verify(at, name, { ...verification, command: text }, stamp);
  return withinBound(
    { ...base, reason: undefined, ...outcome, version: tool.version ?? outcome.version },
    name,
    wanted,
  );
}

function verify(at: Inspection, name: string, verification: Verification, stamp: string): Promise<Finding> {
  const { session, subject, host, agent } = at;
  const text = verification.command;
  // Skillbar's own runs get the keys of the skill's agents.
  const holders = agent
    ? [agent]
    : keyHolders(subject).flatMap((id) => agentContextFor(at, id, subject) ?? []);
  const names = [host, ...holders.map((each) => each.host)].flatMap(({ env, namedOnly }) =>
    Object.keys({ ...env, ...namedOnly }),
  );
  const key = [subject.path, name, text, at.scope, shortHash([...new Set(names)].sort().join())].join('\0');
  const cache = session.caches.open<Finding>('verifications');
  const fullStamp = `${stamp} ${fileIdentity(session.places.configFile)}`;
  const outcomeOf = async (): Promise<Finding> => {
    const stored = cache.get(key, fullStamp, at.config.cacheTtl);
    if (stored) return stored;
    const outcome = await run(at, name, verification, holders);
    cache.set(key, fullStamp, outcome);
    return outcome;
  };
  return at.once(`verify ${key}`, () => answerTo(outcomeOf));
}

// Its output may hold a token, so nothing of it is kept but a version or a stock phrase.
async function run(
  at: Inspection,
  name: string,
  { command: text, network }: Verification,
  holders: AgentContext[],
): Promise<Finding> {
  const { session, subject, host, agent } = at;
  const context = await withValues(at);
  const toolbox = agent
    ? { env: {}, path: agent.host.path.filter((folder) => !agent.foreign.includes(folder)) }
    : toolboxFor(context, subject);
  const venv = pythonOf(at)?.venv;
  const path = [...(venv ? [venv.bin] : []), join(subject.dir, 'node_modules/.bin'), ...toolbox.path];
  const bash = gitBash(host)?.bash;
  const [shell, ...flags] =
    host.os === 'win32' && !bash
      ? [windowsPowerShell(host.env) ?? 'powershell.exe', '-NoProfile', '-NonInteractive', '-Command']
      : [bash ?? findExecutable('bash', ['/bin', '/usr/bin'], host) ?? '/bin/sh', '-c'];
  const { probe } = await import('../../process/probe.ts');
  const { code, stdout, stderr, timedOut } = await probe({
    argv: [shell, ...flags, text],
    cwd: subject.dir,
    env: {
      ...Object.fromEntries(holders.flatMap((each) => Object.entries(variablesFor(each, context.host)))),
      ...toolbox.env,
      PATH: joinPath(path, host.os),
      PYTHONPYCACHEPREFIX: join(session.places.cache, 'pycache'),
    },
    timeoutSeconds: TIMEOUT_SECONDS,
  });

  const output = `${stdout}\n${stderr}`;
  if (timedOut) return cannotVerify(name, msg('health.verificationStopped'));
  if (code === 0)
    return { state: 'ok', version: /version|\s-v\b/i.test(text) ? parseVersion(output) : undefined };
  return network && NO_NETWORK.test(output) ? unreachable(name) : failure(at, name, code, output);
}

function unreachable(name: string): Finding {
  return cannotVerify(name, msg('health.unreachable'));
}

// The command is the skill's own text, and a reason and its advice reach agents.
function failure({ subject }: Inspection, name: string, code: ProbeResult['code'], output: string): Finding {
  const cause = (CAUSES.exec(output) ?? NO_NETWORK.exec(output))?.[0].toLowerCase();
  const failed = { name, code: String(code) };
  return {
    state: 'broken',
    reason: cause
      ? msg('health.failsVerificationSaying', { ...failed, cause })
      : msg('health.failsVerification', failed),
    advice: msg('health.verifyByHand', { skill: shellWord(subject.name) }),
  };
}

// Damaged approvals trust nothing, and do not stop the report.
function approvalsOrNone({ once, session, problems }: Inspection): Promise<Approvals> {
  return once('approvals', () =>
    readApprovals(session.places).catch((error: unknown) => {
      const [code, next] =
        error instanceof SkillbarError ? [error.code, error.texts.next] : ['ERR_STATE_DAMAGED', ''];
      problems.push({
        code,
        severity: 'warning',
        message: msg('health.noneTrusted', { cause: causeOf(error), next }),
      });
      return {};
    }),
  );
}
