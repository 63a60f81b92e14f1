/**
 * The groups of nodes that all reach each other (Kosaraju's algorithm), each after those that it leads to.
 * Nothing here recurses, since a chain may be thousands long.
 */
export function components<Node>(
  nodes: readonly Node[],
  targetsOf: (node: Node) => readonly Node[],
): Node[][] {
  const finished: Node[] = [];
  const sources = new Map<Node, Node[]>();
  const seen = new Set<Node>();
  const stack = [{ node: undefined as Node | undefined, rest: [...nodes] }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.pop();
    if (next === undefined) {
      if (top.node !== undefined) finished.push(top.node);
      stack.pop();
      continue;
    }
    if (top.node !== undefined)
      sources
        .set(next, sources.get(next) ?? [])
        .get(next)
        ?.push(top.node);
    if (!seen.has(next)) stack.push({ node: next, rest: [...targetsOf(next)] });
    seen.add(next);
  }

  const groups: Node[][] = [];
  for (const start of finished.reverse()) {
    if (!seen.delete(start)) continue;
    const group = [start];
    for (const member of group)
      group.push(...(sources.get(member) ?? []).filter((source) => seen.delete(source)));
    groups.push(group);
  }
  return groups.reverse();
}

/** A shortest way from a node back to itself, from that node on. Empty when there is none. */
export function cycleThrough<Node>(start: Node, targetsOf: (node: Node) => readonly Node[]): Node[] {
  const cameFrom = new Map<Node, Node | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const target of targetsOf(node)) {
      if (!cameFrom.has(target)) cameFrom.set(target, node);
      if (target !== start) continue;
      const way: Node[] = [];
      for (let step: Node | undefined = node; step !== undefined; step = cameFrom.get(step)) way.push(step);
      return way.reverse();
    }
  }
  return [];
}
