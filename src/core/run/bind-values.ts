import { isAbsolute, resolve, sep } from 'node:path';
import { realPathOf } from '../files/disk.ts';
import { nearestNames } from '../text/nearest-names.ts';
import { msg, sentences, type Text } from '../messages/message.ts';
import { expandHome } from '../files/home-path.ts';
import type { Parameter, ParameterValue, SkillDefinition } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { skillPath, type Origin } from './origin.ts';
import { parametersOf } from './parameters.ts';
import { ParameterError, usageError } from './usage.ts';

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
      sentences(
        msg('run.parameter.unknown', { skill: oneLine(skill.name), name: oneLine(unknown) }),
        nearest && msg('run.parameter.nearest', { name: oneLine(nearest) }),
      ),
      skill,
    );
  }
  const missing = parameters.filter(({ name, required }) => required && !given.has(name));
  if (missing[0])
    throw new ParameterError(
      missing[0].name,
      msg('run.parameter.missing', {
        skill: oneLine(skill.name),
        flags: oneLine(missing.map(({ name }) => `--${name}`).join(', ')),
      }),
      skill,
      { code: 'ERR_PARAMETER_MISSING' },
    );

  return parameters.flatMap((parameter) => {
    const isDefault = !given.has(parameter.name);
    const raw =
      given.get(parameter.name) ?? parameter.default ?? (parameter.type === 'boolean' ? false : undefined);
    if (raw === undefined) return [];
    const result = typed(parameter, String(raw), origin, isDefault);
    const shown = { name: oneLine(parameter.name), value: oneLine(String(raw), 60) };
    if ('expected' in result) {
      const id = isDefault ? 'run.parameter.invalidDefault' : 'run.parameter.invalid';
      throw new ParameterError(parameter.name, msg(id, { ...shown, ...result }), skill, {
        fault: msg('run.field.invalid', result),
      });
    }
    if (isForbidden(parameter, result.value, origin))
      throw new ParameterError(
        parameter.name,
        msg('run.parameter.forbidden', { ...shown, skill: oneLine(skill.name) }),
        skill,
        { fault: msg('run.field.forbidden') },
      );
    return [{ parameter, value: result.value, isDefault }];
  });
}

/** A `path` that stands for one of the run's own streams, which it has with no grant. */
export function isStream(path: string): boolean {
  return /^(?:-|\/dev\/(?:stdin|stdout|stderr|null))$/.test(path);
}

/** However it is spelled: `Kube-System`, `0.0` for 0, a link to a forbidden folder. */
function isForbidden({ type, forbid = [] }: Parameter, value: Bound['value'], origin: Origin): boolean {
  const plain = (text: string): unknown => {
    if (type === 'path') return realPathOf(resolve(skillPath(text, origin)));
    if (type === 'boolean') return BOOLEANS.get(text.toLowerCase());
    return type === 'number' ? Number(text) : text.trim().toLowerCase();
  };
  return forbid.some((text) => plain(text) === plain(String(value)));
}

export function isBooleanWord(word: string): boolean {
  return BOOLEANS.has(word.toLowerCase());
}

function typed(
  { type, values = [] }: Parameter,
  text: string,
  origin: Origin,
  isDefault: boolean,
): { value: Bound['value'] } | { expected: Text } {
  if (text.includes('\0') || /\p{Surrogate}/u.test(text)) return { expected: msg('run.expected.text') };
  if (Buffer.byteLength(text) > MAX_VALUE_BYTES)
    return { expected: msg('run.expected.short', { bytes: MAX_VALUE_BYTES }) };
  switch (type) {
    case 'string':
      return { value: text };
    case 'number':
      return /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))
        ? { value: text }
        : { expected: msg('run.expected.number') };
    case 'boolean': {
      const value = BOOLEANS.get(text.toLowerCase());
      return value === undefined ? { expected: msg('run.expected.boolean') } : { value };
    }
    case 'enum':
      return values.includes(text)
        ? { value: text }
        : { expected: msg('run.expected.listed', { values: oneLine(values.join(', ')) }) };
    case 'path': {
      const path = expandHome(text, origin.home);
      if (isStream(text)) return { value: text };
      if (text.startsWith('/dev/fd/')) return { expected: msg('run.expected.namedFile') };
      if (text === '') return { expected: msg('run.expected.path') };
      if (!isDefault && origin.cwd === undefined && !isAbsolute(path))
        return { expected: msg('run.expected.fullPath') };
      const full = isDefault ? skillPath(text, origin) : resolve(origin.base, path);
      // rsync and cp give a closing slash a meaning.
      return { value: text.endsWith('/') && !full.endsWith(sep) ? full + sep : full };
    }
  }
}
