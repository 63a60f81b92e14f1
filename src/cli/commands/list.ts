import { Option, type Command } from 'commander';
import { STATUSES, type Status } from '../../core/health/report.ts';
import { currentSnapshot } from '../../core/snapshot.ts';
import { listText } from '../report/list-text.ts';
import { hostNotes, noSkills } from '../report/wording.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { printAside, printProblems, said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('list')
    .description(said('cli.help.list'))
    .addOption(new Option('--status <status>', said('cli.help.listStatus')).choices(STATUSES))
    .action(async ({ status }: { status?: Status }, command: Command) => {
      const { report } = await currentSnapshot(sessionOf(command));
      const [skills = [], integrations = []] = [report.skills, report.integrations].map((rows) =>
        rows.filter((row) => status === undefined || row.status === status),
      );
      answer(command, { ...report, skills, integrations }, () => {
        printAside(...(report.total === 0 ? noSkills() : hostNotes(report)));
        return listText([...skills, ...integrations]);
      });
      printProblems(report.problems);
    });
}
