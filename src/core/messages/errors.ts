import type { Text } from './message.ts';
import { english } from './speaker.ts';

export type ErrorCode = `ERR_${string}`;

/** A failure that the user can act on. It is shown as its code, its cause and the next step, with no stack. */
export class SkillbarError extends Error {
  /** In English, as `message` is. */
  readonly next: string;
  /** The same two, for any language. */
  readonly texts: { message: Text; next: Text };

  constructor(
    readonly code: ErrorCode,
    message: Text,
    next: Text,
    readonly exitCode: number = 1,
  ) {
    super(english(message));
    this.next = english(next);
    this.texts = { message, next };
  }
}

/** Something wrong that does not stop the work: a fault in a skill, a folder that cannot be read. */
export interface Problem {
  code: string;
  severity: 'error' | 'warning';
  message: Text;
  file?: string;
  line?: number;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** As `messageOf`, for a sentence of which it is a part. */
export function causeOf(error: unknown): Text {
  return error instanceof SkillbarError ? error.texts.message : messageOf(error);
}

/** The system's code for a failure, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
