import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { MAX_DEPTH, TooDeep } from '../notes/notes.ts';
import { outwards, searchFor, Tree, type Node } from './tree.ts';

export type ShellNode = Node<SyntaxNode>;
export type ShellTree = Tree<SyntaxNode>;

// The parser reads the text anew at each level of `$( )` or `${ }`, so one counts as many levels.
const EXPANSION_DEPTH = 30;

/** Words are left out, unless something in them is expanded. */
export function parseShell(text: string): ShellTree {
  let open = 0;
  // The plain cases are refused before the parser has worked through them.
  for (const mark of text.match(/\$[({]|[)}]/g) ?? []) {
    open = Math.max(0, open + (mark.length === 2 ? 1 : -1));
    if (open > MAX_DEPTH) throw new TooDeep();
  }
  const tree = new Tree<SyntaxNode>(text);
  const visit = (syntax: SyntaxNode, depth: number, parent?: ShellNode): void => {
    if (depth > MAX_DEPTH) throw new TooDeep();
    if (syntax.type === 'Word' && !/[$`(]/.test(syntax.text)) return;
    // The positions in an escaped backtick refer to another string.
    if (syntax.type === 'Script' && syntax.source !== undefined) return;
    const node = tree.add(syntax.type, syntax.pos, syntax.end, syntax, parent);
    const step = /Expansion$|Substitution$/.test(syntax.type) ? EXPANSION_DEPTH : 1;
    forEachChild(syntax, (child) => visit(child, depth + step, node));
  };
  visit(parse(text), 0);
  return tree;
}

/** The words of a simple command. None for any other node. */
export function argvOf({ syntax }: ShellNode): string[] {
  if (syntax.type !== 'Command' || !syntax.name) return [];
  return [syntax.name.value, ...syntax.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))];
}

/** `A` for a word that is `$A`, `${A}` or `${A[@]}`, perhaps with an empty default. */
export function variableIn(word: string | undefined): string | undefined {
  return /^\$\{?(\w+)(?::?-|\[@\])?\}?$/.exec(word ?? '')?.[1];
}

/** The values that the script gives to each of its variables. An array is the words that it starts with. */
export function valuesOf(tree: ShellTree): Map<string, string[][]> {
  const values = new Map<string, string[][]>();
  for (const { syntax } of tree.nodes) {
    if (syntax.type !== 'Assignment' || (syntax.append && syntax.value.type !== 'Word')) continue;
    const words = syntax.value.type === 'Word' ? [syntax.value] : syntax.value.elements;
    if (!values.has(syntax.name)) values.set(syntax.name, []);
    values.get(syntax.name)?.push(words.map(({ value }) => value));
  }
  return values;
}

/** Where a branch ends the script, or notes that it must. */
export const stopIn = searchFor<SyntaxNode>((node) =>
  node.syntax.type === 'Assignment'
    ? /^missing/i.test(node.syntax.name) || isFailureFlag(node)
    : /^(?:exit [1-9$]|return [1-9]|(?:die|fail|fatal|abort|error|error_exit)\b)/i.test(
        argvOf(node).slice(0, 2).join(' '),
      ),
);

const decisive = new WeakMap<ShellNode, Set<string>>();

/** `bad=1`, in a script that later exits on that variable. */
function isFailureFlag(node: ShellNode): boolean {
  const [, name] = /^(\w+)(?:=["']?(?:1|true|false|\$\(\(.*\+ ?1 ?\)\))["']?$|\+=)/.exec(node.text) ?? [];
  const root = name && outwards(node).at(-1);
  if (!root) return false;
  if (!decisive.has(root)) decisive.set(root, new Set(exitConditions(root).join(' ').match(/\w+/g)));
  return decisive.get(root)?.has(name) ?? false;
}

function exitConditions(node: ShellNode): string[] {
  if (/^exit "?\$/.test(node.text) && node.type === 'Command') return [node.text];
  const isTest = node.type === 'If' || node.type === 'AndOr';
  return [
    ...(isTest && exitIn(node) ? [node.children[0]?.text ?? ''] : []),
    ...node.children.flatMap(exitConditions),
  ];
}

const exitIn = searchFor<SyntaxNode>((node) => /^exit [1-9]/.test(argvOf(node).join(' ')));
