import { createInterface } from 'node:readline';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { say } from './output.ts';

export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Asks `question [y/N]`. With no terminal it throws, naming the `flag` that would answer. */
export async function confirm(question: Text, flag: string): Promise<boolean> {
  return isYes(await answerTo(question, flag));
}

export function isYes(answer: string): boolean {
  return /^y(es)?$/i.test(answer);
}

/** As `confirm`, where more than yes and no may be answered. */
export function answerTo(question: Text, flag: string): Promise<string> {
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
    lines.once('close', () => resolve(''));
    lines.once('line', (answer) => {
      resolve(answer.trim());
      lines.close();
    });
  });
}
