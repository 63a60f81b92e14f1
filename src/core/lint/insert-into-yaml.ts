import { isMap, isNode, isScalar, isSeq, parseDocument, type Node, type Scalar } from 'yaml';

/** Why a list cannot be added to, in words that follow "because". */
export class Uneditable extends Error {}

/**
 * Adds `items` to the list at `path` of a YAML mapping, making what is absent, in the style of what is there. A
 * string on the way may hold JSON. Text is inserted, and nothing is written anew, so that comments and layout stay.
 */
export function insertIntoYaml(source: string, path: string[], items: string[], newline: string): string {
  const splice = (start: number, text: string, end = start): string =>
    source.slice(0, start) + text + source.slice(end);
  const belowLine = (offset: number, column: number, lines: string[]): string => {
    const last = source.slice(0, offset).trimEnd().length;
    const end = last + source.slice(last).search(/[\r\n]|$/);
    return splice(end, lines.map((line) => newline + ' '.repeat(column) + line).join(''));
  };
  const columnOf = (offset: number): number => offset - source.lastIndexOf('\n', offset - 1) - 1;

  const into = (
    node: unknown,
    keys: string[],
    owner: { name: string; column: number; inFlow: boolean },
  ): string => {
    const [key, ...rest] = keys;
    if (!isNode(node) || !node.range) throw new Uneditable(`\`${owner.name}\` has no value`);
    const [start, end] = node.range;
    const isNothing =
      (isScalar(node) && (node.value ?? '') === '') ||
      (isSeq(node) && key !== undefined && node.items.length === 0);
    if (isNothing && start === end && !owner.inFlow && key !== undefined)
      return belowLine(start, owner.column + 2, blockLines(keys, items));
    if (isNothing)
      return splice(
        start,
        `${source[start - 1] === ' ' ? '' : ' '}${flowText(keys, items)}${source[end] === '#' ? ' ' : ''}`,
        end,
      );

    if (isMap(node) && key !== undefined) {
      const pair = node.items.find((item) => isScalar(item.key) && String(item.key.value).trim() === key);
      const column = columnOf(start);
      if (pair) return into(pair.value, rest, { name: key, column, inFlow: node.flow === true });
      if (!node.flow) return belowLine(end, column, blockLines(keys, items));
      const last = node.items.at(-1);
      const entry = `"${key}": ${flowText(rest, items)}`;
      return last ? splice(endOf(last.value ?? last.key), `, ${entry}`) : splice(start + 1, entry);
    }
    if (isSeq(node) && key === undefined) {
      if (!node.flow)
        return belowLine(
          end,
          columnOf(start),
          items.map((item) => `- ${plain(item)}`),
        );
      const last = node.items.at(-1);
      return last ? splice(endOf(last), `, ${quoted(items)}`) : splice(start + 1, quoted(items));
    }
    if (isScalar(node) && typeof node.value === 'string') {
      if (key !== undefined && node.value.trimStart().startsWith('{')) return intoJson(node, keys);
      // One string stands for a list, and may hold several names with commas between.
      if (key === undefined && node.value.includes(','))
        return splice(node.type === 'PLAIN' ? end : end - 1, `, ${items.join(', ')}`);
      if (key === undefined) return splice(start, `[${source.slice(start, end)}, ${quoted(items)}]`, end);
    }
    throw new Uneditable(`\`${owner.name}\` is not ${key === undefined ? 'a list' : 'a mapping'}`);
  };

  const intoJson = (node: Scalar, keys: string[]): string => {
    const [outerStart = 0, outerEnd = 0] = node.range ?? [];
    const start = source.indexOf('{', outerStart);
    const end = source.lastIndexOf('}', outerEnd - 1) + 1;
    const json = source.slice(start, end);
    if (node.type !== 'QUOTE_DOUBLE') return splice(start, insertIntoYaml(json, keys, items, newline), end);
    const edited = insertIntoYaml(json.replaceAll('\\"', '"'), keys, items, newline);
    return splice(start, edited.replaceAll('"', '\\"'), end);
  };

  const { contents } = parseDocument(source, { uniqueKeys: false });
  if (contents === null)
    return (
      source +
      blockLines(path, items)
        .map((line) => line + newline)
        .join('')
    );
  return into(contents, path, { name: 'the front matter', column: 0, inFlow: false });
}

function endOf(node: unknown): number {
  return (node as Node).range?.[1] ?? 0;
}

function blockLines([key, ...rest]: string[], items: string[]): string[] {
  return rest.length === 0
    ? [`${key}: [${items.map(plain).join(', ')}]`]
    : [`${key}:`, ...blockLines(rest, items).map((line) => `  ${line}`)];
}

function flowText([key, ...rest]: string[], items: string[]): string {
  return key === undefined ? `[${quoted(items)}]` : `{"${key}": ${flowText(rest, items)}}`;
}

function quoted(items: string[]): string {
  return items.map((item) => JSON.stringify(item)).join(', ');
}

/** Bare where YAML reads it back as the same string. */
function plain(item: string): string {
  return /^[A-Za-z][\w.+-]*$/.test(item) && !/^(?:true|false|null|yes|no|on|off|y|n)$/i.test(item)
    ? item
    : JSON.stringify(item);
}
