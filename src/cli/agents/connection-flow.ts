import type { Command } from 'commander';
import { AGENT_NAMES, type AgentId } from '../../core/agents/agent.ts';
import {
  agentStatuses,
  applyConnection,
  planConnection,
  type AgentStatus,
  type Connection,
  type FileChange,
} from '../../core/context/connect/connect.ts';
import { abbreviateHome } from '../../core/text/abbreviate-home.ts';
import { scan, type Scan } from '../../core/scan.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { confirm } from '../terminal/ask.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, print, printAside, printJson } from '../terminal/output.ts';

export interface ConnectionOptions {
  yes?: boolean;
  dryRun?: boolean;
}

const VERBS = { create: 'Create', edit: 'Edit', delete: 'Delete' };

/** Shows the change, asks, and makes it. */
export async function changeConnection(
  command: Command,
  agent: AgentId,
  action: Connection['action'],
): Promise<void> {
  const { yes, dryRun } = command.opts<ConnectionOptions>();
  const json = wantsJson(command);
  const say = json ? printAside : print;
  const scanned = await scanOf(command);
  const change = planConnection(scanned, agent, action);
  const name = AGENT_NAMES[agent];
  const short = (path: string): string => oneLine(abbreviateHome(path, scanned.host.home));
  const hasWork = change.files.length > 0;

  if (hasWork) say(...change.files.flatMap((file) => fileLines(file, short(file.path))), '');
  const question = `${action === 'connect' ? 'Connect' : 'Disconnect'} ${name}?`;
  const goesAhead = !dryRun && (!hasWork || yes === true || (await confirm(question, '--yes')));
  const { backups } = goesAhead ? await applyConnection(scanned, change) : { backups: [] };

  if (goesAhead || !hasWork) {
    const state =
      action === 'connect'
        ? `${hasWork ? '' : 'already '}connected`
        : hasWork
          ? 'disconnected'
          : 'not connected';
    say(`${name} is ${state}.`, ...backups.map((path) => `Your file as it was: ${short(path)}`));
  } else {
    say('Nothing was changed.');
    if (!dryRun) process.exitCode = 1;
  }
  if (change.notes.length > 0 && (goesAhead || dryRun)) say(...change.notes.map((note) => oneLine(note)));
  if (json) printJson({ ...change, changed: goesAhead && hasWork, backups });
}

export async function printStatuses(command: Command): Promise<void> {
  const agents = agentStatuses(await scanOf(command));
  if (wantsJson(command)) printJson({ agents });
  else
    print(
      ...agents.flatMap(statusLines),
      '',
      'Run `skillbar connect AGENT`, or `skillbar disconnect AGENT`.',
    );
}

// An agent is connected to its own skills, whatever --dir says.
function scanOf(command: Command): Promise<Scan> {
  return scan({ ...sessionOf(command), dirs: [] });
}

function fileLines({ kind, purpose, diff }: FileChange, path: string): string[] {
  const heading = colour.bold(`${VERBS[kind]} ${path}`);
  if (purpose === 'skill') return [`${heading} (a copy of a skill that ships with Skillbar)`];
  if (purpose === 'hook' && kind === 'delete') return [heading];
  const paint = (line: string): string =>
    line.startsWith('+') ? colour.green(line) : line.startsWith('-') ? colour.red(line) : colour.dim(line);
  const hides = diff.includes('…') ? ' (your own values are shown as …)' : '';
  return [heading + hides, ...diff.split('\n').map(paint)];
}

function statusLines({ agent, name, found, connected, notes }: AgentStatus): string[] {
  const state = connected ? colour.green('connected') : found ? 'not connected' : colour.dim('not found');
  return [`${agent.padEnd(10)}${name.padEnd(13)}${state}`, ...notes.map((note) => `  ${oneLine(note)}`)];
}
