import { outwards, type Node, type Tree } from './tree.ts';

/** How often a run of the script comes by: always, for one of its subcommands, or only under some condition. */
const REACHES = ['always', 'chosen', 'rarely'] as const;
export type Reach = (typeof REACHES)[number];

// Functions that every run of a script goes through, whoever calls them.
const STARTS = /^(?:main|__init__|constructor|\w*client|_?(?:check|ensure)_dep)/;
const CHOOSES = /\b(?:command|cmd|action|mode|argv)\b.*(?:==| in )/i;
const MAX_CALLERS = 8;

/** Follows a node out through its branches, and through the calls of the function that it stands in. */
export function reachIn(tree: Tree): (node: Node) => Reach {
  const known = new Map<Node, number>();
  let names: Map<string, Node[]> | undefined;

  const ofFunction = (definition: Node, depth: number): number => {
    const { previous, parent, children } = definition;
    const name =
      previous?.type === 'AssignOp'
        ? previous.previous
        : children.find(({ type }) => /^(?:VariableName|PropertyDefinition)$/.test(type));
    // A callback runs when the call that it is handed to does.
    if (!name) return parent ? rankOf(parent, depth) : 0;
    if (STARTS.test(name.text)) return 0;
    if (depth > MAX_CALLERS) return 1;
    if (!names) {
      names = new Map();
      for (const node of [...tree.all('VariableName'), ...tree.all('PropertyName')])
        if (!names.get(node.text)?.push(node)) names.set(node.text, [node]);
    }
    const ranks = (names.get(name.text) ?? [])
      .filter((use) => use !== name)
      .slice(0, 20)
      .map((use) => {
        const isCalled = (use.type === 'PropertyName' ? use.parent : use)?.next?.type === 'ArgList';
        return isCalled ? rankOf(use, depth + 1) : 1;
      });
    return ranks.length > 0 ? Math.min(...ranks) : 1;
  };

  const rankOf = (node: Node, depth: number): number => {
    let rank = 0;
    for (const each of outwards(node)) {
      if (each.type !== 'Function') {
        rank = Math.max(rank, branchRank(each));
        continue;
      }
      // While it is being followed, a function that calls itself adds nothing.
      if (!known.has(each)) known.set(each, 2).set(each, ofFunction(each, depth));
      return Math.max(rank, known.get(each) ?? 2);
    }
    return rank;
  };
  return (node) => REACHES[rankOf(node, 0)] ?? 'rarely';
}

function branchRank({ type, parent, previous }: Node): number {
  if (type === 'SwitchBody' || type === 'MatchClause')
    return /platform/.test(parent?.children[1]?.text ?? '') ? 2 : 1;
  if (parent?.type === 'TryStatement') return /^(?:try|else)$/.test(previous?.type ?? '') ? 0 : 2;
  if (parent?.type !== 'IfStatement' || /^(?:el)?if$/.test(previous?.type ?? '')) return 0;
  const condition = parent.children[1]?.text.slice(0, 200) ?? '';
  if (/__name__|require\.main|import\.meta/.test(condition)) return 0;
  if (/platform|os\.name/.test(condition)) return 2;
  return previous?.type === 'else' || CHOOSES.test(condition) ? 1 : 2;
}
