import type * as z from 'zod';
import { byNumbers } from '../../text/number-order.ts';
import { dependencySchema } from '../manifest-schema.ts';
import type { Need } from '../need.ts';
import { declare, narrow, type Declared, type ListKind } from './declare.ts';
import { child, entriesOf, listOf, looseKey, quoted, report, textOf, type Field } from './field.ts';
import { readObject } from './read-object.ts';
import { readRecipes } from './recipes.ts';

type Entry = z.output<ReturnType<typeof dependencySchema>>;

const KEYS = {
  command: ['bin', 'binary', 'cmd'],
  name: ['package', 'id', 'key', 'path', 'value'],
  type: ['kind'],
  verification: ['verify', 'check'],
};
const WORDS = { bin: 'command', binary: 'command', tool: 'command', pip: 'python', npm: 'node' };
const NAMING = ['command', ...KEYS.command, 'skill', 'packages', 'name', ...KEYS.name];
const MARKS_AN_ENTRY = new Set([...NAMING.filter((key) => key !== 'packages'), 'type', ...KEYS.type]);
const BOUNDS = Object.entries({ version: '', minversion: '>=', maxversion: '<=' });

/** Reads one dependency that is written as a mapping. `key` is its name, when it stands under that. */
export function readEntry(field: Field, list: ListKind, into: Declared, key?: string): void {
  const entry = readObject(field, dependencySchema(), { keys: KEYS, words: WORDS });
  const names = key === undefined ? listOf(child(field, ...NAMING)).map((item) => textOf(item) ?? '') : [key];
  if (names.length === 0) return report(field, 'unreadable', 'skills.expectedNamingKey');
  // What is of an unknown type, such as a service, must not be looked for as a package.
  if (list.kind === 'package' && child(field, 'type') && !(entry.type ?? entry.command ?? entry.skill))
    return;

  const kind = kindOf(field, entry, list);
  const needs = names.flatMap((name) => declare(field, name, kind, into) ?? []);
  for (const need of needs) addDetails(need, field, entry);
  const provides = needs.map(({ name }) => name);
  if (entry.install) into.recipes.push(...readRecipes(child(field, 'install'), provides));
  checkBounds(field, entry);
}

/** Whether a mapping describes one dependency, and does not list several by name. */
export function isEntry(field: Field, list?: ListKind): boolean {
  // Among variables KEY and PATH are names, and their values may be secrets.
  const marks = (key: string): boolean =>
    list?.kind === 'env' ? /^([Nn]ame|[Kk]ey)$/.test(key) : MARKS_AN_ENTRY.has(looseKey(key));
  return entriesOf(field).some(([key, { value }]) => marks(key) && typeof value !== 'object');
}

function kindOf(field: Field, entry: Entry, list: ListKind): ListKind {
  const manager = entry.manager === undefined ? list.manager : String(entry.manager).toLowerCase();
  const defaulted = list.kind === 'env' && child(field, 'default') !== undefined;
  const optional =
    entry.required === undefined ? (entry.optional ?? (list.optional || defaulted)) : !entry.required;
  const as = (kind: ListKind['kind']): ListKind => ({ kind, manager, optional });

  if (entry.command !== undefined || entry.type === 'cli' || entry.type === 'system') return as('command');
  if (entry.skill !== undefined) return as('skill');
  const kind = entry.type ?? list.kind;
  if (kind === 'package' && (manager === 'pip' || manager === 'uv')) return as('python');
  return as(kind === 'package' && !manager && entry.verification ? 'command' : kind);
}

function addDetails(
  need: Need,
  field: Field,
  { type, installer, manager, verification, network = false }: Entry,
): void {
  for (const [key, sign] of BOUNDS) {
    const bound = child(field, key);
    const written = textOf(bound);
    if (bound && written) narrow(need, bound, /^v?\d/.test(written) ? sign + written : written);
  }
  if (need.kind === 'python') need.installer = installer ?? (manager === 'uv' ? 'uv' : undefined);
  const isManifest = /\.ya?ml$/i.test(field.source.file);
  if (need.kind === 'command' && (type === 'cli' || (!type && isManifest && child(field, 'command'))))
    need.cli = true;
  if (!verification) return;
  if (need.kind === 'command') need.verification = { command: verification.trim(), network };
  else report(field, 'uncheckable', 'skills.strayVerification');
}

function checkBounds(field: Field, entry: Entry): void {
  const [min, max] = [entry.min_version, entry.max_version].map(
    (bound) => /^v?(\d.*)/.exec(String(bound))?.[1],
  );
  if (!min || !max || min.startsWith(`${max}.`)) return;
  if (byNumbers(min, max) > 0)
    report(child(field, 'minversion') ?? field, 'unreadable', 'skills.noVersionFits', { min: quoted(min) });
}
