import { posix } from 'node:path';
import { lineEnd } from '../../skills/code-blocks.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { Evidence, Need } from '../../skills/need.ts';
import type { Manager } from '../../catalog/managers/list.ts';
import type { SkillFiles } from './skill-files.ts';

/** How something came up, strongest first. `weigh/` turns these into required or not. */
export const ROLES = [
  /** The skill's own program cannot start without it. */
  'certain',
  /** The text says that it is required. */
  'stated',
  /** A script that the skill runs uses it, with no way round. */
  'runs',
  /** An example in the instructions uses it. */
  'shown',
  /** A set-up step installs or sets it. */
  'setup',
  /** requirements.txt, pyproject.toml or package.json lists it. */
  'listed',
  /** Sample code imports it. */
  'sample',
  /** A worked example of one case uses it. */
  'illustrated',
  /** The text says that it is optional, or has a default. */
  'optional',
  /** There is a way round it: a script looks for it first, or the text gives another route. */
  'guarded',
  'mention',
] as const;

export type Role = (typeof ROLES)[number];

export interface Occurrence {
  /** `standard` is a command that most systems have, though not all, or not in this form. */
  kind: 'command' | 'standard' | 'any-command' | 'python' | 'node' | 'env' | 'mcp' | 'skill' | 'plugin';
  name: string;
  role: Role;
  /** Its text is raw: it may hold a secret, and is a slice that keeps the whole file alive. */
  at: Evidence;
  /** The example that it is part of. Ten uses in one example count once. */
  example?: number;
  /** Seen in passing or outside a shell block, where an unknown word is probably no command. */
  loose?: boolean;
  wanted?: string;
  /** What a script's own text asks of its usual interpreter: a release, or one of its modules. */
  ofSyntax?: boolean;
  /** A library for any folder: npm is told to install it for the whole machine, or a command line loads it. */
  isGlobal?: boolean;
  /** The very name under which Python is started. */
  typed?: string;
  /** The catalog's ids for what is used of it. */
  abilities?: string[];
  /** Other variables, and files below `~`, of which any one does instead. */
  alternatives?: string[];
  /** Its name is that of an import, which may not be the package's. */
  onlyImported?: boolean;
}

/** A path that may be one of the skill's own files. */
export interface Reference {
  path: string;
  use: 'run' | 'named' | 'link';
  role: Role;
  /** The command that it is handed to. */
  runner?: string;
  /** It is started by its own path. */
  isDirect?: boolean;
  /** Not every run comes by, or it may fail. */
  isAside?: boolean;
  example?: number;
  at: Evidence;
}

export interface InstallLine {
  manager: Manager;
  name: string;
  /** `[pdf]` of `name[pdf]`. */
  extras?: string;
  cask?: boolean;
  role: Role;
  at: Evidence;
}

/** What the readers of one skill have seen so far. */
export interface Notes {
  catalog: Catalog;
  files: SkillFiles;
  /** By interpreter and by extension. */
  languages: ReadonlyMap<string, Language>;
  /** The text of the skill's main file. */
  instructions: string;
  occurrences: Occurrence[];
  references: Reference[];
  installs: InstallLine[];
  /** Blocks of Python and JavaScript, which are read once it is known what the skill is about. */
  samples: { runner: string; code: Code; isOrdered: boolean }[];
  /** The skill's own files that the script just read imports. */
  imported: string[];
  /** Files that a script cannot start without, and that are not there. */
  absentImports: { path: string; at: Evidence }[];
  /** What is checked of files beyond that they are there: their kind of module, or a fault in their text. */
  fileChecks: Need[];
  /** Code that was past a limit. */
  unread: { file: string; line: number; limit: 'depth' | 'size' | 'count' }[];
  /** Functions, aliases and commands that the skill makes itself. */
  ownCommands: Set<string>;
  /** First arguments of its scripts and of unknown tools. A list of commands often leaves the tool's name out. */
  subcommands: Set<string>;
  /** Variables that the skill sets itself. */
  ownVariables: Set<string>;
  /** The variables to which an example gives a fixed path, for the examples after it. */
  paths: Map<string, string>;
  /** The examples that stand under a heading such as "Step 2", or that the agent is told it must run. */
  steps: Map<number, 'step' | 'must'>;
  /** How the skill's other pages start Python on its scripts. */
  typedInPages: Occurrence[];
  /** The names of files that the instructions create. */
  created: Set<string>;
  /** The instructions work in another checkout or the user's project, so a relative path is not the skill's. */
  leavesFolder: boolean;
  /** The skill enters a virtual environment, where Python has all its names. */
  entersVenv: boolean;
  /** Where an example starts Python from a virtual environment, or with no `path` makes one. */
  venvs: (Invocation & { path?: string })[];
  /** The names, or patterns, of the files that the skill makes executable. */
  madeExecutable: Set<string>;
}

