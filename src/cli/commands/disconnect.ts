import type { Command } from 'commander';
import { AGENT_IDS } from '../../core/agents/agent.ts';
import { parseAgent } from '../agents/agent-argument.ts';
import { changeConnection } from '../agents/connection-flow.ts';
import { said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('disconnect')
    .description(said('cli.help.disconnect'))
    .argument('<agent>', AGENT_IDS.join(', '))
    .option('-y, --yes', said('cli.help.yes'))
    .option('--dry-run', said('cli.help.dryRun'))
    .action((agent: string, _options: unknown, command: Command) =>
      changeConnection(command, parseAgent(agent), 'disconnect'),
    );
}
