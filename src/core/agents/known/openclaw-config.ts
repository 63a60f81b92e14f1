import { dirname, join, resolve } from 'node:path';
import { entriesAt, isMapping, textAt, textsAt, valueAt } from '../../files/data.ts';
import type { Problem } from '../../messages/errors.ts';
import type { Env, Host } from '../../host/host.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { pathNamedBy, userPath, type Place } from '../model/view.ts';
import { dotenv } from '../formats/env-files.ts';
import { openSettings, type Settings } from '../formats/settings-file.ts';

/** `data` and `env` hold secrets: never store, log or show them. */
export interface OpenClawConfig {
  file: string;
  /** With its `$include`s resolved. */
  data: unknown;
  /** Its `env` section. */
  env: Env;
  problems: Problem[];
}

// OpenClaw's own limit, and its own defaults.
const MAX_INCLUDE_DEPTH = 10;
const ON_BY_DEFAULT = ['browser.enabled', 'browser.evaluateEnabled'];
const REFERENCE = /\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g;

export function openClawProfile({ env }: Host): string | undefined {
  return /^(default)?$/i.test(env.OPENCLAW_PROFILE ?? '') ? undefined : env.OPENCLAW_PROFILE;
}

export function openClawHome(host: Host): string {
  const profile = openClawProfile(host);
  const name = profile ? `.openclaw-${profile}` : '.openclaw';
  return (
    pathNamedBy('OPENCLAW_STATE_DIR', host) ?? join(pathNamedBy('OPENCLAW_HOME', host) ?? host.home, name)
  );
}

export function openClawConfigFile(host: Host): string {
  return pathNamedBy('OPENCLAW_CONFIG_PATH', host) ?? join(openClawHome(host), 'openclaw.json');
}

export function readOpenClawConfig(host: Host, settings: Settings = openSettings()): OpenClawConfig {
  const file = openClawConfigFile(host);
  const before = settings.problems.length;
  const data = readIncluding(file, [], settings);
  const problems = settings.problems.slice(before);
  const env = { ...textsOf(valueAt(data, 'env', 'vars')), ...textsOf(valueAt(data, 'env')) };
  return { file, data, env, problems };
}

export function isOpenClawConfigSet(config: OpenClawConfig, dottedPath: string): boolean {
  const value = valueAt(config.data, ...dottedPath.split('.').filter(Boolean));
  if (value === undefined) return ON_BY_DEFAULT.includes(dottedPath);
  return typeof value === 'string' ? value.trim() !== '' : Boolean(value);
}

/** The skill's part of `skills.entries`. */
export function entryOf(config: OpenClawConfig, skill: SkillDefinition): unknown {
  return valueAt(config.data, 'skills', 'entries', skill.key ?? skill.name);
}

/** A path from the config, with its `~` and `${NAME}` expanded. */
export function openClawPath(
  config: OpenClawConfig,
  written: string,
  { host, home, settings }: Place,
): string {
  const own = { ...config.env, ...settings(join(home, '.env'), dotenv) };
  return userPath(
    substitute(written, (name) => host.env[name] || own[name]),
    host,
  );
}

export function referencesOf(value: string): string[] {
  if (!value.includes('${')) return [];
  return [...value.matchAll(REFERENCE)].flatMap(([, escaped, name = '']) => (escaped ? [] : [name]));
}

export function substitute(value: string, known: (name: string) => string | undefined): string {
  return value.replace(REFERENCE, (whole, escaped: string, name: string) =>
    escaped ? whole.slice(1) : (known(name) ?? whole),
  );
}

export function textsOf(data: unknown): Env {
  return Object.fromEntries(
    entriesAt(data).filter((entry): entry is [string, string] => textAt(entry[1]) !== undefined),
  );
}

function readIncluding(file: string, parents: string[], settings: Settings): unknown {
  if (parents.includes(file) || parents.length > MAX_INCLUDE_DEPTH) return undefined;
  const expand = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(expand);
    if (!isMapping(value)) return value;
    const own = Object.entries(value).flatMap(([key, inner]) =>
      key === '$include' ? [] : [[key, expand(inner)] as const],
    );
    const included = textsAt(value, '$include').map((path) =>
      readIncluding(resolve(dirname(file), path), [...parents, file], settings),
    );
    return own.length > 0 || included.length === 0
      ? [...included, Object.fromEntries(own)].reduce(merge)
      : included.reduce(merge);
  };
  return expand(settings(file));
}

function merge(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [base, over].flat();
  if (!isMapping(base) || !isMapping(over)) return over ?? base;
  const merged = Object.entries(over).map(([key, value]) => [key, merge(valueAt(base, key), value)] as const);
  return { ...base, ...Object.fromEntries(merged) };
}
