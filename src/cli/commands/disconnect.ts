import type { Command } from 'commander';
import { HOOKED_AGENTS } from '../../core/context/inventory/hook-output.ts';
import { parseAgent } from '../agents/agent-argument.ts';
import { changeConnection } from '../agents/connection-flow.ts';
import { said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('disconnect')
    .description(said('cli.help.disconnect'))
    .argument('<agent>', HOOKED_AGENTS.join(', '))
    .option('-y, --yes', said('cli.help.yes'))
    .option('--dry-run', said('cli.help.dryRun'))
    .action((agent: string, _options: unknown, command: Command) =>
      changeConnection(command, parseAgent(agent), 'disconnect'),
    );
}
