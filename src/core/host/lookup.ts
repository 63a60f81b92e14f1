import { dirname, join, resolve } from 'node:path';
import type { ScanContext } from './session.ts';
import { skillSettings } from '../store/config.ts';
import { statOf } from '../files/disk.ts';
import { expandHome } from '../files/home-path.ts';
import { gitBash } from './git-bash.ts';
import type { Env, Host } from './host.ts';
import { joinPath, separatorOf, splitPath } from './search-path.ts';
import { homebrewPrefixes } from './usual-folders.ts';
import { VARIABLE_REFERENCE, variableName } from './variables.ts';

/** As much of a skill as decides where its tools are. */
export interface SkillFacts {
  /** A server or a hook types its interpreter, so no environment that lies beside its script counts. */
  integration?: unknown;
  name: string;
  dir: string;
  /** It has no folder of its own. */
  bare?: boolean;
  needs: readonly { kind: string; name: string; anyOf?: readonly string[] }[];
}

/** Where tools are looked for, as data. */
export interface Lookup {
  /** From `toolPaths`, which come before any folder. */
  named: ReadonlyMap<string, string>;
  /** The skill's own `path` setting. */
  own: string[];
  /** `own`, the PATH as the config's `env` leaves it, then Homebrew's prefixes or Git Bash's folders. */
  folders: string[];
  /** The config's `env`, filled in. */
  configured: Env;
}

export function lookupFor(context: ScanContext, skill?: Pick<SkillFacts, 'name'>): Lookup {
  const { config, host, session } = context;
  const configured = Object.fromEntries(
    Object.entries(config.env).map(([name, value]) => [variableName(name, host.os), fillIn(value, host)]),
  );
  const fullPath = (path: string): string => resolve(dirname(session.places.configFile), fillIn(path, host));
  const own = ((skill && skillSettings(config, skill).path) ?? []).map(fullPath);
  const homebrew = homebrewPrefixes(host).flatMap((prefix) => [join(prefix, 'bin'), join(prefix, 'sbin')]);
  const git = gitBash(host);
  const fallbacks = git ? [dirname(git.bash), ...git.folders] : homebrew;
  const path = configured.PATH ?? joinPath(host.path, host.os);
  return {
    named: new Map(
      Object.entries(config.toolPaths).map(([command, written]) => {
        const target = fullPath(written);
        return [command, statOf(target)?.isDirectory() ? join(target, command) : target];
      }),
    ),
    own,
    folders: [...new Set([...own, ...splitPath(path, host.os), ...fallbacks])],
    configured,
  };
}

/** The other names under which a package installs this command, as Debian's `fdfind` for `fd`. */
export function otherNames({ catalog }: ScanContext, command: string): string[] {
  const packages = catalog.byCommand(command)?.packages;
  if (!packages?.some(({ renames }) => renames)) return [];
  return [...new Set(packages.flatMap(({ renames }) => renames?.[command] ?? []))];
}

function fillIn(template: string, host: Host): string {
  const separator = separatorOf(host.os);
  return template
    .split(separator)
    .map((part) => expandHome(part, host.home))
    .join(separator)
    .replace(VARIABLE_REFERENCE, (_, name: string) => host.env[variableName(name, host.os)] ?? '');
}
