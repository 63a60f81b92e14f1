import type { ScanContext } from './session.ts';
import { findExecutable, isExecutable } from './find-executable.ts';
import type { Env } from './host.ts';
import { launcherFolders } from './launchers.ts';
import { lookupFor, otherNames, type SkillFacts } from './lookup.ts';
import { joinPath } from './search-path.ts';

/** The one lookup and environment of checks, installs and runs. A skill's own venv is no part of it: see `pythonFor`. */
export interface Toolbox {
  /** The host's variables with the config's `env`, and `path` as PATH. */
  readonly env: Env;
  /** In order of search. With `named` tools, the first is a folder of launchers that give them their names. */
  readonly path: string[];
  /** The files that the launchers start, by command: `toolPaths`, and renamed tools. A sandbox must let them in. */
  readonly named: Readonly<Record<string, string>>;
  /** The executable that the command would start. It looks at the disk each time. */
  find(command: string): string | undefined;
}

export function toolboxFor(context: ScanContext, skill?: SkillFacts): Toolbox {
  const { host, session } = context;
  const { named, folders, configured } = lookupFor(context, skill);
  const search = (command: string): string | undefined => findExecutable(command, folders, host);
  const renamed = (command: string): string | undefined =>
    otherNames(context, command).map(search).find(Boolean);

  const allNamed = (): Record<string, string> => {
    const commands = (skill?.needs ?? []).flatMap((need) => need.anyOf ?? need.name);
    const renames = commands.flatMap((command): [string, string][] => {
      const file = renamed(command);
      return file && !search(command) ? [[command, file]] : [];
    });
    return Object.fromEntries([...renames, ...named]);
  };
  // The launchers are written only for a caller that goes on to start something.
  let path: string[] | undefined;
  const fullPath = (): string[] =>
    (path ??= [...launcherFolders(allNamed(), session.places, host), ...folders]);

  return {
    get env() {
      return { ...host.env, ...configured, PATH: joinPath(fullPath(), host.os) };
    },
    get path() {
      return fullPath();
    },
    get named() {
      return allNamed();
    },
    find(command) {
      const file = named.get(command);
      if (file) return isExecutable(file, host) ? file : undefined;
      return search(command) ?? renamed(command);
    },
  };
}
