import type { Os } from '../process/system.ts';
import type { Manager } from './managers/list.ts';

/** What a skill or a tool may reach beyond the sandbox's defaults. */
export interface Permissions {
  network: boolean;
  read: string[];
  write: string[];
  env: string[];
}

export interface CatalogPackage {
  manager: Manager;
  /** As the manager takes it: a formula with its tap, a Go module without `@latest`, a winget id. */
  name: string;
  /** Other packages of the same manager that the tool's usual jobs need, and that `name` does not depend on. */
  with?: string[];
  cask?: boolean;
  /** The systems on which this package works, when fewer than the tool's. */
  os?: Os[];
  /** The os-release ids, alone or as `debian:13` for that release and later, that have it, when not all do. */
  distros?: string[];
  /** The oldest toolchain that builds or runs it: Go for `go`, Rust for `cargo`, Node for `npm`, Python for `uv`. */
  toolchain?: string;
  /** The name under which this package installs a command, when it differs: `{ fd: 'fdfind' }`. */
  renames?: Record<string, string>;
}

export interface CatalogDownload {
  os: Os;
  arch: string;
  url: string;
  sha256: string;
  version: string;
  stripComponents?: number;
  /** The executables, relative to the unpacked folder. */
  bins: string[];
  /** The shared libraries without which it does not start. `libc.so.6` rules out a system on musl. */
  libraries?: string[];
}

export interface CatalogEntry {
  id: string;
  commands: string[];
  description: string;
  homepage: string;
  /** Where its package names can be checked. */
  sources: string[];
  /** The systems that it exists for, when not all. */
  os?: Os[];
  /** Arguments that print the version and do nothing else. Absent when the tool has none that is harmless. */
  probe?: { args: string[]; /** Its first group is the version. */ pattern?: string };
  /** How to tell it from another program of the same name. */
  namesake?: {
    /** Which of `commands` is shared, and what the other program is. */
    command: string;
    description: string;
    /** Matches the other program's real path, so that it is never started. */
    path?: string;
    /** Matches the right program's answer to the probe. */
    output?: string;
  };
  /** It is another name for this command, so a launcher for the copy that is there provides it. */
  aliasOf?: string;
  /** In order of preference within a manager. */
  packages: CatalogPackage[];
  downloads?: CatalogDownload[];
  /** What it needs in a sandbox. */
  permissions?: Partial<Permissions>;
}

/** What Skillbar knows of tools, joined with the user's own entries. */
export interface Catalog {
  entries: readonly CatalogEntry[];
  byCommand(command: string): CatalogEntry | undefined;
  /** With no manager, by id or by any system manager's name for it. */
  byPackage(name: string, manager?: Manager): CatalogEntry | undefined;
  /** A well-known distribution on PyPI, in any spelling. */
  isPythonPackage(name: string): boolean;
  /** A well-known library on npm. */
  isNodePackage(name: string): boolean;
  /** The page that issues the key that this variable holds. */
  keyPage(variable: string): string | undefined;
}
