import type { Command } from 'commander';
import { sessionOf } from '../terminal/global-options.ts';
import { said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('mcp')
    .description(said('cli.help.mcp'))
    .action(async (_options: unknown, command: Command) => {
      (await import('../mcp/server.ts')).serve(sessionOf(command, { willRun: true }));
    });
}
