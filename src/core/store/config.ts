import { readFileSync } from 'node:fs';
import type { CatalogEntry } from '../catalog/catalog.ts';
import { codeOf, messageOf, SkillbarError, type Problem } from '../messages/errors.ts';
import type { Caches } from './cache.ts';
import { fileIdentity } from '../files/file-identity.ts';
import type { Places } from './places.ts';

export const CONFIG_VERSION = 1;
export const LANGUAGES = ['system', 'en', 'zh-CN', 'ja'] as const;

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
  language: (typeof LANGUAGES)[number];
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
    bytes = readFileSync(file);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR')
      return { config: DEFAULT_CONFIG, problems: [] };
    throw new SkillbarError(
      'ERR_CONFIG_INVALID',
      `Cannot read ${file}: ${messageOf(error)}`,
      'Make it a file that you can read.',
    );
  }
  const { parseConfig } = await import('./config-file.ts');
  const loaded = parseConfig(file, bytes);
  // `env` may hold a secret, which must not be copied into the cache.
  if (Object.keys(loaded.config.env).every((name) => name === 'PATH')) cache?.set(file, identity, loaded);
  return loaded;
}

const NO_SETTINGS: SkillSettings = Object.freeze({});

export function skillSettings(config: Config, name: string): SkillSettings {
  return (Object.hasOwn(config.skills, name) ? config.skills[name] : undefined) ?? NO_SETTINGS;
}
