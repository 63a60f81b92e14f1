import type { Text } from '../../messages/message.ts';

/** Why a file cannot be read as a skill. It becomes the problem of an `invalid` row. */
export class SyntaxFault extends Error {
  constructor(
    readonly text: Text,
    readonly line: number,
    readonly code: `ERR_SKILL_${'SYNTAX' | 'AMBIGUOUS' | 'LIMIT' | 'ENCODING'}` = 'ERR_SKILL_SYNTAX',
  ) {
    super(code);
  }
}
