import type { Text } from '../messages/message.ts';
import type { Env, Os } from '../process/system.ts';

export type { Env, Os };

/** The machine as a value. Nothing in the core reads `process`, so one system's logic can be tested on another. */
export interface Host {
  os: Os;
  /** As Node spells it: `x64`, `arm64`. */
  arch: string;
  home: string;
  /** What stands before the system's fixed places (`/opt/homebrew`, `/etc/os-release`): `/`, except in tests. */
  root: string;
  isRoot: boolean;
  container: boolean;
  wsl: boolean;
  offline: boolean;
  /** From os-release. */
  distro?: { id: string; like: string[]; version?: string };
  /** The login shell's executable. */
  shell?: string;
  /** The folders that an agent searches, in order. Skillbar's own settings are not among them. */
  path: string[];
  /** `last-good` and `process` mean that the login shell failed, or that the system has none. */
  pathSource: 'login-shell' | 'last-good' | 'process';
  /** Why the login shell gave no answer. While it is set, an absent tool proves nothing. */
  shellFailure?: Text;
  /** The shell failed, and no other PATH is the user's own: what is absent is `unknown`, not `missing`. */
  blind?: boolean;
  /** The process's variables joined with the login shell's. Holds secrets: never store, log or show it. Names are upper case on Windows. */
  env: Env;
  /** Variables that the login shell sets, known from the cache by name alone, since values are never stored. */
  namedOnly: Readonly<Record<string, 'set' | 'placeholder'>>;
}
