import { basename, resolve } from 'node:path';
import { AGENT_IDS, AGENT_NAMES, type AgentId } from '../agents/agent.ts';
import { faultOf, launchOf } from '../agents/integrations/launch.ts';
import { serverVariables } from '../agents/integrations/server-environment.ts';
import { statOf } from '../files/disk.ts';
import { isLacking, type Dependency } from '../health/report.ts';
import type { Scan } from '../health/scanned.ts';
import { findExecutable } from '../host/find-executable.ts';
import { splitPath } from '../host/search-path.ts';
import { checkOne } from '../install/planning/add-fixes.ts';
import { SkillbarError } from '../messages/errors.ts';
import { allOf, msg, type Text } from '../messages/message.ts';
import { commandParts } from '../observe/command-parts.ts';
import { needOf } from '../observe/observed-needs.ts';
import { suspectsOf, type Command } from '../observe/suspects.ts';
import { symptomsIn } from '../process/failure-forms.ts';
import type { Launch } from '../process/job.ts';
import { StartError } from '../process/start.ts';
import type { Subject } from '../skills/skill.ts';
import { abbreviateHome } from '../files/home-path.ts';
import { fullName } from '../text/full-name.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import type { Outcome } from './handshake.ts';
import { shownCommand, withoutSecrets } from './secrets.ts';

