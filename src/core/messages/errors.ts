export type ErrorCode = `ERR_${string}`;

/** A failure that the user can act on. It is shown as its code, its cause and the next step, with no stack. */
export class SkillbarError extends Error {
  constructor(
    readonly code: ErrorCode,
    cause: string,
    readonly next: string,
    readonly exitCode: number = 1,
  ) {
    super(cause);
  }
}

/** Something wrong that does not stop the work: a fault in a skill, a folder that cannot be read. */
export interface Problem {
  code: string;
  severity: 'error' | 'warning';
  message: string;
  file?: string;
  line?: number;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for a failure, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
