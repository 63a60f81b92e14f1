import type { Need, NeedKind } from '../need.ts';
import type { Recipe } from '../recipe.ts';
import { quoted, report, type Field } from './field.ts';
import { joinRanges, parseSpecifier, rangeOf, type Specifier } from './specifier.ts';

export interface Declared {
  needs: Need[];
  recipes: Recipe[];
}

/** What the key above a list says of its items. */
export interface ListKind {
  kind: Exclude<NeedKind, 'any-command'>;
  manager?: string;
  optional?: boolean;
}

const LITERAL_NAMES: Partial<Record<NeedKind, RegExp>> = {
  // What follows the name, such as `=value`, may be a secret.
  env: /^\$?\{?([A-Za-z_]\w*)\}?(?:\s*[=:(].*|\s+[-–—].*)?$/s,
  config: /^(\S+)$/,
  file: /^(?!(?:read|write|true)$)(.+)$/,
  mcp: /^(.+)$/,
};

/** Adds the need that one name stands for, with its range. `field` is where a fault is reported. */
export function declare(field: Field, text: string, list: ListKind, into: Declared): Need | undefined {
  const required = !list.optional;
  if (list.kind === 'command' && /^[\w.+-]+( ?\| ?[\w.+-]+)+$/.test(text)) {
    into.needs.push(anyCommand(text.split(/ ?\| ?/), required));
    return undefined;
  }
  const specifier = specifierOf(text, list.kind);
  if (!specifier) {
    const fault = text.includes(' ') ? 'uncheckable' : 'unreadable';
    if (list.kind === 'env' || !text) report(field, fault, 'skills.thisIsNoName');
    else report(field, fault, 'skills.noName', { text: quoted(text) });
    return undefined;
  }
  const { name, range, extras, optional, marker } = specifier;
  const kind = settledKind(list, specifier);
  const need: Need = { kind, name, required: required && !optional, origin: 'declared' };
  if (need.kind === 'package') need.manager = list.manager;
  if (marker) need.marker = marker;
  narrow(need, field, range);
  into.needs.push(need);
  if (extras && kind === 'python') {
    const scope = { provides: [name], os: [], origin: 'declared' as const };
    into.recipes.push({ kind: 'package', manager: 'pip', name: name + extras, ...scope });
  }
  return need;
}

export function anyCommand(anyOf: string[], required: boolean): Need {
  return { kind: 'any-command', name: anyOf.join('|'), anyOf, required, origin: 'declared' };
}

function specifierOf(text: string, kind: NeedKind): Specifier | undefined {
  const pattern = LITERAL_NAMES[kind];
  const literal = (name: string | undefined): Specifier | undefined =>
    name
      ? { name, range: '', extras: '', optional: /\boptional\b/.test(text.slice(name.length)) }
      : undefined;
  if (pattern) return literal(pattern.exec(text)?.[1]);
  // A skill's name may have spaces, and a versioned formula has an @ in its name.
  if (kind === 'package' && /^[a-z][\w-]*@\d+(\.\d+)?$/.test(text)) return literal(text);
  return parseSpecifier(text) ?? (kind === 'skill' ? literal(text) : undefined);
}

function settledKind(
  { kind, manager }: ListKind,
  { name, range, extras, marker }: Specifier,
): ListKind['kind'] {
  if (kind === 'config' && /^[~/]/.test(name)) return 'file';
  if (kind !== 'package' || manager) return kind;
  if (name.startsWith('@')) return 'node';
  return extras || marker?.includes('python') || /~=|!=/.test(range) ? 'python' : kind;
}

export function narrow(need: Need, field: Field, written: string): void {
  const notation = need.kind === 'python' ? 'pep440' : 'semver';
  const range = rangeOf(written, notation);
  if (range === undefined) report(field, 'unreadable', 'skills.noRange', { text: quoted(written) });
  need.wanted = joinRanges(need.wanted, range, notation);
}
