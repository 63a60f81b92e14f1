import type { Env } from './system.ts';

/** A program to start: plain data. `argv[0]` is a full path, already looked up. */
export interface Launch {
  argv: [string, ...string[]];
  env: Env;
  cwd: string;
  timeoutSeconds?: number;
}

export interface Exit {
  /** 128 plus the signal's number when a signal ended it, as in a shell. */
  code: number;
  stopped?: 'cancelled' | 'timeout';
}

/** A running program with a terminal. */
export interface Job {
  write(input: string): void;
  resize(columns: number, rows: number): void;
  /** For a reader that lags. */
  pause(): void;
  resume(): void;
  /** Ends the whole process tree. `interrupted`: Ctrl-C has reached it, so it gets its grace and no other signal. */
  cancel(interrupted?: boolean): void;
  exit: Promise<Exit>;
}
