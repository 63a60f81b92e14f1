import { isAbsolute, resolve, sep } from 'node:path';
import { expandHome } from '../files/expand-home.ts';
import { nearestNames } from '../health/pick-skill.ts';
import type { Parameter, ParameterValue, SkillDefinition } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { skillPath, type Origin } from './origin.ts';
import { parametersOf } from './parameters.ts';
import { usageError } from './usage.ts';

export interface Bound {
  parameter: Parameter;
  /** A number is kept as it was typed, and a path is full. */
  value: string | boolean;
  /** The skill chose it, not the user. */
  isDefault: boolean;
}

// Linux takes at most 128 KiB in one variable or argument.
const MAX_VALUE_BYTES = 130_000;
const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

/** Checks the given values against the parameters, and adds the defaults. */
export function bindValues(
  skill: SkillDefinition,
  values: Record<string, ParameterValue>,
  origin: Origin,
): Bound[] {
  const parameters = parametersOf(skill);
  const given = new Map(Object.entries(values));
  const names = parameters.map(({ name }) => name);
  const unknown = [...given.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const [nearest] = nearestNames(unknown, names);
    throw usageError(
      'ERR_PARAMETER_UNKNOWN',
      `${skill.name} has no parameter --${unknown}.${nearest ? ` Did you mean --${nearest}?` : ''}`,
      skill,
    );
  }
  const missing = parameters.filter(({ name, required }) => required && !given.has(name));
  if (missing.length > 0)
    throw usageError(
      'ERR_PARAMETER_MISSING',
      `${skill.name} needs ${missing.map(({ name }) => `--${name}`).join(', ')}.`,
      skill,
    );

  return parameters.flatMap((parameter) => {
    const isDefault = !given.has(parameter.name);
    const raw =
      given.get(parameter.name) ?? parameter.default ?? (parameter.type === 'boolean' ? false : undefined);
    if (raw === undefined) return [];
    const result = typed(parameter, String(raw), origin, isDefault);
    if ('value' in result) return [{ parameter, value: result.value, isDefault }];
    const subject = `${isDefault ? 'The default of ' : ''}--${parameter.name}`;
    throw usageError(
      'ERR_PARAMETER_INVALID',
      `${subject} must be ${result.expected}, not "${oneLine(String(raw), 60)}".`,
      skill,
    );
  });
}

/** A `path` that stands for one of the run's own streams, which it has with no grant. */
export function isStream(path: string): boolean {
  return /^(?:-|\/dev\/(?:stdin|stdout|stderr|null))$/.test(path);
}

export function isBooleanWord(word: string): boolean {
  return BOOLEANS.has(word.toLowerCase());
}

function typed(
  { type, values = [] }: Parameter,
  text: string,
  origin: Origin,
  isDefault: boolean,
): { value: Bound['value'] } | { expected: string } {
  if (text.includes('\0') || /\p{Surrogate}/u.test(text))
    return { expected: 'valid text with no NUL character' };
  if (Buffer.byteLength(text) > MAX_VALUE_BYTES) return { expected: `at most ${MAX_VALUE_BYTES} bytes long` };
  switch (type) {
    case 'string':
      return { value: text };
    case 'number':
      return /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))
        ? { value: text }
        : { expected: 'a number' };
    case 'boolean': {
      const value = BOOLEANS.get(text.toLowerCase());
      return value === undefined ? { expected: 'true or false' } : { value };
    }
    case 'enum':
      return values.includes(text) ? { value: text } : { expected: `one of ${values.join(', ')}` };
    case 'path': {
      const path = expandHome(text, origin.home);
      if (isStream(text)) return { value: text };
      if (text.startsWith('/dev/fd/')) return { expected: 'a named file, or /dev/stdin for a pipe' };
      if (text === '') return { expected: 'a path' };
      if (!isDefault && origin.cwd === undefined && !isAbsolute(path))
        return { expected: 'a full path, since there is no working folder here' };
      const full = isDefault ? skillPath(text, origin) : resolve(origin.base, path);
      // rsync and cp give a closing slash a meaning.
      return { value: text.endsWith('/') && !full.endsWith(sep) ? full + sep : full };
    }
  }
}
