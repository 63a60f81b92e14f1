import { isDeepStrictEqual } from 'node:util';
import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  visit,
  type Document,
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { isMapping } from './data.ts';
import { parseYaml } from './yaml-document.ts';

// The text is spliced and never printed anew: a printer turns 004417 into 4417.

type Collection = YAMLMap | YAMLSeq;

/** A step of a path: the map, and its entry for that key. */
interface Stop {
  map: YAMLMap;
  pair?: Pair;
}

interface Style {
  /** Write what is added inside braces and brackets as JSON, for readers that take it for JSON5. */
  json?: boolean;
}

/**
 * Sets the value at a path of keys, making the maps on the way. Undefined deletes it, with the maps that held nothing
 * else. A list keeps the items that stay, and gets new ones at its end. No comment is lost.
 */
export function setInYaml(text: string, path: readonly string[], value: unknown, style: Style = {}): string {
  const document = parseYaml(text);
  const old = valueIn(document, path);
  if (isDeepStrictEqual(old, value)) return text;
  const stops = stopsOf(document, path);
  const again = (edited: string): string => setInYaml(edited, path, value, style);

  const unshared = withoutSharing(text, document, stops);
  if (unshared !== text) return again(unshared);

  const stop = stops.at(-1);
  const rest = path.slice(stops.length);
  const nested = rest.reduceRight((inner, key) => ({ [key]: inner }), value);
  if (!stop) return firstEntry(text, document, nested);
  const { map, pair } = stop;
  if (!pair) return added(text, map, { [path[stops.length - 1] ?? '']: nested }, style);

  const node = pair.value;
  if (isSeq(node) && rest.length === 0 && (value === undefined || Array.isArray(value))) {
    const [had, wanted] = [old as unknown[], (value ?? []) as unknown[]];
    // Items are added before others go, so that a block list is never left empty on the way.
    const fresh = without(wanted, had);
    if (fresh.length > 0) return again(added(text, node, fresh, style));
    const gone = without(had, wanted).at(-1);
    if (gone === undefined && value !== undefined) return text;
    if (
      wanted.length > 0 ||
      had.length > 1 ||
      (had.length === 1 && (node.flow || isRemarked(text, pair, node)))
    ) {
      const at = had.findLastIndex((item) => isDeepStrictEqual(item, gone));
      return again(removed(text, node, node.items[at]));
    }
  }
  return value === undefined ? pruned(text, stops) : replaced(text, map, pair, nested, style);
}

/** The value at a path of keys, through aliases. */
export function valueIn(document: Document, path: readonly string[]): unknown {
  let node: unknown = document.contents;
  for (const key of path) {
    const map = isAlias(node) ? node.resolve(document) : node;
    node = isMap(map) ? map.get(key, true) : undefined;
  }
  return isNode(node) ? (node.toJS(document) ?? undefined) : undefined;
}

function stopsOf({ contents }: Document, path: readonly string[]): Stop[] {
  const stops: Stop[] = [];
  let map: unknown = contents;
  for (const key of path) {
    if (!isMap(map)) break;
    const pair: Pair | undefined = map.items.find((item) => isScalar(item.key) && item.key.value === key);
    stops.push({ map, pair });
    map = pair?.value;
  }
  return stops;
}

/** Writes out one alias through which the change would reach another place. */
function withoutSharing(text: string, document: Document, stops: Stop[]): string {
  const changing = new Set<unknown>(stops.map(({ pair }) => pair?.value));
  const last = stops.at(-1)?.pair?.value;
  if (isCollection(last)) visit(last, { Node: (_, node) => void changing.add(node) });
  let edited = text;
  visit(document, {
    Alias(_, alias) {
      if (!changing.has(alias) && !changing.has(alias.resolve(document))) return undefined;
      edited = splice(text, startOf(alias), endOf(alias), copyOf(alias, document));
      return visit.BREAK;
    },
  });
  return edited;
}

function copyOf(node: unknown, document: Document): string {
  const copy = (inner: unknown): string => copyOf(inner, document);
  if (isAlias(node)) return copy(node.resolve(document));
  if (isPair(node)) return `${copy(node.key)}: ${copy(node.value)}`;
  if (isMap(node)) return `{ ${node.items.map(copy).join(', ')} }`;
  if (isSeq(node)) return `[${node.items.map(copy).join(', ')}]`;
  if (!isScalar(node)) return 'null';
  return typeof node.value === 'string' ? inline(node.value, {}) : node.source || 'null';
}

