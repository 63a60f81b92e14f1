import { createInterface } from 'node:readline';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { say } from './output.ts';

export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Asks `question [y/N]`. With no terminal it throws, naming the `flag` that would answer. */
export function confirm(question: Text, flag: string): Promise<boolean> {
  if (!canAsk()) {
    throw new SkillbarError(
      'ERR_CONFIRMATION_REQUIRED',
      msg('cli.noTerminal', { question }),
      msg('cli.passFlag', { flag }),
    );
  }
  // The terminal's own line editing is enough, and leaves Ctrl-C its usual meaning.
  const lines = createInterface({ input: process.stdin, terminal: false });
  process.stderr.write(`${say(question)} [y/N] `);
  return new Promise((resolve) => {
    lines.once('close', () => resolve(false));
    lines.once('line', (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      lines.close();
    });
  });
}
