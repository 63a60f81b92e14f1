import { FAILURE_CAUSES, type FailureCause } from '../../catalog/managers/rules.ts';
import { msg, type Text } from '../../messages/message.ts';
import { rulesOf } from '../calls.ts';
import type { Step } from '../plan.ts';

const PRINTED: Partial<Record<FailureCause, RegExp>> = {
  'no-sudo':
    /is not in the sudoers file|is not allowed to (execute|run sudo)|may not run sudo|I can't do that|doas: Operation not permitted/,
  password:
    /sudo: .*(terminal is required|no tty present|password is required|incorrect password)|doas: (Authentication|a tty)/,
  'disk-full': /No space left on device|ENOSPC|don't have enough free space/,
  network:
    /Temporary failure (resolving|in name resolution)|(Could not|Couldn't) resolve|Network is unreachable|Failed to establish a new connection|(Could not|Unable to) connect to|dns error|dial tcp|\b(ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|ETIMEDOUT)\b/,
};

/** Why a job failed, where its output shows a cause that another try with the same machine would meet again. */
export function causeIn(output: string, step: Step): FailureCause | undefined {
  const printed = { ...PRINTED, ...rulesOf(step)?.failures };
  return FAILURE_CAUSES.find((cause) => printed[cause]?.test(output));
}

/** The cause and the next step. */
export function causeText(cause: FailureCause): Text {
  return msg(`install.cause.${cause}`);
}

export function asksForPassword(output: string): boolean {
  return /\b(password|passphrase)\b[^\n]*: ?$/i.test(output.slice(-200));
}
