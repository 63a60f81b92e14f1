import type { Command } from 'commander';
import { sessionOf } from '../terminal/global-options.ts';

export function register(program: Command): void {
  program
    .command('mcp')
    .description('serve the inventory, and the skills that you trust, to an agent over MCP on stdio')
    .action(async (_options: unknown, command: Command) => {
      (await import('../mcp/server.ts')).serve(sessionOf(command, { willRun: true }));
    });
}
