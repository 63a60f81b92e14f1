import type { Command } from 'commander';
import { startApp } from '../app/start-app.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('app')
    .description(said('host.app.help'))
    .action(async (_options: unknown, command: Command) => {
      const started = await startApp(sessionOf(command));
      answer(command, started, () => [said(started.pid ? 'host.app.started' : 'host.app.running')]);
    });
}