/** As long as Claude Code waits. */
export const TEST_SECONDS = 30;
const LAST_LINES = 20;
const MAX_LINE = 400;
const NPX_CACHE = /(?:[A-Z]:)?[\\/][^\s'"]*[\\/]_npx[\\/][\da-f]+(?=[\\/])/;

/** How one agent starts a server, as it may be shown. */
export interface ServerStart {
  agent: AgentId;
  agentName: string;
  /** After the variables that its own settings set, and with whatever may be a token left out. */
  command: string;
  cwd: string;
}

export interface ServerTest extends Pick<ServerStart, 'agent' | 'command'> {
  ok: boolean;
  tools?: number;
  /** What happened, where it did not answer. */
  reason?: Text;
  /** Its own last lines, without secrets. */
  stderr: string[];
  cause?: Text;
  install?: Dependency['install'];
  installSource?: Dependency['installSource'];
  advice?: Text;
}

export interface PreparedTest {
  start: ServerStart;
  run(options: TestOptions): Promise<ServerTest>;
}

export interface TestOptions {
  seconds?: number;
  signal?: AbortSignal;
}

/** One at a time, since two copies of a server may want the same port or file. */
export async function runTests(tests: PreparedTest[], options: TestOptions): Promise<ServerTest[]> {
  const results: ServerTest[] = [];
  for (const test of tests) results.push(await test.run(options));
  return results;
}

/** One test for each agent that has the server. Nothing starts until its `run`. The scan must have had `willRun`. */
export function prepareTests(scan: Scan, subject: Subject): PreparedTest[] {
  const name = fullName(subject);
  if (subject.integration?.kind !== 'mcp-server')
    throw new SkillbarError(
      'ERR_NOT_A_SERVER',
      msg('integrations.notAServer', { name }),
      msg('integrations.seeStatus', { name: shellWord(name) }),
    );
  const all = AGENT_IDS.filter((id) => subject.agents[id] && (scan.session.agent ?? id) === id);
  const active = all.filter((id) => subject.agents[id]?.kind === 'active');
  const tests = (active.length > 0 ? active : all).flatMap((agent) => prepare(scan, subject, agent) ?? []);
  if (tests.length > 0) return tests;
  throw new SkillbarError(
    'ERR_SERVER_REMOTE',
    msg('integrations.isRemote', { name }),
    msg('integrations.seeStatus', { name: shellWord(name) }),
  );
}

function prepare(scan: Scan, subject: Subject, agent: AgentId): PreparedTest | undefined {
  const { host, session } = scan;
  const started = scan.agents.startOf(agent, subject);
  if (!started) return undefined;
  const { entry } = started;
  const refuse = (why: Text): never => {
    throw new SkillbarError(
      'ERR_SERVER_UNTESTABLE',
      msg('integrations.cannotTest', { name: fullName(subject) }),
      msg('integrations.cause', { cause: why }),
    );
  };
  if (entry.type !== 'server') return refuse(entry.ignored ?? '');
  // A server of the user's starts where the agent does.
  const starter = { ...started.starter, cwd: started.starter.cwd ?? session.cwd ?? host.home };
  const launch = launchOf(entry, starter);
  const fault = entry.ignored ?? faultOf(entry, launch, agent);
  if (fault) refuse(fault);
  const { argv, cwd = starter.cwd } = launch;
  if (!argv) return undefined;
  if (launch.unknown.length > 0)
    refuse(
      msg('integrations.onlyAgentKnows', {
        agent: AGENT_NAMES[agent],
        names: allOf(launch.unknown.map((each) => oneLine(each, 60))),
      }),
    );

  const env = serverVariables(launch, entry, starter);
  const hidden = (text: string): string => withoutSecrets(text, argv, launch.env, env);
  const referenced = Object.fromEntries(
    launch.referenced.map((name) => [name, starter.environment.env[name] ?? '']),
  );
  const shown = shownCommand(argv).argv.map((word, at) =>
    at === 0 ? word : withoutValues(word, referenced),
  );
  const command = oneLine(
    shown.map((word) => (/^[^\s'"]*$/.test(word) && word ? word : shellWord(word))).join(' '),
    2000,
  );
  const variables = Object.keys(launch.env).map((name) => `${oneLine(name, 100)}=…`);
  const failed = async (reason: Text, output = ''): Promise<ServerTest> => {
    const stderr = hidden(output)
      .split('\n')
      .filter((line) => line.trim() !== '');
    return {
      agent,
      command,
      ok: false,
      reason,
      // A stack's frames would push out the error itself.
      stderr: stderr
        .filter((line) => !/^\s+at .*[:)]/.test(line))
        .slice(-LAST_LINES)
        .map((line) => line.slice(0, MAX_LINE)),
      ...(await causeOf(scan, subject, {
        agent,
        session: '',
        cwd,
        command,
        output: stderr.join('\n'),
        parts: commandParts(command, cwd, host.home),
      })),
    };
  };

  return {
    start: {
      agent,
      agentName: AGENT_NAMES[agent],
      cwd: oneLine(abbreviateHome(cwd, host.home)),
      command: [...variables, command].join(' '),
    },
    async run({ seconds: timeoutSeconds = TEST_SECONDS, signal }) {
      const [program = '', ...args] = argv;
      const file = /[\\/]/.test(program)
        ? resolve(cwd, program)
        : findExecutable(program, splitPath(env.PATH, host.os), host);
      const cannotStart = msg('integrations.cannotStart', { program: oneLine(basename(program), 100) });
      if (!file || !statOf(cwd)) return failed(cannotStart);
      const start: Launch = { argv: [file, ...args], env, cwd, timeoutSeconds };
      const { handshake } = await import('./handshake.ts');
      const outcome = await handshake(start, signal).catch((error: unknown) => {
        if (error instanceof StartError) return undefined;
        throw error;
      });
      if (!outcome) return failed(cannotStart);
      if (outcome.kind === 'answered') return { agent, command, ok: true, tools: outcome.tools, stderr: [] };
      return failed(whatHappened(outcome, timeoutSeconds, hidden), outcome.stderr);
    },
  };
}

/** A value that came from a variable is shown as that variable. */
function withoutValues(word: string, variables: Record<string, string>): string {
  return Object.entries(variables).reduce(
    (text, [name, value]) =>
      value.length > 3 && name !== 'HOME' ? text.replaceAll(value, () => `\${${name}}`) : text,
    word,
  );
}

function whatHappened(
  outcome: Exclude<Outcome, { kind: 'answered' }>,
  seconds: number,
  hidden: (text: string) => string,
): Text {
  if (outcome.kind === 'refused')
    return msg('integrations.badAnswer', { message: oneLine(hidden(outcome.message), 300) });
  const { code, stopped } = outcome.exit;
  if (stopped === 'cancelled')
    throw new SkillbarError('ERR_CANCELLED', msg('integrations.cancelled'), '', code);
  return stopped
    ? msg('integrations.timedOut', { seconds })
    : msg('integrations.ended', { code: String(code) });
}

/** What its output says was lacking, once a check has confirmed it, or else what the scan found. */
async function causeOf(
  scan: Scan,
  subject: Subject,
  ran: Command,
): Promise<Pick<ServerTest, 'cause' | 'install' | 'installSource' | 'advice'>> {
  const { agent, output: stderr } = ran;
  const folder = /Cannot find|ENOTEMPTY|ENOENT/.test(stderr) && NPX_CACHE.exec(stderr)?.[0];
  if (folder && statOf(folder))
    return {
      cause: msg('integrations.npxCache'),
      advice: msg('integrations.npxCacheNext', { folder: oneLine(folder) }),
    };
  // npx and uvx keep a server's libraries where no check looks.
  const isFetched = subject.needs.some(({ name }) =>
    /(?:^|\/)(?:npx|bunx|uvx?|pipx|docker|podman)$/.test(name),
  );
  const observed = symptomsIn(stderr)
    .flatMap((symptom) => suspectsOf(symptom, ran, scan))
    .filter(({ kind }) => !isFetched || (kind !== 'node' && kind !== 'python'))
    .map((suspect) =>
      needOf({ ...suspect, agent, folder: undefined }, subject, { file: '.', line: 0, text: suspect.name }),
    );
  const checked = {
    ...subject,
    needs: [...subject.needs, ...observed],
    agents: { [agent]: { kind: 'active' } as const },
  };
  const { dependencies } = await checkOne(scan, { ...checked, loadState: { kind: 'active' } }, agent);
  const { reason, install, installSource, advice, origin } = dependencies.find(isLacking) ?? {};
  // Where only the output chose the name, no fix but the catalog's may rest on it.
  const isSound = origin !== 'observed' || installSource === 'catalog';
  return { cause: reason, advice, ...(isSound && { install, installSource }) };
}
