import type { Command } from 'commander';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { scan } from '../../core/scan.ts';
import { healthText } from '../report/health-text.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { printProblems, said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('health')
    .description(said('cli.help.health'))
    .option('--strict', said('cli.help.strict'))
    .option('--all', said('cli.help.all'))
    .action(async ({ strict, all = false }: { strict?: boolean; all?: boolean }, command: Command) => {
      const scanned = await scan(sessionOf(command));
      const { report, host } = scanned;
      if (strict && report.attention > 0) process.exitCode = 1;
      answer(command, report, () => healthText(report, { all, home: host.home }));
      printProblems(report.problems);
      await refreshAgentFiles(scanned);
    });
}
