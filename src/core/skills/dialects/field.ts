import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../../messages/errors.ts';
import { msg, type MessageId, type ParamsOf, type Text } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { KeyPath } from '../syntax/full-yaml.ts';
import type { YamlFile } from '../syntax/read-yaml.ts';
import { isMapping } from '../../files/data.ts';

/** A value that knows where it was written, so that a fault in it can name its line. */
export interface Field {
  value: unknown;
  path: KeyPath;
  source: { file: string; yaml: YamlFile; noted: ParseProblem[] };
}

export interface ParseProblem extends Problem {
  /** What it does to the skill. */
  effect: 'invalid' | 'partly' | 'none' | 'lint-only';
}

export const PARSE_PROBLEMS = {
  ambiguous: { code: 'ERR_SKILL_AMBIGUOUS', severity: 'error', effect: 'invalid' },
  unreadable: { code: 'ERR_SKILL_DECLARATION', severity: 'error', effect: 'partly' },
  uncheckable: { code: 'WARN_SKILL_UNCHECKED', severity: 'warning', effect: 'partly' },
  ignored: { code: 'WARN_SKILL_IGNORED', severity: 'warning', effect: 'none' },
  advice: { code: 'WARN_SKILL_STYLE', severity: 'warning', effect: 'lint-only' },
} as const;

export type FindingKind = keyof typeof PARSE_PROBLEMS;

// Past this many, more faults in one file say nothing new.
const MAX_FINDINGS = 100;

export function report<Id extends MessageId>(
  field: Field,
  kind: FindingKind,
  id: Id,
  ...params: ParamsOf<Id>
): void {
  reportText(field, kind, msg(id, ...params));
}

export function reportText({ source, path }: Field, kind: FindingKind, fault: Text): void {
  const { file, yaml, noted } = source;
  if (noted.length >= MAX_FINDINGS && noted.some(({ code }) => code === PARSE_PROBLEMS[kind].code)) return;
  const where = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  const message = msg('skills.field', { path: oneLine(where.slice(1), 100), fault });
  noted.push({ ...PARSE_PROBLEMS[kind], message, file, line: yaml.lineOf(path) });
}

export function lineOf({ source, path }: Field): number {
  return source.yaml.lineOf(path);
}

/** `min_version`, `minVersion` and `Min-Version` are one key. */
export function looseKey(key: string): string {
  return /^[a-z]*$/.test(key) ? key : key.toLowerCase().replace(/[-_ ]/g, '');
}

/** The entries of a mapping, with their keys as written. None for any other value. */
export function entriesOf(field: Field | undefined): [key: string, field: Field][] {
  if (!field || !isMapping(field.value)) return [];
  return Object.entries(field.value).map(([key, value]) => [key, below(field, key, value)]);
}

function below({ path, source }: Field, step: string | number, value: unknown): Field {
  return { value, path: [...path, step], source };
}

function hasValue({ value }: Field): boolean {
  return value !== null && value !== '';
}

/** The first of these loose keys that has a value. */
export function child(field: Field | undefined, ...keys: string[]): Field | undefined {
  if (!field || !isMapping(field.value)) return undefined;
  const index = indexOf(field);
  for (const key of keys) {
    const found = index.get(key);
    if (!found) continue;
    const [first] = found;
    // Taken out, so that it is reported once.
    const rival = found.splice(1).find((other) => !isDeepStrictEqual(other.value, first.value));
    if (rival)
      report(rival, 'ambiguous', 'skills.twoSpellings', { key: oneLine(String(first.path.at(-1)), 100) });
    return first;
  }
  return undefined;
}

/** The loose keys that have a value. */
export function keysOf(field: Field): string[] {
  return [...indexOf(field).keys()];
}

type Index = Map<string, [Field, ...Field[]]>;

const indexes = new WeakMap<Field, Index>();

function indexOf(field: Field): Index {
  let index = indexes.get(field);
  if (index) return index;
  indexes.set(field, (index = new Map()));
  for (const [written, entry] of entriesOf(field)) {
    const key = looseKey(written);
    if (hasValue(entry) && !index.get(key)?.push(entry)) index.set(key, [entry]);
  }
  return index;
}

/** The items of a list. Anything else is a list of one. */
export function itemsOf(field: Field | undefined): Field[] {
  if (!field) return [];
  const { value } = field;
  return (Array.isArray(value) ? value.map((item, index) => below(field, index, item)) : [field]).filter(
    hasValue,
  );
}

/** As `itemsOf`, and a string is split at its commas and line ends. The comma in `torch>=2,<3` is no divide. */
export function listOf(field: Field | undefined): Field[] {
  if (typeof field?.value !== 'string') return itemsOf(field);
  const parts = field.value.replace(/^\[(.*)\]$/s, '$1').split(/[\n，、]|,(?! ?[<>=!~]|[\w ,-]{0,80}\])/);
  return parts.map((part) => ({ ...field, value: part.trim() })).filter(hasValue);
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

/** A stranger's words, as they are quoted in a fault. */
export function quoted(text: string): string {
  return oneLine(text.slice(0, 80));
}

export function isEmpty({ value }: Field): boolean {
  if (typeof value === 'string') return /^(none|n\/a|no|nothing|)$/i.test(value.trim());
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}
