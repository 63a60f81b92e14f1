import type { Launch } from '../../process/job.ts';

/** All that one run may touch, whatever enforces it. Paths are full, and may lead through symlinks. */
export interface Policy {
  home: string;
  cwd: string;
  scratch: Scratch;
  network: boolean;
  /** The tools' and the skill's own files. */
  tools: string[];
  read: string[];
  write: Output[];
  /** Real paths within `read` and `write` that the run must not see. */
  hidden?: string[];
  /** Those among `read` and `write` that are Unix sockets. No other can be reached. */
  sockets: string[];
}

export interface Output {
  path: string;
  /** What to make when it does not exist yet, where the script's text tells. */
  shape?: 'file' | 'folder';
}

/** A run's own folders. The program sees `work` and `tmp`; the rest of `root` is Skillbar's. */
export interface Scratch {
  root: string;
  work: string;
  tmp: string;
}

export interface Confined {
  argv: Launch['argv'];
  /** Call it after the run. Returns the folders in which files that were meant to last may be left. */
  settle: () => string[];
}

export interface Sandbox {
  name: 'bubblewrap' | 'sandbox-exec';
  /** The system's folders, which every run may read. */
  system: readonly string[];
  confine(policy: Policy, argv: Launch['argv']): Confined;
}
