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
import { abbreviateHome } from '../../core/text/abbreviate-home.ts';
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

export function registerConnection(program: Command, action: Connection['action']): void {
  const agents = HOOKED_AGENTS.join(', ');
  const command = program.command(action);
  if (action === 'disconnect') command.description(said('cli.help.disconnect')).argument('<agent>', agents);
  else
    command
      .description(said('cli.help.connect'))
      .argument('[agent]', said('cli.help.connectAgent', { agents }));
  command
    .option('-y, --yes', said('cli.help.yes'))
    .option('--dry-run', said('cli.help.dryRun'))
    .action((agent?: string) =>
      agent === undefined ? printStatuses(command) : changeConnection(command, parseAgent(agent), action),
    );
}

/** Shows the change, asks, and makes it. */
async function changeConnection(
  command: Command,
  agent: AgentId,
  action: Connection['action'],
): Promise<void> {
  const { yes, dryRun } = command.opts<{ yes?: boolean; dryRun?: boolean }>();
  const json = wantsJson(command);
  const tell = json ? printAside : print;
  const scanned = await scanOf(command);
  const change = planConnection(scanned, agent, action);
  const name = AGENT_NAMES[agent];
  const short = (path: string): string => oneLine(abbreviateHome(path, scanned.host.home));
  const hasWork = change.files.length > 0;

  if (hasWork) tell(...change.files.flatMap((file) => fileLines(file, short(file.path))), '');
  const { question, done, idle } = SENTENCES[action];
  const goesAhead =
    !dryRun && (!hasWork || yes === true || (await confirm(said(question, { name }), '--yes')));
  const { backups } = goesAhead ? await applyConnection(scanned, change) : { backups: [] };

  if (goesAhead || !hasWork) {
    tell(
      said(hasWork ? done : idle, { name }),
      ...backups.map((path) => said('cli.backup', { path: short(path) })),
    );
  } else {
    tell(said('cli.nothingChanged'));
    if (!dryRun) process.exitCode = 1;
  }
  if (goesAhead || dryRun) tell(...change.notes.map((note) => sayLine(note)));
  if (json) printJson({ ...change, changed: goesAhead && hasWork, backups });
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
