import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { textsAt } from '../files/data.ts';
import { attempt, isInside, jsonOf, statOf, textOf } from '../files/disk.ts';
import { swapFile } from '../files/swap-file.ts';
import type { Host } from '../host/host.ts';
import { joinPath, splitPath } from '../host/search-path.ts';
import type { ScanContext, Session } from '../host/session.ts';
import { withVariableNames } from '../host/variables.ts';
import { msg } from '../messages/message.ts';
import { shellWord } from '../text/shell-words.ts';
import { AGENTS, type AgentId } from './agent.ts';
import type { Environment } from './model/environment.ts';

// Some agents give their commands just what they were started with. From an editor or a desktop, that is less than the
// login shell has, and only their hooks can see it.

/** The machine as such an agent was started, and what that adds to its `Environment`. */
export interface Start extends Pick<Environment, 'label' | 'started'> {
  host: Host;
}

// Any shell sets these, so a session that lacks them has missed nothing of the user's.
const SHELLS_OWN = /^(?:_|PS\d|SHLVL|(?:OLD)?PWD|LOGNAME|USER|TERM|LS_COLORS|HIST\w+|SKILLBAR_\w+)$/;

/** In the agent's own hook, that session's. Elsewhere, the last one's, if it lacked something of the login shell's. */
export function startOf({ session, host }: ScanContext, agent: AgentId): Start | undefined {
  const { name, hook } = AGENTS[agent];
  if (!hook?.sharesEnvironment) return undefined;
  const links = linkFolder(session, agent);
  const startWith = (
    folders: string[],
    rest: Pick<Host, 'env' | 'namedOnly'>,
    label: Start['label'],
  ): Start => {
    const all = [...new Set(links && statOf(links) ? [...folders, links] : folders)];
    // Agents with the very same array share their checks.
    const path = all.join() === host.path.join() ? host.path : all;
    const env = { ...rest.env, PATH: joinPath(path, host.os) };
    return { host: { ...host, ...rest, env, path }, label, started: { links } };
  };
  if (session.caller === 'hook' && session.agent === agent) {
    const env = withVariableNames(session.env, host.os);
    return startWith(splitPath(env.PATH, host.os), { env, namedOnly: {} }, name);
  }

  const record = jsonOf(recordFile(session, agent));
  if (textsAt(record, 'path').length === 0) return undefined;
  const had = new Set(textsAt(record, 'variables'));
  const kept = <Value>(all: Readonly<Record<string, Value>>): Record<string, Value> =>
    Object.fromEntries(Object.entries(all).filter(([variable]) => had.has(variable)));
  const label = msg('failures.asLastStarted', { agent: name });
  return startWith(textsAt(record, 'path'), { env: kept(host.env), namedOnly: kept(host.namedOnly) }, label);
}

/** For the hook at the start of a session. It keeps the PATH and the variables' names, never their values. */
export function rememberStart(
  { session, host }: Pick<ScanContext, 'session' | 'host'>,
  agent: AgentId,
): void {
  const { sharesEnvironment, envFile } = AGENTS[agent].hook ?? {};
  if (!sharesEnvironment || host.shellFailure) return;
  const env = withVariableNames(session.env, host.os);
  const own = splitPath(env.PATH, host.os);
  const hasAll =
    host.path.every((folder) => own.includes(folder) || !statOf(folder)) &&
    Object.keys({ ...host.env, ...host.namedOnly }).every((name) => name in env || SHELLS_OWN.test(name));
  // A project's own folders say nothing of the next session, and a scan must not start what lies there.
  const project = session.cwd && !isInside(host.home, session.cwd) ? session.cwd : undefined;
  const path = own.filter((folder) => !project || !isInside(folder, project));
  const text = JSON.stringify({ version: 1, path, variables: Object.keys(env).sort() });

  const file = recordFile(session, agent);
  attempt(() => {
    if (hasAll) rmSync(file, { force: true });
    else if (textOf(file) !== text) swapFile(file, [text]);
  });
  const [links, script] = [linkFolder(session, agent), envFile && env[envFile]];
  if (links && script && (!hasAll || statOf(links)))
    attempt(() => appendFileSync(script, `\nexport PATH="$PATH":${shellWord(links)}\n`));
}

function recordFile({ places }: Session, agent: AgentId): string {
  return join(places.state, 'agents', agent, 'start.json');
}

function linkFolder({ places }: Session, agent: AgentId): string | undefined {
  const canAdd = AGENTS[agent].hook?.envFile !== undefined && process.platform !== 'win32';
  return canAdd ? join(places.data, 'agents', agent, 'bin') : undefined;
}
