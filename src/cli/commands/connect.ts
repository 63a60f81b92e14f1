import type { Command } from 'commander';
import { HOOKED_AGENTS } from '../../core/context/inventory/hook-output.ts';
import { parseAgent } from '../agents/agent-argument.ts';
import { changeConnection, printStatuses } from '../agents/connection-flow.ts';
import { said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('connect')
    .description(said('cli.help.connect'))
    .argument('[agent]', said('cli.help.connectAgent', { agents: HOOKED_AGENTS.join(', ') }))
    .option('-y, --yes', said('cli.help.yes'))
    .option('--dry-run', said('cli.help.dryRun'))
    .action((agent: string | undefined, _options: unknown, command: Command) =>
      agent === undefined ? printStatuses(command) : changeConnection(command, parseAgent(agent), 'connect'),
    );
}
