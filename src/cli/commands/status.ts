import type { Command } from 'commander';
import { pickSubject } from '../../core/health/pick-skill.ts';
import { currentSnapshot } from '../../core/snapshot.ts';
import { skillText, statusTable } from '../report/status-text.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { printProblems, said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('status')
    .description(said('cli.help.status'))
    .argument('[skill]', said('cli.help.nameOrPath'))
    .action(async (name: string | undefined, _options: unknown, command: Command) => {
      const scanned = await currentSnapshot(sessionOf(command));
      const { report, host } = scanned;
      const picked = name === undefined ? undefined : pickSubject(scanned, name);
      answer(command, picked?.row ?? report, () =>
        picked ? skillText(picked, report, host.home) : statusTable(report, host.home),
      );
      printProblems(report.problems);
    });
}
