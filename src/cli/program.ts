import { Command, CommanderError } from 'commander';
import { commandIndex, withoutAlias } from './aliases.ts';
import { nearestNames } from '../core/text/nearest-names.ts';
import { SkillbarError } from '../core/messages/errors.ts';
import { msg, type Text } from '../core/messages/message.ts';
import { openSession } from '../core/host/session.ts';
import { needsRecovery } from '../core/migration/old-files.ts';
import { readConfig } from '../core/store/config.ts';
import { printError, said, speak } from './terminal/output.ts';

type CommandModule = { register(program: Command, name: string): void };

// Each file there is the command of its name. Only the one asked for is loaded.
const COMMANDS = new Map(
  Object.entries(import.meta.glob<CommandModule>('./commands/*.ts')).map(([file, load]) => [
    file.slice('./commands/'.length, -'.ts'.length),
    load,
  ]),
);
// These share the file of the command that they reverse.
const REVERSES = { unmute: 'mute', dismiss: 'confirm', disconnect: 'connect' };
for (const [name, file] of Object.entries(REVERSES))
  COMMANDS.set(name, COMMANDS.get(file) ?? unknownCommand(file));

/** `--help` lists the commands by task, in this order. */
const GROUPS = {
  'cli.help.group.check': ['health', 'list', 'status', 'failures', 'test'],
  'cli.help.group.fix': ['install-missing', 'set-key', 'installed', 'uninstall', 'unset-key'],
  'cli.help.group.quiet': ['mute', 'unmute', 'dismiss', 'confirm'],
  'cli.help.group.agents': ['connect', 'disconnect', 'context', 'mcp'],
  'cli.help.group.write': ['invoke', 'trust', 'new', 'lint'],
  'cli.help.group.other': ['app', 'export', 'completion'],
} as const;

export async function runProgram(argv: string[]): Promise<void> {
  try {
    if (argv[0] === 'complete')
      return await (await import('./terminal/complete.ts')).complete(await wholeProgram(), argv.slice(2));
    argv = withInvokeWordsUnread(withoutAlias(argv));
    const { operands, unknown } = rootCommand().parseOptions(argv);
    const wantsHelp =
      operands[0] === 'help' || (operands.length === 0 && unknown.some((word) => /^(-h|--help)$/.test(word)));
    const name = operands[0] ?? 'health';
    if (!isForAgent(name, argv)) await speakAsConfigured();
    const program = wantsHelp ? await wholeProgram() : rootCommand();
    if (!wantsHelp) (await (COMMANDS.get(name) ?? unknownCommand(name))()).register(program, name);
    if (!isForAgent(name, argv)) program.hook('preAction', () => recoverFor(name));
    await program.parseAsync(wantsHelp || operands.length > 0 ? argv : [name, ...argv], { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure =
      error instanceof CommanderError ? usageError(error.message.replace(/^error: /, '')) : error;
    const end = argv.indexOf('--');
    process.exitCode = printError(failure, argv.slice(0, end === -1 ? undefined : end).includes('--json'));
  }
}

async function wholeProgram(): Promise<Command> {
  const program = rootCommand();
  for (const [group, names] of Object.entries(GROUPS)) {
    program.commandsGroup(said(group as keyof typeof GROUPS));
    for (const name of names) (await COMMANDS.get(name)?.())?.register(program, name);
  }
  const examples = [
    ['skillbar', said('cli.help.example.health')],
    ['skillbar status pdf', said('cli.help.example.status')],
    ['skillbar install-missing pdf', said('cli.help.example.install')],
    ['skillbar connect claude codex', said('cli.help.example.connect')],
    ['skillbar uninstall pdf', said('cli.help.example.uninstall')],
  ].map(([command = '', what]) => `  ${command.padEnd(31)}${what}`);
  return program
    .helpCommand('help [command]', said('cli.help.help'))
    .addHelpText('after', ['', said('cli.help.examples'), ...examples].join('\n'));
}

/** A command that does not use the journal goes on even if that cannot be mended. */
async function recoverFor(name: string): Promise<void> {
  const session = openSession({ caller: 'cli', cwd: process.cwd() });
  const usesJournal = [...GROUPS['cli.help.group.fix'], 'connect', 'disconnect'].includes(name);
  if (!usesJournal && !needsRecovery(session.places)) return;
  const { recover } = await import('../core/migration/recover.ts');
  await recover(session).catch((error: unknown) => {
    if (usesJournal) throw error;
  });
}

function isForAgent(name: string, argv: string[]): boolean {
  return name === 'mcp' || (name === 'context' && argv.some((word) => /^--(hook|scan-for)\b/.test(word)));
}

// `system` is English here: scripts read this text too, and must not change with a machine's locale.
async function speakAsConfigured(): Promise<void> {
  const { places, caches } = openSession({ caller: 'cli' });
  // A command that needs a damaged config reports it.
  const language = (await readConfig(places, caches).catch(() => undefined))?.config.language ?? 'system';
  if (language !== 'system') await speak(language);
}

/** `invoke` reads its words itself, since `--version` or `--agent` may be a skill's. A run is no agent's. */
function withInvokeWordsUnread(argv: string[]): string[] {
  const index = commandIndex(argv);
  if (argv[index] !== 'invoke') return argv;
  const before = argv
    .slice(0, index)
    .filter((word, at) => !/^--agent\b/.test(word) && argv[at - 1] !== '--agent');
  return ['invoke', '--', ...before, ...argv.slice(index + 1)];
}

function rootCommand(): Command {
  return new Command('skillbar')
    .description(said('cli.help'))
    .version(__VERSION__, '-V, --version', said('cli.help.version'))
    .helpOption('-h, --help', said('cli.help.help'))
    .option('--dir <path>', said('cli.help.dir'), (dir, dirs?: string[]) => [...(dirs ?? []), dir])
    .option('--agent <agent>', said('cli.help.agent'))
    .option('--json', said('cli.help.json'))
    .option('--fresh', said('cli.help.fresh'))
    .option('--offline', said('cli.help.offline'))
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
}

function unknownCommand(name: string): never {
  const [nearest] = nearestNames(name, [...COMMANDS.keys()]);
  throw usageError(
    nearest ? msg('cli.unknownCommandNear', { name, nearest }) : msg('cli.unknownCommand', { name }),
  );
}

function usageError(cause: Text): SkillbarError {
  return new SkillbarError('ERR_USAGE', cause, msg('cli.seeHelp'), 2);
}
