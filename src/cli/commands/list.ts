import type { Command } from 'commander';
import { scan } from '../../core/scan.ts';
import { listText } from '../report/list-text.ts';
import { hostNotes, noSkills } from '../report/wording.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { printAside, printProblems, said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('list')
    .description(said('cli.help.list'))
    .action(async (_options: unknown, command: Command) => {
      const { report } = await scan(sessionOf(command));
      answer(command, report, () => {
        printAside(...(report.total === 0 ? noSkills() : hostNotes(report)));
        return listText(report);
      });
      printProblems(report.problems);
    });
}
