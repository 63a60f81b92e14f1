import { isMapping } from '../../files/data.ts';
import { anyCommand, declare, type Declared, type ListKind } from './declare.ts';
import { isEntry, readEntry } from './entry.ts';
import { entriesOf, itemsOf, listOf, report, textOf, type Field } from './field.ts';

// `curl jq` is a list, and `Needs curl and jq` is prose.
const SPACED: Partial<Record<ListKind['kind'], RegExp>> = {
  command: /^(?!.* (and|or|the) )[a-z][\w.-]*( +[a-z][\w.-]*)+$/,
  env: /^[A-Z_][A-Z\d_]*( +[A-Z_][A-Z\d_]*)+$/,
};

/** Reads a list of names, of `name>=1.0` or of entries; or a mapping from names to their details. */
export function readDependencies(field: Field, list: ListKind, into: Declared): void {
  if (isMapping(field.value) && !isEntry(field, list)) {
    for (const [name, details] of entriesOf(field)) readNamed(name, details, list, into);
    return;
  }
  const spaced = typeof field.value === 'string' && SPACED[list.kind]?.test(field.value);
  const items = listOf(spaced ? { ...field, value: textOf(field)?.replace(/ +/g, ',') } : field);
  for (const item of items) {
    if (isEntry(item, list)) readEntry(item, list, into);
    else if (isMapping(item.value)) readDependencies(item, list, into);
    else if (item === field) report(item, 'unreadable', 'skills.expectedNames');
    else declare(item, textOf(item) ?? '', list, into);
  }
}

/** `git: ">=2"`, `API_KEY: optional, for search` or `jq: { required: false }`. */
export function readNamed(name: string, details: Field, list: ListKind, into: Declared): void {
  if (isMapping(details.value)) return readEntry(details, list, into, name);
  const text = textOf(details) ?? '';
  const optional = list.optional || /^optional|\(optional/i.test(text) || details.value === false;
  const range = list.kind !== 'env' && /^[<>=~^\d]/.test(text) ? ` ${text}` : '';
  declare(details, name + range, { ...list, optional }, into);
}

/** `anyBins`: one of these commands is enough. */
export function readAlternatives(field: Field, into: Declared): void {
  const groups = itemsOf(field).every(({ value }) => Array.isArray(value)) ? itemsOf(field) : [field];
  for (const group of groups) {
    const found: Declared = { needs: [], recipes: into.recipes };
    readDependencies(group, { kind: 'command' }, found);
    const names = found.needs.flatMap((need) => (need.kind === 'any-command' ? need.anyOf : [need.name]));
    if (names.length > 0) into.needs.push(anyCommand(names, true));
    if (found.needs.some(({ wanted }) => wanted)) report(group, 'uncheckable', 'skills.alternativeVersions');
  }
}
