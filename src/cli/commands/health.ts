import type { Command } from 'commander';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { scan } from '../../core/scan.ts';
import { sessionOf } from '../terminal/global-options.ts';
import { show } from '../report/show.ts';

export function register(program: Command): void {
  program
    .command('health')
    .description('show which skills work, what the others lack, and how to fix it')
    .option('--strict', 'exit 1 when a skill that is not muted is unavailable')
    .option('--all', 'spell out every skill, however long the report')
    .action(async ({ strict, all = false }: { strict?: boolean; all?: boolean }, command: Command) => {
      const current = await scan(sessionOf(command));
      const { report } = current;
      if (strict && report.attention > 0) process.exitCode = 1;
      await show(command, current, report, async (shorten) =>
        (await import('../report/health-text.ts')).healthText(report, { all, shorten }),
      );
      await refreshAgentFiles(current);
    });
}
