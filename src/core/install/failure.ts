import { SkillbarError } from '../messages/errors.ts';
import type { Text } from '../messages/message.ts';

/** Why a task could not be done, for its job to report. */
export function failure(cause: Text): SkillbarError {
  return new SkillbarError('ERR_INSTALL_FAILED', cause, '');
}
