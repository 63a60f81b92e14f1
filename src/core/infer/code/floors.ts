import { isProgram, isWeak, locator, type Code, type Notes } from '../notes/notes.ts';
import type { Node, Tree } from './tree.ts';

/** The first release of an interpreter that can run a node of this type, if it passes the test. */
export type Floor<Syntax = unknown> = [
  version: string,
  type: string,
  test?: RegExp | ((node: Node<Syntax>, tree: Tree<Syntax>) => unknown),
];

/** Notes the oldest release of `name` that can run a script, at the first line that needs it. `floors` rise. */
export function readFloor<Syntax>(
  name: string,
  floors: Floor<Syntax>[],
  tree: Tree<Syntax>,
  code: Code,
  notes: Notes,
): void {
  if (!isProgram(code) || isWeak(code.role)) return;
  for (const [version, type, test = /^/] of floors.toReversed()) {
    const node = tree
      .all(type)
      .find((each) => (test instanceof RegExp ? test.test(each.text) : test(each, tree)));
    if (!node) continue;
    const kind = name === 'bash' ? 'standard' : 'command';
    notes.occurrences.push({
      kind,
      name,
      role: code.role,
      wanted: `>=${version}`,
      ofSyntax: true,
      at: locator(code)(node.from),
    });
    return;
  }
}