function firstEntry(text: string, document: Document, value: unknown): string {
  const newline = newlineOf(text);
  const lines = blockLines(value).join(newline);
  const closing = document.directives?.docEnd
    ? text.search(/[\r\n](?:---|\.\.\.)\s*(?:#.*(?:[\r\n]\s*|$))*$/)
    : undefined;
  const end = text.slice(0, closing).trimEnd().length;
  if (end === 0) return lines + newline + text;
  return splice(text, lineEnd(text, end), lineEnd(text, end), newline + lines);
}

/** `value` is a map of the entries to add, or a list of the items. */
function added(text: string, collection: Collection, value: unknown, style: Style): string {
  const last = collection.items.at(-1);
  if (!collection.flow) return below(text, last, indentOf(text, collection), blockLines(value));
  const items = inline(value, style).slice(1, -1);
  if (last) return splice(text, endOf(last), endOf(last), `, ${items.trim()}`);
  return splice(text, startOf(collection) + 1, startOf(collection) + 1, items);
}

function replaced(text: string, map: YAMLMap, pair: Pair, value: unknown, style: Style): string {
  const node = pair.value;
  if (!isNode(node)) return splice(text, endOf(pair), endOf(pair), `: ${inline(value, style)}`);
  const [start, end] = [startOf(node), endOf(node)];
  if (start === end && !map.flow && isMapping(value))
    return below(text, pair, `${indentOf(text, map)}  `, blockLines(value));
  const written = isScalar(node) && typeof value === 'string' ? quotedAs(node.type, value) : undefined;
  const fresh = written ?? inline(value, style);
  if (start === end) {
    const colon = text.indexOf(':', endOf(pair.key)) + 1;
    return splice(text, colon, colon, ` ${fresh}`);
  }
  // A block list may stand in its key's column, where nothing else may.
  const isFlush = isSeq(node) && !node.flow && indentOf(text, node) === indentOf(text, map);
  return splice(text, start, Math.min(end, lineEnd(text, end)), isFlush ? `  ${fresh}` : fresh);
}

/** Removes the last stop's entry, or the outermost one that holds only that. */
function pruned(text: string, stops: Stop[]): string {
  const [{ map, pair }, outer] = [stops.at(-1) as Stop, stops.at(-2)];
  // Braces in a block are the user's own, since we write none there.
  const isOurs = outer && map.items.length === 1 && map.flow === outer.map.flow;
  return isOurs && !isRemarked(text, outer.pair, pair)
    ? pruned(text, stops.slice(0, -1))
    : removed(text, map, pair);
}

/** A comment stands between a key and the first thing under it. */
function isRemarked(text: string, pair: Pair | undefined, first: unknown): boolean {
  return text.slice(endOf(pair?.key), startOf(first)).includes('#');
}

function removed(text: string, collection: Collection, item: unknown): string {
  if (collection.flow) return removedFromFlow(text, collection, item);
  const [start, end] = [lineStart(text, startOf(item)), lineEnd(text, endOf(item))];
  const comment = /#.*/.exec(text.slice(endOf(item), end))?.[0];
  if (comment) return splice(text, start, end, indentOf(text, collection) + comment);
  const before = /(?:\r\n?|\n)$/.exec(text.slice(Math.max(0, start - 2), start))?.[0].length;
  return before ? splice(text, start - before, end, '') : text.slice(end).replace(/^(?:\r\n?|\n)/, '');
}

function removedFromFlow(text: string, collection: Collection, item: unknown): string {
  const items: unknown[] = collection.items;
  const at = items.indexOf(item);
  const [from, to] =
    at > 0
      ? [endOf(items[at - 1]), endOf(item)]
      : items.length > 1
        ? [startOf(item), startOf(items[1])]
        : [startOf(collection) + 1, endOf(collection) - 1];
  const gap = text.slice(from, startOf(item)) + text.slice(endOf(item), to);
  // Where a comment stands between the items, only the comma goes.
  return splice(text, from, to, gap.includes('#') ? gap.replace(/^((?:\s|#.*[\r\n])*),/, '$1') : '');
}

function below(text: string, item: unknown, indent: string, lines: string[]): string {
  const at = lineEnd(text, endOf(item));
  return splice(text, at, at, lines.map((line) => newlineOf(text) + indent + line).join(''));
}

function blockLines(value: unknown): string[] {
  if (Array.isArray(value)) return value.map((item) => `- ${inline(item, {})}`);
  return Object.entries(value as object).flatMap(([key, inner]) =>
    isMapping(inner)
      ? [`${inline(key, {})}:`, ...blockLines(inner).map((line) => `  ${line}`)]
      : [`${inline(key, {})}: ${inline(inner, {})}`],
  );
}

function inline(value: unknown, style: Style): string {
  const each = (inner: unknown): string => inline(inner, style);
  if (Array.isArray(value)) return `[${value.map(each).join(', ')}]`;
  if (isMapping(value)) {
    const entries = Object.entries(value).map(([key, inner]) => `${each(key)}: ${each(inner)}`);
    return `{ ${entries.join(', ')} }`;
  }
  const isBare =
    typeof value === 'string' &&
    /^(?:[\p{L}_/]|~\/)[\p{L}\d_./+@-]*(?::[\p{L}\d_./+@-]+)*$/u.test(value) &&
    !/^(?:true|false|null|yes|no|on|off|y|n)$/i.test(value);
  return isBare && !style.json ? value : JSON.stringify(value);
}

function quotedAs(type: string | undefined, value: string): string | undefined {
  if (type === 'QUOTE_DOUBLE') return JSON.stringify(value);
  return type === 'QUOTE_SINGLE' && !/\p{C}/u.test(value) ? `'${value.replaceAll("'", "''")}'` : undefined;
}

function without(items: readonly unknown[], others: readonly unknown[]): unknown[] {
  return items.filter((item) => !others.some((other) => isDeepStrictEqual(item, other)));
}

function startOf(item: unknown): number {
  return (isPair(item) ? (item.key as Node) : (item as Node)).range?.[0] ?? 0;
}

/** The end of its last character: the parser's own range takes in the line ends and comments that follow a block. */
function endOf(item: unknown): number {
  if (isPair(item)) return endOf(item.value ?? item.key);
  if (isCollection(item) && !item.flow) return endOf(item.items.at(-1));
  return (item as Node).range?.[1] ?? 0;
}

function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : Math.max(text.lastIndexOf('\n', at - 1), text.lastIndexOf('\r', at - 1)) + 1;
}

function lineEnd(text: string, at: number): number {
  // A block scalar ends after its line's end.
  if (lineStart(text, at) === at) return at - (text.endsWith('\r\n', at) ? 2 : 1);
  return at + text.slice(at).search(/[\r\n]|$/);
}

function indentOf(text: string, collection: Collection): string {
  return /^ */.exec(text.slice(lineStart(text, startOf(collection))))?.[0] ?? '';
}

function newlineOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

function splice(text: string, from: number, to: number, inserted: string): string {
  return text.slice(0, from) + inserted + text.slice(to);
}
