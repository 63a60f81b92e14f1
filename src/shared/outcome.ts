import { msg, type Text } from '../core/messages/message.ts';
import { messageOf, SkillbarError, type ErrorCode } from '../core/messages/errors.ts';
import type { Outcome } from './ipc.ts';
import type { Failure } from './views.ts';

export async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, failure: failureOf(error) };
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ok) return outcome.value;
  const { code, message, next } = outcome.failure;
  throw new SkillbarError(code as ErrorCode, message, next);
}

export function emptyField(field: Text): SkillbarError {
  return new SkillbarError('ERR_FIELD_EMPTY', msg('window.emptyField', { field }), msg('window.fillIn'));
}

export function failureOf(error: unknown): Failure {
  if (error instanceof SkillbarError) return { code: error.code, ...error.texts };
  return { code: 'ERR_UNEXPECTED', message: messageOf(error), next: msg('window.tryAgain') };
}
