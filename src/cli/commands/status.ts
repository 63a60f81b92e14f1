import type { Command } from 'commander';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { scan } from '../../core/scan.ts';
import { sessionOf } from '../terminal/global-options.ts';
import { show } from '../report/show.ts';

export function register(program: Command): void {
  program
    .command('status')
    .description('show a table of skills and dependencies with versions, or everything about one skill')
    .argument('[skill]', 'a name or a path')
    .action(async (name: string | undefined, _options: unknown, command: Command) => {
      const current = await scan(sessionOf(command));
      const { report } = current;
      const picked = name === undefined ? undefined : pickSkill(current, name);
      await show(command, current, picked?.row ?? report, async (shorten) => {
        const { skillText, statusTable } = await import('../report/status-text.ts');
        return picked ? skillText(picked, report, shorten) : statusTable(report, shorten);
      });
    });
}
