import type { Parser } from '@lezer/common';
import { MAX_DEPTH, TooDeep } from '../notes/notes.ts';

/** A node of a syntax tree, in one shape for every parser. */
export interface Node<Syntax = unknown> {
  type: string;
  text: string;
  from: number;
  /** The parser's own node. */
  syntax: Syntax;
  children: Node<Syntax>[];
  parent?: Node<Syntax>;
  previous?: Node<Syntax>;
  next?: Node<Syntax>;
}

export class Tree<Syntax = unknown> {
  /** In the order of the text. */
  readonly nodes: Node<Syntax>[] = [];

  readonly #byType = new Map<string, Node<Syntax>[]>();

  constructor(readonly text: string) {}

  add(type: string, from: number, to: number, syntax: Syntax, parent?: Node<Syntax>): Node<Syntax> {
    const previous = parent?.children.at(-1);
    const node = { type, text: this.text.slice(from, to), from, syntax, children: [], parent, previous };
    if (previous) previous.next = node;
    parent?.children.push(node);
    this.nodes.push(node);
    if (!this.#byType.get(type)?.push(node)) this.#byType.set(type, [node]);
    return node;
  }

  all(type: string): readonly Node<Syntax>[] {
    return this.#byType.get(type) ?? [];
  }
}

const SILENT =
  /^(?:[()[\]{},;:.]|\?\.|\w*Comment|Escape|Subscript|new|(?:Parenthesized|Await)Expression|await)$/;

/** Leaves out punctuation, comments and brackets. `aliases` give a grammar's nodes the names that languages share. */
export function parseTree(parser: Parser, text: string, aliases: ReadonlyMap<string, string>): Tree {
  const tree = new Tree(text);
  const cursor = parser.parse(text).cursor();
  const visit = (depth: number, parent?: Node): void => {
    if (depth > MAX_DEPTH) throw new TooDeep();
    const { name, from, to } = cursor;
    // Only its dots and commas tell the names of a Python import apart.
    const isSilent = SILENT.test(name) && !(parent?.type === 'ImportStatement' && /^[.,]$/.test(name));
    const node = isSilent ? parent : tree.add(aliases.get(name) ?? name, from, to, undefined, parent);
    if (!cursor.firstChild()) return;
    do visit(depth + 1, node);
    while (cursor.nextSibling());
    cursor.parent();
  };
  visit(0);
  return tree;
}

/** The node itself, then what it stands in, innermost first. */
export function outwards<Syntax>(node: Node<Syntax>): Node<Syntax>[] {
  const nodes = [];
  for (let each: Node<Syntax> | undefined = node; each; each = each.parent) nodes.push(each);
  return nodes;
}

/** Makes a search for the first node in a subtree that passes `test`. It searches no subtree twice. */
export function searchFor<Syntax = unknown>(
  test: (node: Node<Syntax>) => unknown,
): (root: Node<Syntax> | undefined) => Node<Syntax> | undefined {
  const known = new WeakMap<Node<Syntax>, Node<Syntax> | undefined>();
  return function search(root): Node<Syntax> | undefined {
    if (!root || known.has(root)) return root && known.get(root);
    let found = test(root) ? root : undefined;
    for (const child of root.children) found ??= search(child);
    known.set(root, found);
    return found;
  };
}

/** What stands between a string's quotes. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type !== 'String') return undefined;
  const [opening = '', quote = ''] = /^\w*("""|'''|.)/.exec(node.text) ?? [];
  return node.text.slice(opening.length, -quote.length);
}

/** `subprocess.run` for a call of that, and nothing for any other node. Of a long chain, its end. */
export function calleeOf(node: Node | undefined): string {
  return (node?.type === 'CallExpression' && node.children[0]?.text.slice(-100)) || '';
}

export function argumentsOf(call: Node): Node[] {
  return call.children.find(({ type }) => type === 'ArgList')?.children ?? [];
}

/** The variable, or the keyword argument, that a value is given to. */
export function holderOf({ previous }: Node): Node | undefined {
  const target = previous?.type === 'AssignOp' ? previous.previous : undefined;
  return target?.type === 'TypeDef' ? target.previous : target;
}
