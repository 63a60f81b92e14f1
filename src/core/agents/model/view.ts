import { join, resolve } from 'node:path';
import type { Reader } from './entry-tables.ts';
import type { Entry } from './entry.ts';
import type { Settings } from '../formats/settings-file.ts';
import type { Environment } from './environment.ts';
import type { Text } from '../../messages/message.ts';
import { expandHome } from '../../files/home-path.ts';
import type { Env, Host } from '../../host/host.ts';
import type { Plugin, SkillDefinition } from '../../skills/skill.ts';
import type { SkillLocation } from '../../skills/walk-folder.ts';

/** A folder in which an agent looks for skills. */
export interface Root {
  dir: string;
  project?: string;
  /** These replace the view's. */
  depth?: number;
  skips?: View['skips'];
  /** Why all its skills are switched off. */
  off?: Text;
  /** Its skills go by their plugin's name too, so they neither hide nor are hidden. */
  namespaced?: boolean;
  /** It counts only when this agent is on the machine, as another agent's folder does. */
  borrowed?: boolean;
  plugin?: Plugin;
  /** What its plugin's marketplace says of it, which may name hooks and servers as a manifest does. */
  listing?: unknown;
  /** Where its plugin keeps what it installs. */
  dataDir?: string;
  /** Its skills came with the agent: the user never chose them. */
  builtIn?: boolean;
  /** It is a Markdown file, or a folder of them, each of which is a skill. */
  commands?: boolean;
}

/** How an agent finds skills when it is started in one place. */
export interface View {
  /** The highest precedence first. */
  roots: Root[];
  /** How many folders below a root a skill's folder may lie. */
  depth: number;
  /** It passes over a hidden folder, a skill inside another, or a SKILL.md that is a link. */
  skips?: ('hidden' | 'nested' | 'linked-file')[];
  /** The name for which skills compete. Without it, all the skills of one name are loaded. */
  nameOf?(skill: SkillDefinition, location: SkillLocation): string;
  /** The order in which a root's skills are loaded, and whether a later one replaces an earlier. */
  orderKey?: (location: SkillLocation) => string;
  lastWins?: boolean;
  whyOff?(skill: SkillDefinition, root: Root, location: SkillLocation): Text | undefined;
  whyUnreached?(location: SkillLocation, root: Root, bytes: number): Text | undefined;
  /** For a skill that comes after so many `seen` and so many `loaded` in its root. */
  whyCrowdedOut?(seen: number, loaded: number): Text | undefined;
  /** What its commands get, which may differ by skill. Without it, just what its parent had. */
  environment?(): Promise<Environment | ((skill?: SkillDefinition) => Environment)> | Environment;
  /** The servers, hooks and plugins in its settings, the highest precedence first. */
  entries?(): Entry[] | Promise<Entry[]>;
  /** What its own process has, and so its hooks, where that is not what its commands get. */
  ownEnvironment?(): Promise<Environment> | Environment;
}

export interface Project {
  root: string;
  /** From where the agent is started, up to `root`. */
  dirs: string[];
}

export interface Place {
  host: Host;
  /** The agent's own folder. */
  home: string;
  project?: Project;
  /** The `--dir` folders. */
  named: string[];
  /** The agent is on this machine. */
  present: boolean;
  settings: Settings;
  read: Reader;
  /** The PATH that a login shell which is not interactive makes of these variables. Undefined when it is not known. */
  loginPath: (env: Env) => Promise<string[] | undefined>;
}

/** `FOLDER/skills` for each of these folders, at each level of the project, the nearest first. */
export function projectRoots({ project }: Place, ...folders: string[]): Root[] {
  return (project?.dirs ?? []).flatMap((dir) =>
    folders.map((folder) => ({ dir: join(dir, folder, 'skills'), project: project?.root })),
  );
}

/** A file at each level of the project, the nearest first. */
export function projectFiles({ project }: Place, ...files: string[]): string[] {
  return (project?.dirs ?? []).flatMap((dir) => files.map((file) => join(dir, file)));
}

/** The folder that most agents share. */
export function sharedRoot({ home }: Host): Root {
  return { dir: join(home, '.agents', 'skills') };
}

export function borrowed(roots: Root[]): Root[] {
  return roots.map((root) => ({ ...root, borrowed: true }));
}

export function byName(skill: SkillDefinition): string {
  return skill.name;
}

/** A path from an agent's settings or variables. */
export function userPath(written: string, { home }: Host, base: string = home): string {
  return resolve(base, expandHome(written.trim(), home));
}

/** The path in a variable, if that is set. */
export function pathNamedBy(variable: string, host: Host): string | undefined {
  return host.env[variable] ? userPath(host.env[variable], host) : undefined;
}
