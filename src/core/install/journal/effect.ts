import type { KeySyntax } from '../../agents/formats/key-files.ts';
import type { CommandTask, Step } from '../plan.ts';

/**
 * One part of a change: what was there, and what Skillbar left. It is recorded before it is made, so its undo must
 * look at the disk, and do nothing where the effect never came about or is gone. None holds a secret.
 */
export type Effect =
  | FileEffect
  | TextEffect
  | LineEffect
  | KeyEffect
  | TreeEffect
  | CommandEffect
  | PackagesEffect
  | { kind: 'mode'; path: string; was: number; left?: number }
  /** An entry of the user's `Path` on Windows. */
  | { kind: 'user-path'; folder: string }
  | { kind: 'service-path'; path: string; folder: string }
  /** A switch that was turned on. */
  | { kind: 'setting'; path: string; keys: string[]; was?: false };

/** A whole file or a link. Without a `stamp`, its name is Skillbar's alone. */
export interface FileEffect {
  kind: 'file';
  path: string;
  stamp?: string;
  /** Where the earlier file is kept. */
  backup?: string;
  /** The file is the earlier one, repaired. So whoever deletes it wants neither. */
  isRepair?: boolean;
}

export type Splice = [at: number, length: number, text: string];

/** An edit of a file that may hold secrets, so that no copy of it may be kept. */
export interface TextEffect {
  kind: 'text';
  path: string;
  /** Absent when the file was removed. */
  stamp?: string;
  /** What gives the earlier text back. Absent when there was no file. */
  splices?: Splice[];
  /** The user's empty objects and lists that it filled. */
  keeps?: string[];
}

export interface LineEffect {
  kind: 'line';
  path: string;
  line: string;
  /** How the file was, which says what to take away besides the line. */
  before: 'absent' | 'unterminated' | 'whole';
  /** The folder that it puts on the PATH. */
  folder?: string;
  /** The key file that it reads or excludes from git. The line stays for as long as that holds a key. */
  guards?: { path: string; syntax: KeySyntax };
}

export interface KeyEffect {
  kind: 'key';
  path: string;
  syntax: KeySyntax;
  name: string;
  /** Absent when it is not known which value Skillbar wrote. */
  stamp?: string;
  /** The file came with a key, and goes with the last one. */
  made?: boolean;
  /** It took the place of the user's own key, which cannot be brought back. */
  replaced?: boolean;
  /** The empty value or the placeholder that it took the place of. */
  was?: string;
  /** As of a `TextEffect`. */
  keeps?: string[];
}

/** A folder, or one file, that an install filled. Its own list says which files are Skillbar's. */
export interface TreeEffect {
  kind: 'tree';
  path: string;
  /** What the user adds to it relies on the rest, as in a virtual environment. */
  isWhole?: boolean;
}

/** A package that `task` removes. `program` is its command, where the user could put another in its place. */
export interface CommandEffect {
  kind: 'command';
  task: CommandTask;
  /** Where to look for `program`. */
  leaves?: Step['leaves'];
  program?: string;
  stamp?: string;
}

/** Packages of a manager that can say what depends on what. */
export interface PackagesEffect {
  kind: 'packages';
  /** `apt`, `brew`, or a Python interpreter. */
  store: string;
  /** Lacks the packages' names. */
  remove: CommandTask;
  /** Those that were asked for, and those that came with them. */
  names: string[];
  brought: string[];
}

/** Equal for effects that changes share. Such a one stays until the last of them is undone. */
export function identityOf(effect: Effect): string {
  switch (effect.kind) {
    case 'tree':
      return `tree ${effect.path}`;
    case 'line':
      return `line ${effect.path} ${effect.line}`;
    case 'key':
      return `key ${effect.path} ${effect.name}`;
    case 'command':
      return JSON.stringify(effect.task);
    default:
      return JSON.stringify(effect);
  }
}
