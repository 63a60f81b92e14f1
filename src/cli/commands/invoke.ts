import type { Command } from 'commander';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { findInvoked } from '../run/find-invoked.ts';
import { invoke } from '../run/invoke-flow.ts';
import { readWords } from '../run/read-words.ts';
import { printError, said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('invoke')
    .description(said('cli.help.invoke'))
    .usage('SKILL [--NAME VALUE...] [ARGS...] [options] [-- SKILL-ARGS...]')
    .argument('[words...]')
    .option('--dry-run', said('cli.help.invokeDryRun'))
    .option('--yes', said('cli.help.approveRun'))
    .option('--install', said('cli.help.installFirst'))
    .option('--timeout <seconds>', said('cli.help.timeout'))
    .option('--no-sandbox', said('cli.help.noSandbox'))
    .addHelpText('after', examples)
    // The words arrive unread, behind a `--`: only the skill's parameters tell which of them are options.
    .action((argv: string[], _options: unknown, command: Command) => run(argv, command));
}

const examples = (): string => `
${said('cli.help.examples')}
  skillbar invoke hello_world --name Ada
  skillbar invoke hello_world --help       ${said('cli.help.ownParameters')}
  skillbar invoke github -- gh pr list     ${said('cli.help.ownCommand')}`;

async function run(argv: string[], command: Command): Promise<void> {
  let words = readWords(argv, { greedy: false });
  if (words.skill === undefined && words.help) command.help();
  try {
    if (words.skill === undefined)
      throw new SkillbarError('ERR_USAGE', msg('cli.nameSkill'), msg('cli.seeList'), 2);
    const found = await findInvoked(argv);
    words = found.words;
    process.exitCode = await invoke(found);
  } catch (error) {
    process.exitCode = printError(error, words.own.has('json'));
  }
}