/** Whether the instructions hold this word. */
export function isNamedIn({ instructions }: Notes, word: string): boolean {
  return new RegExp(String.raw`(?<![\w.-])${word.replace(/\W/g, '\\$&')}(?![\w-])`, 'i').test(instructions);
}

/** Reading stops once there are this many occurrences and references: weighing them takes more than linear time. */
export const MAX_NOTES = 3000;
/** How many different commands, packages and variables are weighed. */
export const MAX_CANDIDATES = 500;

/** A piece of code, and what a plain use of something in it amounts to. */
export interface Code {
  file: string;
  text: string;
  /** Where `text` starts in the file. */
  line: number;
  role: Role;
  example?: number;
  /** Not marked as shell: `plain` text or an inline order, or an inline span in `passing`. */
  unmarked?: 'plain' | 'passing';
  /** A block in a programming language, of which only the imports count. */
  isSample?: boolean;
  /** The command that runs the script. */
  interpreter?: string;
}

/** One command in such code. */
export type Invocation = Pick<Code, 'role' | 'example' | 'unmarked'> & {
  at: Evidence;
  /** It stands in a script that the skill runs. */
  isInScript?: boolean;
  /** Something else is done if it fails. */
  mayFail?: boolean;
  /** Not every run comes by, or its complaints are silenced. */
  isAside?: boolean;
};

/** A language that scripts are written in. One more is a file in `languages/` and a line in its list. */
export interface Language {
  /** The commands that run it, the usual one first. */
  interpreters: string[];
  extensions: string[];
  /** Notes what the code imports, starts and reads. Throws `TooDeep` past `MAX_DEPTH`. */
  read?(code: Code, notes: Notes): void;
}

/** Of a syntax tree. */
export const MAX_DEPTH = 400;
export class TooDeep extends Error {}

export function readCode(language: Language, code: Code, notes: Notes): void {
  try {
    language.read?.(code, notes);
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    notes.unread.push({ file: code.file, line: code.line, limit: 'depth' });
  }
}

export function isScript(path: string, { languages }: Notes): boolean {
  return !path.endsWith('.') && languages.has(posix.extname(path));
}

/** Whether the code is something that runs as it stands, not an example. */
export function isProgram({ role, example }: Pick<Code, 'role' | 'example'>): boolean {
  return example === undefined && role !== 'shown' && role !== 'setup';
}

/** The skill's own code fails without it. */
export function isSure(role: Role): boolean {
  return role === 'certain' || role === 'runs';
}

export function isWeak(role: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf('sample');
}

/** Finds the line of an offset in `code`, in time linear in the text for offsets that mostly rise. */
export function locator({
  file,
  text,
  line,
}: Pick<Code, 'file' | 'text' | 'line'>): (offset: number) => Evidence {
  let start = 0;
  let end = -1;
  let number = line - 1;
  return (offset) => {
    for (; offset < start; number--)
      [start, end] = [start < 2 ? 0 : text.lastIndexOf('\n', start - 2) + 1, start - 1];
    for (; end < Math.min(offset, text.length); number++) [start, end] = [end + 1, lineEnd(text, end + 1)];
    return { file, line: number, text: text.slice(start, Math.min(end, start + 2000)) };
  };
}
