import type { ArrayNode, Node, ObjectNode, Token, ValueNode } from '@humanwhocodes/momoa';
import { msg } from '../messages/message.ts';
import { attempt } from './disk.ts';
import {
  isComment,
  JsonFault,
  memberOf,
  nodeAt,
  parseDocument,
  type JsonDocument,
  type JsonPath,
} from './json-document.ts';

// Each edit touches only the characters that it must, so the user's layout, order and comments stay.

type Container = ObjectNode | ArrayNode;
type Splice = [from: number, to: number, text: string];

/** Sets the value at a path, making the objects on the way. */
export function setValue(document: JsonDocument, path: JsonPath, value: unknown): JsonDocument {
  const node = nodeAt(document, path);
  if (node) return spliced(document, [[startOf(node), endOf(node), JSON.stringify(value)]]);
  const parentPath = path.slice(0, -1);
  const key = String(path.at(-1));
  const parent = nodeAt(document, parentPath);
  if (!parent || (parent.type === 'Null' && parentPath.length > 0)) {
    return setValue(document, parentPath, { [key]: value });
  }
  if (parent.type !== 'Object') throw wrongType(parent, parentPath, 'files.notObject');
  return append(document, parent, `${JSON.stringify(key)}: `, value);
}

/** Adds to the end of a list, since Codex binds its trust in a hook to the hook's position. */
export function addToList(document: JsonDocument, path: JsonPath, item: unknown): JsonDocument {
  const list = nodeAt(document, path);
  if (!list || list.type === 'Null') return setValue(document, path, [item]);
  if (list.type !== 'Array') throw wrongType(list, path, 'files.notList');
  return append(document, list, '', item);
}

/** Removes the value at a path, and each object or list that holds nothing else, not even a comment. */
export function removeValue(document: JsonDocument, path: JsonPath): JsonDocument {
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(document, parentPath);
  const child = childAt(document, path);
  if (!child || (parent?.type !== 'Object' && parent?.type !== 'Array')) return document;

  const whole = childAt(document, parentPath);
  if (childrenOf(parent).length === 1 && !tokensIn(document, whole ?? parent).some(isComment)) {
    return whole && !document.keeps?.includes(parentPath.join('.'))
      ? removeValue(document, parentPath)
      : spliced(document, [[startOf(parent) + 1, endOf(parent) - 1, '']]);
  }

  const before = tokensIn(document, parent).filter((token) => endOf(token) <= startOf(child));
  const after = tokensIn(document, parent).filter((token) => startOf(token) >= endOf(child));
  const comma = [
    after.find((token) => !isComment(token)),
    before.findLast((token) => !isComment(token)),
  ].find((token) => token?.type === 'Comma');
  const previous = before.at(-1) ?? parent;
  // A line comment would swallow whatever else stands on the child's last line.
  const keepsBreak =
    previous.type === 'LineComment' && !/^,?[ \t]*[\r\n]/.test(document.text.slice(endOf(child)));
  return spliced(document, [
    [keepsBreak ? startOf(child) : endOf(previous), endOf(child), ''],
    ...(comma ? [[startOf(comma), endOf(comma), ''] satisfies Splice] : []),
  ]);
}

/** The empty objects and lists of the text `before` that an edit filled. They are the user's, so its undo keeps them. */
export function filledPaths(before = '', after = ''): string[] {
  const emptyIn = (node: ValueNode, path: string[]): string[] => {
    if (node.type !== 'Object' && node.type !== 'Array') return [];
    if (childrenOf(node).length === 0) return [path.join('.')];
    return (node.type === 'Object' ? node.members : []).flatMap(({ name, value }) =>
      emptyIn(value, [...path, name.type === 'String' ? name.value : name.name]),
    );
  };
  const [was = [], still = []] = [before, after].map((text) =>
    attempt(() => emptyIn(parseDocument(text, 'json5').root, [])),
  );
  return was.filter((path) => path !== '' && !still.includes(path));
}

function append(document: JsonDocument, parent: Container, label: string, value: unknown): JsonDocument {
  const { text, tokens } = document;
  const last = childrenOf(parent).at(-1);
  if (last && parent.loc.start.line === parent.loc.end.line) {
    return spliced(document, [[endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`]]);
  }

  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=["'\w])/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(text, parent);
  const indent = last && last.loc.start.line > parent.loc.start.line ? indentAt(text, last) : outer + unit;
  const item = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', newline + indent);

  const closer = endOf(parent) - 1;
  const tail = tokens.filter(
    (token) => endOf(token) <= closer && startOf(token) >= (last ? endOf(last) : startOf(parent)),
  );
  const end = endOf(tail.at(-1) ?? last ?? parent);
  if (!last) return spliced(document, [[end, closer, item + newline + outer]]);
  if (tail.some((token) => token.type === 'Comma')) return spliced(document, [[end, end, `${item},`]]);
  return spliced(document, [[endOf(last), end, `,${text.slice(endOf(last), end)}${item}`]]);
}

function spliced({ text, syntax, keeps }: JsonDocument, splices: Splice[]): JsonDocument {
  const edited = splices
    .toSorted((a, b) => b[0] - a[0])
    .reduce((result, [from, to, inserted]) => result.slice(0, from) + inserted + result.slice(to), text);
  return { ...parseDocument(edited, syntax), keeps };
}

/** An element, or a member with its key. The root is neither. */
function childAt(document: JsonDocument, path: JsonPath): Node | undefined {
  const step = path.at(-1);
  if (typeof step === 'string') return memberOf(nodeAt(document, path.slice(0, -1)), step);
  return step === undefined ? undefined : nodeAt(document, path);
}

function tokensIn({ tokens }: JsonDocument, node: Node): Token[] {
  return tokens.filter((token) => startOf(token) >= startOf(node) && endOf(token) <= endOf(node));
}

function childrenOf(parent: Container): Node[] {
  return parent.type === 'Object' ? parent.members : parent.elements;
}

function indentAt(text: string, node: Node): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', startOf(node)) + 1))?.[0] ?? '';
}

function startOf(node: Node): number {
  return node.loc.start.offset;
}

function endOf(node: Node): number {
  return node.loc.end.offset;
}

function wrongType(node: ValueNode, path: JsonPath, id: 'files.notObject' | 'files.notList'): JsonFault {
  return new JsonFault(
    msg(id, { place: path.length > 0 ? path.join('.') : msg('files.content') }),
    node.loc.start.line,
  );
}
