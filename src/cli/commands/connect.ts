import type { Command } from 'commander';
import { parseAgent } from '../terminal/agent-argument.ts';
import { HOOKED_AGENTS } from '../../core/context/inventory/hook-output.ts';
import type { Scan } from '../../core/health/scanned.ts';
import { AGENT_NAMES, type AgentId } from '../../core/agents/agent.ts';
import {
  agentStatuses,
  applyConnection,
  planConnection,
  type AgentStatus,
  type Connection,
  type FileChange,
} from '../../core/context/connect/connect.ts';
import { abbreviateHome } from '../../core/files/home-path.ts';
import { allOf } from '../../core/messages/message.ts';
import { scan } from '../../core/scan.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { confirm } from '../terminal/ask.ts';
import { answer, sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, print, printAside, printJson, said, sayLine } from '../terminal/output.ts';

const VERBS = { create: 'cli.create', edit: 'cli.edit', delete: 'cli.delete' } as const;
const SENTENCES = {
  connect: { question: 'cli.connectIt', done: 'cli.isConnected', idle: 'cli.isAlreadyConnected' },
  disconnect: { question: 'cli.disconnectIt', done: 'cli.isDisconnected', idle: 'cli.isNotConnected' },
} as const;

export function register(program: Command, action: Connection['action']): void {
  const agents = HOOKED_AGENTS.join(', ');
  const command = program.command(action);
  const isConnect = action === 'connect';
  command
    .description(said(isConnect ? 'cli.help.connect' : 'cli.help.disconnect'))
    .argument('[agents...]', isConnect ? said('cli.help.connectAgent', { agents }) : agents)
    .option('--all', said(isConnect ? 'failures.help.connectAll' : 'failures.help.disconnectAll'))
    .option('-y, --yes', said('cli.help.yes'))
    .option('--dry-run', said('cli.help.dryRun'))
    .action((typed: string[], { all }: { all?: boolean }) => {
      if (all || typed.length > 0) return changeConnections(command, typed.map(parseAgent), action);
      return isConnect ? printStatuses(command) : command.error(said('failures.nameAgent'));
    });
}

/** Shows the changes, asks once, and makes them. */
async function changeConnections(
  command: Command,
  named: AgentId[],
  action: Connection['action'],
): Promise<void> {
  const { yes, dryRun, all } = command.opts<{ yes?: boolean; dryRun?: boolean; all?: boolean }>();
  const json = wantsJson(command);
  const tell = json ? printAside : print;
  const scanned = await scanOf(command);
  const here = (all ? agentStatuses(scanned) : []).filter((status) =>
    action === 'connect' ? status.found : status.connected,
  );
  const changes: Connection[] = [];
  for (const agent of new Set([...named, ...here.map((status) => status.agent)]))
    changes.push(await planConnection(scanned, agent, action));
  if (changes.length === 0)
    tell(said(action === 'connect' ? 'failures.noAgentHere' : 'failures.noneConnected'));

  const short = (path: string): string => oneLine(abbreviateHome(path, scanned.host.home));
  const pending = changes.filter(({ files }) => files.length > 0);
  for (const { files } of pending) tell(...files.flatMap((file) => fileLines(file, short(file.path))), '');
  const { question, done, idle } = SENTENCES[action];
  const name = allOf(pending.map(({ agent }) => AGENT_NAMES[agent]));
  const goesAhead =
    !dryRun && (pending.length === 0 || yes === true || (await confirm(said(question, { name }), '--yes')));
  if (!goesAhead && pending.length > 0) {
    tell(said('cli.nothingChanged'));
    if (!dryRun) process.exitCode = 1;
  }

  const connections = [];
  for (const change of changes) {
    const hasWork = pending.includes(change);
    if (goesAhead) await applyConnection(scanned, change);
    if (goesAhead || !hasWork) tell(said(hasWork ? done : idle, { name: AGENT_NAMES[change.agent] }));
    if (goesAhead || dryRun) tell(...change.notes.map((note) => sayLine(note)));
    connections.push({ ...change, changed: goesAhead && hasWork, backups: [] });
  }
  if (json) printJson(all || named.length > 1 ? { connections } : connections[0]);
}

async function printStatuses(command: Command): Promise<void> {
  const agents = agentStatuses(await scanOf(command));
  answer(command, { agents }, () => [...agents.flatMap(statusLines), '', said('cli.howToConnect')]);
}

// An agent is connected to its own skills, whatever --dir or --agent says.
function scanOf(command: Command): Promise<Scan> {
  return scan({ ...sessionOf(command), dirs: [], agent: undefined });
}

function fileLines({ kind, purpose, diff }: FileChange, path: string): string[] {
  const heading = colour.bold(said(VERBS[kind], { path }));
  if (purpose === 'skill') return [`${heading} ${said('cli.bundledCopy')}`];
  if (purpose === 'hook' && kind === 'delete') return [heading];
  const paint = (line: string): string =>
    line.startsWith('+') ? colour.green(line) : line.startsWith('-') ? colour.red(line) : colour.dim(line);
  const hides = diff.includes('…') ? ` ${said('cli.valuesHidden')}` : '';
  return [heading + hides, ...diff.split('\n').map(paint)];
}

function statusLines({ agent, name, found, connected, notes }: AgentStatus): string[] {
  const state = connected
    ? colour.green(said('cli.connected'))
    : found
      ? said('cli.notConnected')
      : colour.dim(said('cli.notFound'));
  return [`${agent.padEnd(10)}${name.padEnd(13)}${state}`, ...notes.map((note) => `  ${sayLine(note)}`)];
}
