import { stripVTControlCharacters } from 'node:util';
import { FAILURE_CAUSES, PACKAGE_CAUSES, type FailureCause } from '../../catalog/managers/rules.ts';
import { msg, type Text } from '../../messages/message.ts';
import { rulesOf } from '../calls.ts';
import type { Step } from '../plan.ts';

const PRINTED: Partial<Record<FailureCause, RegExp>> = {
  'no-sudo':
    /is not in the sudoers file|is not allowed to (execute|run sudo)|may not run sudo|I can't do that|doas: Operation not permitted/,
  password:
    /sudo: .*(terminal is required|no tty present|password is required|incorrect password)|doas: (Authentication|a tty)/,
  'disk-full': /No space left on device|ENOSPC|don't have enough free space/,
  certificate:
    /CERTIFICATE_VERIFY_FAILED|[Cc]ertificate verif(y|ication) failed|SSL certificate problem|invalid peer certificate|x509: certificate|SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF)/,
  permission: /\bEACCES\b|\[Errno 13\]|Permission denied \(os error 13\)/,
  build: /gyp ERR! (build|configure) error/,
  network:
    /Temporary failure (resolving|in name resolution)|(Could not|Couldn't) resolve|Network is unreachable|Failed to establish a new connection|(Could not|Unable to) connect to|dns error|dial tcp|\b(ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|ETIMEDOUT)\b/,
};

/** Why a job failed, where its exit code or its output shows the cause. */
export function causeIn(output: string, step: Pick<Step, 'via'>, code = 1): FailureCause | undefined {
  const { failures = {}, exitCodes = {} } = rulesOf(step) ?? {};
  const text = stripVTControlCharacters(output);
  // Windows's codes arrive signed or unsigned.
  return (
    exitCodes[code >>> 0] ??
    FAILURE_CAUSES.find((cause) => PRINTED[cause]?.test(text) || failures[cause]?.test(text))
  );
}

/** Whether a call that failed so would fail with any package. */
export function stopsEveryPackage(cause: FailureCause | undefined): boolean {
  return cause !== undefined && !PACKAGE_CAUSES.some((each) => each === cause);
}

/** The cause and the next step. */
export function causeText(cause: FailureCause): Text {
  return msg(`install.cause.${cause}`);
}

export function asksForPassword(output: string): boolean {
  return /\b(password|passphrase)\b[^\n]*: ?$/i.test(output.slice(-200));
}
