import type { Text } from '../../messages/message.ts';

/** All that Skillbar knows of one package manager. */
export interface ManagerRules {
  /** Its executable, when that is not its name. */
  program?: string;
  /** Other programs that take the same arguments. */
  otherPrograms?: string[];
  /** What else skills call it. */
  aliases?: string[];
  /** Managers that draw on one language's registry know a package by one name, and can stand in for each other. */
  registry?: 'node' | 'python' | 'rust' | 'go' | 'ruby' | 'conda';
  os?: ('linux' | 'darwin' | 'win32')[];
  /** For a distribution's own manager, which needs root: the ids of os-release, by prefix. */
  distros?: string[];
  /** Why it cannot be used by root. */
  notAsRoot?: Text;
  /** It needs rights that sudo cannot give. */
  asAdministrator?: Text;
  /** Ready-made programs come first, and what must be compiled last. */
  cost: number;

  /** A package's name. It starts with a letter or a digit, so is no option, and has no room for a path or a URL. */
  name: RegExp;
  /** The part of a name that is its version or its extras, when that is not `@…`. */
  suffix?: RegExp;
  /** The ending of a package's file that a skill may bring along. */
  file?: string;
  /** How its install line starts once the options are taken out, and an option that the line must have. */
  line?: RegExp;
  lineOption?: RegExp;

  /** Its arguments, with NAME for the package. */
  install: string;
  /** For a copy that it installed, when `install` would leave that as it is. BARE is NAME without its version. */
  upgrade?: string;
  reinstall?: string;
  /** A whole line, whose program may be another, or PROGRAM for the one in use. It never takes away a package that depends on this one. */
  remove?: string;
  /** Where `remove` would after all: a line to run before it, which fails if a package depends on this one. */
  removalCheck?: string;
  /** It takes one package a call. */
  oneAtATime?: boolean;
  /** For each of its jobs. `cache` is a folder of Skillbar's. */
  variables?(cache: string): Record<string, string>;
  /** What it prints for the failures that are its own. */
  failures?: Partial<Record<FailureCause, RegExp>>;
  /** The same by exit code, for a manager that speaks the user's language. */
  exitCodes?: Record<number, FailureCause>;
  /** The arguments that fetch its lists anew. */
  refresh?: string[];
  /** What to tell the user when it succeeds, but prints this. */
  caveat?: [printed: RegExp, text: Text];
  /** A read-only question: what an install of some packages would do. */
  preview?: { args: string; env?: Record<string, string>; read(output: string): Preview };
  /** The name as its command line wants it. */
  spell?(name: string): string;
  /** Matches the real path of a program that it installed. A group `name` says which package holds it. */
  owns?: RegExp;
  listing?: PackageListing;
  /** Instead of `listing`: folders that hold NAME/VERSION for all that is installed, from that of its program. */
  installedIn?: string[];
  offers?: OfferQuestion;
  toolchain?: ToolchainRules;
  /** `file` is its executable, and absent when an earlier step is to install it. */
  landing?(site: Site, file: string | undefined, info: PackageInfo): Landing | Promise<Landing>;
  /** What must run before it can install the package. */
  preparations?(site: Site, file: string | undefined, name: string): Preparation[];
}

/** Those that are one package's fault, so that the others of its call may still install. */
export const PACKAGE_CAUSES = [
  'checksum',
  'not-found',
  'in-the-way',
  'conflict',
  'unsupported',
  'build',
] as const;

/** The first that matches counts: pip, for one, says that it found no package when it could not connect. */
export const FAILURE_CAUSES = [
  'no-sudo',
  'password',
  'administrator',
  'xcode-tools',
  'restart',
  'locked',
  'half-done',
  'disk-full',
  'stale-lists',
  'stale-system',
  'certificate',
  'network',
  'permission',
  ...PACKAGE_CAUSES,
] as const;

export type FailureCause = (typeof FAILURE_CAUSES)[number];

/** A fixed, read-only question that lists all that is installed. */
export interface PackageListing {
  argv: [string, ...string[]];
  /** One package of the answer: its name, then its version. */
  line: RegExp;
  /** What changes when a package comes or goes. `..` starts from the folder that holds the program. */
  database: string[];
}

export interface Preview {
  installs: string[];
  upgrades: string[];
  /** In bytes. */
  download?: number;
  disk?: number;
}

/** `none`: it has no such package. `unknown`: it could not say. */
export type Offer = { version: string } | 'none' | 'unknown';

/** A fixed, read-only question about the versions that it would install. */
export interface OfferQuestion {
  /** A program beside the manager's own, and the arguments that the names follow. */
  argv: [string, ...string[]];
  /** What the answer changes with. Undefined when it could not answer. */
  dependsOn(site: Site): string[] | undefined;
  read(output: string, name: string): Offer;
  /** The arguments that make it print, each alone on a line, the packages that would bring the named ones along. */
  dependents: string[];
}

export interface ToolchainRules {
  /** The catalog can install it. */
  installable?: boolean;
  /** The question whose answer must be new enough. */
  version?: [command: string, argument: string];
  /** The command of `version` is what brings the manager along, or is there apart from it. */
  runtime?: 'brings-it' | 'apart';
  /** What is worth getting first when nothing says what a package needs. Failing that, an older one is tried. */
  usual?: string;
  /** The oldest that is worth installing, so that one copy serves every package. */
  current?: string;
  /** With these variables `current` fetches the newer toolchain that a package asks for. */
  fetchesNewer?: Record<string, string>;
  /** A program beside it that upgrades it. */
  updater?: [string, ...string[]];
  /** It compiles, so on Linux it needs `cc`. */
  links?: boolean;
}

/** The machine, as far as a manager's rules look at it. */
export interface Site {
  host: { os: string; arch: string; home: string; root: string; isRoot: boolean; path: readonly string[] };
  env: Readonly<Record<string, string>>;
  /** Skillbar's own folder for what it installs. */
  data: string;
  /** Where the user's own commands go. */
  userBin: string;
  find(command: string): string | undefined;
  /** The output of a fixed, read-only question. Undefined when it fails, or when a scan may not start that file. */
  ask(file: string, args: string[]): Promise<string | undefined>;
  once<Value>(key: string, make: () => Value): Value;
}

/** A package's bare name, and the commands that it is known to bring. */
export interface PackageInfo {
  name: string;
  commands: string[];
  cask?: boolean;
}

/** Where a manager puts commands, when that is known, and the options that send them there. */
export interface Landing {
  folder?: string;
  options?: string[];
  /** Those that a removal does not take. */
  installOptions?: string[];
  /** A folder of this package's alone, which stays off the PATH: its commands are linked from there. */
  prefix?: string;
  /** Files and folders of the manager's own that it makes if they are absent. */
  touches?: string[];
  note?: Text;
  doubt?: Text;
  /** Added to the manager's own. */
  cost?: number;
}

export interface Preparation {
  tool: string;
  /** When it is not the manager's own. */
  program?: string;
  args: string[];
  /** It is the manager's own, and not the choice of whoever chose the package. */
  isOwn?: boolean;
  /** The package may install without it. */
  optional?: boolean;
}
