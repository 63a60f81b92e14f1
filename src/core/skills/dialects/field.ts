import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../../messages/errors.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { KeyPath } from '../syntax/full-yaml.ts';
import type { YamlFile } from '../syntax/read-yaml.ts';
import { isMapping } from '../syntax/scalar.ts';

/** A value that knows where it was written, so that a fault in it can name its line. */
export interface Field {
  value: unknown;
  path: KeyPath;
  source: { file: string; yaml: YamlFile; findings: Finding[] };
}

export interface Finding extends Problem {
  effect: (typeof FINDINGS)[keyof typeof FINDINGS]['effect'];
}

const FINDINGS = {
  ambiguous: { code: 'ERR_SKILL_AMBIGUOUS', severity: 'error', effect: 'invalid' },
  unreadable: { code: 'ERR_SKILL_DECLARATION', severity: 'error', effect: 'partly' },
  uncheckable: { code: 'WARN_SKILL_UNCHECKED', severity: 'warning', effect: 'partly' },
  ignored: { code: 'WARN_SKILL_IGNORED', severity: 'warning', effect: 'none' },
  advice: { code: 'WARN_SKILL_STYLE', severity: 'warning', effect: 'lint-only' },
} as const;

export type FindingKind = keyof typeof FINDINGS;

// Past this many, more faults in one file say nothing new.
const MAX_FINDINGS = 100;

export function report(field: Field, kind: FindingKind, message: string): void {
  const { file, yaml, findings } = field.source;
  if (findings.length >= MAX_FINDINGS && findings.some(({ code }) => code === FINDINGS[kind].code)) return;
  const where = field.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  const text = `\`${oneLine(where.slice(1), 100)}\`: ${oneLine(message, 300)}.`;
  findings.push({ ...FINDINGS[kind], message: text, file, line: yaml.lineOf(field.path) });
}

/** `min_version`, `minVersion` and `Min-Version` are one key. */
export function looseKey(key: string): string {
  return /^[a-z]*$/.test(key) ? key : key.toLowerCase().replace(/[-_ ]/g, '');
}

/** The entries of a mapping, or those that are wanted, with their keys as written. None for any other value. */
export function entriesOf(
  field: Field | undefined,
  isWanted?: (key: string, value: unknown) => boolean,
): [key: string, field: Field][] {
  const mapping = field?.value;
  if (!field || !isMapping(mapping)) return [];
  const entries: [string, Field][] = [];
  for (const key of Object.keys(mapping))
    if (isWanted?.(key, mapping[key]) !== false)
      entries.push([key, { value: mapping[key], path: [...field.path, key], source: field.source }]);
  return entries;
}

/** The first of these loose keys that has a value. */
export function child(field: Field | undefined, ...keys: string[]): Field | undefined {
  if (!field || !isMapping(field.value)) return undefined;
  const index = indexOf(field);
  for (const key of keys) {
    const found = index.get(key);
    if (!found) continue;
    const first = found[0];
    const rival =
      found.length > 1 && found.splice(1).find((other) => !isDeepStrictEqual(other.value, first.value));
    if (rival)
      report(
        rival,
        'ambiguous',
        `it is also written as \`${first.path.at(-1)}\`, with another value. Remove one`,
      );
    return first;
  }
  return undefined;
}

export function keysOf(field: Field): Iterable<string> {
  return indexOf(field).keys();
}

type Index = Map<string, [Field, ...Field[]]>;

const indexes = new WeakMap<Field, Index>();

function indexOf(field: Field): Index {
  let index = indexes.get(field);
  if (index) return index;
  indexes.set(field, (index = new Map()));
  for (const [written, entry] of entriesOf(field, (_, value) => value !== null && value !== '')) {
    const key = looseKey(written);
    if (!index.get(key)?.push(entry)) index.set(key, [entry]);
  }
  return index;
}

/** The items of a list. Anything else is a list of one. */
export function itemsOf(field: Field | undefined): Field[] {
  if (!field) return [];
  const items = Array.isArray(field.value)
    ? field.value.map((value: unknown, index) => ({
        value,
        path: [...field.path, index],
        source: field.source,
      }))
    : [field];
  return items.filter(({ value }) => value !== null && value !== '');
}

/** As `itemsOf`, and a string is split at its commas and line ends. The comma in `torch>=2,<3` is no divide. */
export function listOf(field: Field | undefined): Field[] {
  if (typeof field?.value !== 'string') return itemsOf(field);
  const parts = field.value.replace(/^\[(.*)\]$/s, '$1').split(/[\n，、]|,(?! ?[<>=!~]|[\w ,-]{0,80}\])/);
  return parts.map((part) => ({ ...field, value: part.trim() })).filter(({ value }) => value !== '');
}

/** A scalar as text, without the quotation marks that a word processor leaves. */
export function textOf(field: Field | undefined): string | undefined {
  const value = field?.value;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return typeof value === 'string' ? value.trim().replace(/^[“‘](.*)[”’]$/s, '$1') : undefined;
}

export function textsOf(field: Field | undefined): string[] {
  return listOf(field).flatMap((item) => textOf(item) || []);
}

export function isEmpty({ value }: Field): boolean {
  if (typeof value === 'string') return /^(none|n\/a|no|nothing|)$/i.test(value.trim());
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}
