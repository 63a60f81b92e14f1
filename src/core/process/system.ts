import { join } from 'node:path';

export type Os = 'linux' | 'darwin' | 'win32';
export type Env = Readonly<Record<string, string>>;

/** One of Windows's own programs, by its full path: a bare name is looked for in the working folder first. */
export function systemProgram(name: string, env: Partial<Env>): string {
  return join(env.SYSTEMROOT ?? 'C:\\Windows', 'System32', name);
}
