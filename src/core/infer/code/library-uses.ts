import { abilitiesUsed, abilityNamed } from '../../catalog/abilities.ts';
import type { Reach } from './reach.ts';
import { argumentsOf, calleeOf, stringOf, type Node, type Tree } from './tree.ts';

/** Tells what a script uses of a library, by the names of its calls and of their options. */
export function usesIn(tree: Tree, reachOf: (node: Node) => Reach): (library: string) => string[] {
  const nodes = [
    ...tree.all('CallExpression'),
    ...tree.all('AssignOp').filter(({ parent }) => parent?.type === 'ArgList'),
    ...tree.all('PropertyDefinition'),
  ];
  const words = nodes.map(wordOf);
  let usual: string[] | undefined;
  const known = new Map<string, string[]>();
  return (library) => {
    const used =
      known.get(library) ??
      abilitiesUsed(library, words).filter((id) => {
        if (abilityNamed(id)?.lacks !== 'companion') return true;
        // A companion mostly serves one format among several, so a call on a rare path does not need it.
        usual ??= nodes.filter((node) => reachOf(node) !== 'rarely').map(wordOf);
        return abilitiesUsed(library, usual).includes(id);
      });
    known.set(library, used);
    return used;
  };
}

function wordOf(node: Node): string {
  if (node.type === 'AssignOp') return `${node.previous?.text}=${stringOf(node.next)?.slice(0, 20) ?? ''}`;
  if (node.type !== 'CallExpression') return node.text;
  // A second argument often chooses a back end, as in `BeautifulSoup(text, "lxml")`.
  const choice = stringOf(argumentsOf(node)[1]) ?? '';
  return /^[\w.-]{1,12}$/.test(choice) ? `${calleeOf(node)} ,${choice}` : calleeOf(node);
}
