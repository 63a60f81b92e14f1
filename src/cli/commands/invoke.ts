import type { Command } from 'commander';
import { SkillbarError } from '../../core/messages/errors.ts';
import { printError } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('invoke')
    .description('check a skill, then run it in a sandbox')
    .usage('SKILL [--NAME VALUE...] [ARGS...] [options] [-- SKILL-ARGS...]')
    .argument('[words...]')
    .option('--dry-run', 'show the command and its permissions, and run nothing')
    .option('--yes', 'approve this run')
    .option('--install', 'install the missing tools first')
    .option('--timeout <seconds>', 'end the run, and all that it started, after this long')
    .option('--no-sandbox', 'give the skill all of your files, variables and network')
    .addHelpText('after', EXAMPLES)
    // The words arrive unread, behind a `--`: only the skill's parameters tell which of them are options.
    .action((argv: string[], _options: unknown, command: Command) => run(argv, command));
}

const EXAMPLES = `
Examples:
  skillbar invoke hello_world --name Ada
  skillbar invoke hello_world --help       the skill's own parameters
  skillbar invoke github -- gh pr list     your command, in a skill's checked environment`;

async function run(argv: string[], command: Command): Promise<void> {
  const [{ readWords }, { findInvoked }, { invoke }] = await Promise.all([
    import('../run/read-words.ts'),
    import('../run/find-invoked.ts'),
    import('../run/invoke-flow.ts'),
  ]);
  let words = readWords(argv, { greedy: false });
  if (words.skill === undefined && words.help) command.help();
  try {
    if (words.skill === undefined)
      throw new SkillbarError(
        'ERR_USAGE',
        'Name the skill to run.',
        'Run `skillbar list` to see the skills, or `skillbar invoke --help`.',
        2,
      );
    const found = await findInvoked(argv);
    words = found.words;
    process.exitCode = await invoke(found);
  } catch (error) {
    process.exitCode = printError(error, words.own.has('json'));
  }
}
