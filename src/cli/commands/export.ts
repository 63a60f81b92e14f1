import { Option, type Command } from 'commander';
import { pickSubject } from '../../core/health/pick-skill.ts';
import { allRows, isInUse } from '../../core/health/report.ts';
import { BARE_SYSTEMS, planForBareMachine, type Target } from '../../core/install/export/bare-plan.ts';
import { scan } from '../../core/scan.ts';
import { exportText, FORMATS, type Format } from '../report/export-text.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { printProblems, said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('export')
    .description(said('cli.help.export'))
    .argument('[skills...]', said('cli.help.exportSkills'))
    .addOption(new Option('--format <format>', said('cli.help.format')).choices(FORMATS).default('sh'))
    .addOption(new Option('--manager <manager>', said('cli.help.manager')).choices(Object.keys(BARE_SYSTEMS)))
    .action(
      async (names: string[], options: { format: Format; manager?: Target['manager'] }, command: Command) => {
        const scanned = await scan(sessionOf(command));
        const { report, host } = scanned;
        // One that is for another system than this may well be for the target.
        const rows =
          names.length > 0
            ? [...new Set(names.map((name) => pickSubject(scanned, name).row))]
            : allRows(report).filter(
                (row) => (isInUse(row) || row.status === 'unsupported') && !row.muted && !row.example,
              );

        const { format, manager: chosen = host.os === 'darwin' ? 'brew' : 'apt' } = options;
        const manager = format === 'sh' ? chosen : format === 'brewfile' ? 'brew' : 'apt';
        const paths = rows.map(({ path }) => path);
        const plan = await planForBareMachine(scanned, paths, { manager, isRoot: format === 'dockerfile' });
        const lines = exportText(format, plan, rows, { home: host.home, cwd: process.cwd() });
        answer(
          command,
          { format, manager, skills: rows.map(({ name }) => name), text: `${lines.join('\n')}\n` },
          () => lines,
        );
        printProblems(report.problems);
      },
    );
}
