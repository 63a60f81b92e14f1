import { isDeepStrictEqual } from 'node:util';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Node,
  type YAMLMap,
} from 'yaml';
import { isMapping } from '../../files/data.ts';
import { msg } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import { LIMITS } from '../limits.ts';

import { SyntaxFault } from './syntax-fault.ts';

export type KeyPath = readonly (string | number)[];

export interface FullYaml {
  data: unknown;
  /** The line of a key that is written twice with one value. */
  repeatedKey?: number;
  /** The line of that key or item, or of its nearest ancestor. */
  lineOf: (path: KeyPath) => number;
}

interface Conversion {
  anchors: Map<string, Node>;
  aliased: number;
  repeatedKey?: number;
  lineAt(node: unknown): number;
}

/** YAML as plain data, within the limits. Tags are ignored, so nothing is constructed or evaluated. */
export function fullYaml(source: string): FullYaml {
  const lineCounter = new LineCounter();
  const options = { lineCounter, schema: 'failsafe', uniqueKeys: false, prettyErrors: false };
  const { contents, errors } = parseDocument(source, options);
  const [error] = errors;
  if (error) {
    const unclosed = /must (be sufficiently indented and )?end with|Missing closing/.test(error.message);
    const { line } = lineCounter.linePos(unclosed ? openedAt(contents, error.pos[0]) : error.pos[0]);
    if (error.code === 'RESOURCE_EXHAUSTION') throw tooDeep(line);
    const cause = oneLine(error.message, 120);
    throw new SyntaxFault(unclosed ? msg('skills.unclosed') : msg('skills.badYaml', { cause }), line);
  }

  const lineAt = (node: unknown): number => lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line;
  const conversion: Conversion = { anchors: new Map(), aliased: 0, lineAt };
  const data = convert(contents, conversion, 0);
  return { data, repeatedKey: conversion.repeatedKey, lineOf: (path) => lineAt(nodeAt(contents, path)) };
}

function convert(node: unknown, conversion: Conversion, depth: number, alias?: Node): unknown {
  if (!isNode(node)) return null;
  if (depth > LIMITS.yamlDepth) throw tooDeep(conversion.lineAt(alias ?? node));
  if (alias && ++conversion.aliased > LIMITS.aliasedValues) {
    const message = msg('skills.tooManyAliases', { limit: LIMITS.aliasedValues });
    throw new SyntaxFault(message, conversion.lineAt(alias), 'ERR_SKILL_LIMIT');
  }
  if (isAlias(node)) {
    const target = conversion.anchors.get(node.source);
    if (target) return convert(target, conversion, depth, alias ?? node);
    throw new SyntaxFault(msg('skills.noAlias'), conversion.lineAt(node));
  }
  if (node.anchor && !alias) conversion.anchors.set(node.anchor, node);
  if (isScalar(node))
    return node.type === 'PLAIN' && !node.tag ? plainScalar(node.source ?? '') : node.source;
  if (isSeq(node)) return node.items.map((item) => convert(item, conversion, depth + 1, alias));
  return isMap(node) ? convertMapping(node, conversion, depth + 1, alias) : null;
}

/** An unquoted value. It is a number only when that loses nothing, so the version 1.10 does not become 1.1. */
function plainScalar(source: string): string | number | boolean | null {
  if (/^(|~|null|Null|NULL)$/.test(source)) return null;
  if (/^(true|True|TRUE|false|False|FALSE)$/.test(source)) return /^t/i.test(source);
  return /^-?\d[\d.]*$/.test(source) && String(Number(source)) === source ? Number(source) : source;
}

function convertMapping(node: YAMLMap, conversion: Conversion, depth: number, alias?: Node): unknown {
  const merged: [string, unknown][] = [];
  const entries = new Map<string, unknown>();
  for (const pair of node.items) {
    const key = isScalar(pair.key)
      ? (pair.key.source ?? '')
      : JSON.stringify(convert(pair.key, conversion, depth, alias));
    const value = convert(pair.value, conversion, depth, alias);
    if (key === '<<') {
      const bases = [value].flat().filter(isMapping).reverse();
      merged.push(...bases.flatMap(Object.entries<unknown>));
      continue;
    }
    if (entries.has(key)) {
      const line = conversion.lineAt(pair.key);
      // Some agents load a second description, and take it.
      if (key !== 'description' && !isDeepStrictEqual(entries.get(key), value))
        throw new SyntaxFault(msg('skills.keyTwice', { key: oneLine(key, 60) }), line, 'ERR_SKILL_AMBIGUOUS');
      conversion.repeatedKey ??= line;
    }
    entries.set(key, value);
  }
  return Object.fromEntries([...merged, ...entries]);
}

/** Where the innermost bracket or quotation that reaches this offset starts. */
function openedAt(root: Node | null, offset: number): number {
  let start = offset;
  visit(root, {
    Value(_, node, path) {
      if (path.length > LIMITS.yamlDepth) return visit.BREAK;
      const [from = 0, , to = 0] = node.range ?? [];
      const opens = isScalar(node) ? node.type?.startsWith('QUOTE') : node.flow;
      if (opens && from < offset && offset <= to) start = from;
      return undefined;
    },
  });
  return start;
}

function nodeAt(root: unknown, path: KeyPath): unknown {
  let [node, found] = [root, root];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === step) : undefined;
    node = isSeq(node) && typeof step === 'number' ? node.items[step] : pair?.value;
    found = pair?.key ?? node ?? found;
  }
  return found;
}

function tooDeep(line: number): SyntaxFault {
  return new SyntaxFault(msg('skills.tooDeep', { limit: LIMITS.yamlDepth }), line, 'ERR_SKILL_LIMIT');
}
