import type { Command } from 'commander';
import { scan } from '../../core/scan.ts';
import { sessionOf } from '../terminal/global-options.ts';
import { printAside } from '../terminal/output.ts';
import { show } from '../report/show.ts';

export function register(program: Command): void {
  program
    .command('list')
    .description('list every skill with its true status, one to a line')
    .action(async (_options: unknown, command: Command) => {
      const current = await scan(sessionOf(command));
      const { report } = current;
      await show(command, current, report, async () => {
        const { hostNotes, NO_SKILLS } = await import('../report/wording.ts');
        const notes = report.total === 0 ? NO_SKILLS : hostNotes(report);
        if (notes.length > 0) printAside(...notes);
        return (await import('../report/list-text.ts')).listText(report);
      });
    });
}
