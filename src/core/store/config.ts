import { LANGUAGE_IDS, type Language } from '../messages/languages.ts';
import { msg } from '../messages/message.ts';
import { readBytes } from '../files/read-text.ts';
import type { CatalogEntry } from '../catalog/catalog.ts';
import { codeOf, messageOf, SkillbarError, type Problem } from '../messages/errors.ts';
import type { Caches } from './cache.ts';
import { fileIdentity } from '../files/witness.ts';
import { builtInName, inheritsSettings, settingsName, type Named } from '../text/full-name.ts';
import type { Places } from './places.ts';

export const CONFIG_VERSION = 1;
export const LANGUAGES = ['system', ...LANGUAGE_IDS] as const;

export interface SkillSettings {
  path?: string[];
  muted?: boolean;
  /** Inferred needs, as `kind:name`. */
  confirmed?: string[];
  dismissed?: string[];
}

/** config.yaml with its defaults filled in. Paths are as written: `~` is expanded where they are used. */
export interface Config {
  skillDirs: string[];
  projects: string[];
  toolPaths: Record<string, string>;
  env: Record<string, string>;
  scanInterval: number;
  cacheTtl: number;
  notifications: boolean;
  language: Language | 'system';
  /** An Electron accelerator that opens the popover. */
  shortcut?: string;
  /** The app looks for a new release of itself. */
  updates: boolean;
  /** By skill name. Read it with `skillSettings`. */
  skills: Record<string, SkillSettings>;
  catalog: CatalogEntry[];
}

export const DEFAULT_CONFIG: Config = {
  skillDirs: [],
  projects: [],
  toolPaths: {},
  env: {},
  scanInterval: 60,
  cacheTtl: 300,
  notifications: true,
  language: 'system',
  updates: false,
  skills: {},
  catalog: [],
};

export interface LoadedConfig {
  config: Config;
  problems: Problem[];
}

/** Throws ERR_CONFIG_INVALID for a damaged file: a verdict that ignored the user's settings would be false. */
export async function readConfig(places: Places, caches?: Caches): Promise<LoadedConfig> {
  const file = places.configFile;
  const identity = fileIdentity(file);
  const cache = caches?.open<LoadedConfig>('config');
  const cached = cache?.get(file, identity);
  if (cached) return cached;

  let bytes: Buffer;
  try {
    bytes = readBytes(file);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR')
      return { config: DEFAULT_CONFIG, problems: [] };
    throw new SkillbarError(
      'ERR_CONFIG_INVALID',
      msg('files.unreadable', { path: file, cause: messageOf(error) }),
      msg('config.unreadable.next'),
    );
  }
  const { parseConfig } = await import('./config-file.ts');
  const loaded = parseConfig(file, bytes);
  // `env` may hold a secret, which must not be copied into the cache.
  if (Object.keys(loaded.config.env).every((name) => name === 'PATH')) cache?.set(file, identity, loaded);
  return loaded;
}

const NO_SETTINGS: SkillSettings = Object.freeze({});

/** A plugin's skill has the settings of its plain name too, where its full name says nothing else. */
export function skillSettings({ skills }: Config, skill: Named): SkillSettings {
  const under = (name: string): SkillSettings =>
    (Object.hasOwn(skills, name) ? skills[name] : undefined) ?? NO_SETTINGS;
  const builtIn = builtInName(skill);
  const own = builtIn ? { ...under(settingsName(skill)), ...under(builtIn) } : under(settingsName(skill));
  return inheritsSettings(skill) ? { ...under(skill.name), ...own } : own;
}
