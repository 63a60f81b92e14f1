import type { Command } from 'commander';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import type { Report } from '../../core/health/report.ts';
import { currentSnapshot } from '../../core/snapshot.ts';
import { answer, sessionOf, wantsJson } from '../terminal/global-options.ts';
import { printJson, printLines, printProblems, said } from '../terminal/output.ts';

interface Options {
  strict?: boolean;
  all?: boolean;
  baseline?: string;
}

export function register(program: Command): void {
  program
    .command('health')
    .description(said('cli.help.health'))
    .option('--strict', said('cli.help.strict'))
    .option('--all', said('cli.help.all'))
    .option('--baseline <file>', said('cli.help.baseline'))
    .action(async ({ strict, all = false, baseline }: Options, command: Command) => {
      const compare = baseline === undefined ? undefined : await comparisonWith(baseline, command);
      const scanned = await currentSnapshot(sessionOf(command));
      const { report, host } = scanned;
      if (!compare && wantsJson(command)) printJson(report);
      // Laying out text loads tables of emoji, which take a tenth of a cached scan.
      else if (!compare)
        printLines((await import('../report/health-text.ts')).healthText(report, { all, home: host.home }));
      const failures = compare ? compare(report) : report.attention;
      if (strict && failures > 0) process.exitCode = 1;
      printProblems(report.problems);
      refreshAgentFiles(scanned);
    });
}

/** The function prints what differs, and returns how many skills got worse. */
async function comparisonWith(file: string, command: Command): Promise<(report: Report) => number> {
  const { changesSince, readBaseline } = await import('../../core/health/baseline.ts');
  const { baselineText } = await import('../report/baseline-text.ts');
  const before = readBaseline(file);
  return (report) => {
    const changes = changesSince(before, report);
    const worse = changes.filter(({ change }) => change === 'worse').length;
    const baseline = { host: before.host, checkedAt: before.checkedAt, worse, changes };
    answer(command, { ...report, baseline }, () => baselineText(report, before, changes));
    return worse;
  };
}
