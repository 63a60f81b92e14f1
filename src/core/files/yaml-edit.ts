import { isDeepStrictEqual } from 'node:util';
import { isAlias, isMap, isNode, isScalar, isSeq, visit, YAMLMap, type Document, type Node } from 'yaml';

/**
 * Sets a value, or deletes it when undefined. No comment is lost: the one that heads the file stays there, and any
 * other whose line goes moves to the end.
 */
export function setValue(document: Document, path: readonly string[], value: unknown): void {
  const before = commentsOf(document);
  const heading = headingOf(document);
  document.contents = (changed(document, document.contents, path, value) ?? new YAMLMap()) as Node;
  const kept = new Set(commentsOf(document));
  const orphans = before.filter((comment) => !kept.has(comment));
  if (heading && orphans[0] === heading)
    document.commentBefore = [document.commentBefore, orphans.shift()].filter(Boolean).join('\n\n');
  if (orphans.length > 0) document.comment = [document.comment, ...orphans].filter(Boolean).join('\n');
}

/** The node with the value at `path` changed; undefined when nothing is left of it. */
function changed(document: Document, written: unknown, path: readonly string[], value: unknown): unknown {
  const [key, ...rest] = path;
  // A change through an alias must not reach the anchor's other users.
  const node = isAlias(written) ? document.createNode(written.toJS(document)) : written;
  if (key === undefined) return value === undefined ? undefined : merged(document, node, value);
  if (value === undefined && !(isMap(node) && node.has(key))) return written ?? undefined;

  const map = isMap(node) ? node : new YAMLMap();
  if (map.items.length === 0) map.flow = false;
  if (isScalar(node)) map.commentBefore = node.comment;
  const child = changed(document, map.get(key, true), rest, value);
  const pair = map.items.find((item) => String(item.key) === key);
  if (child === undefined) map.delete(key);
  else if (pair) pair.value = child;
  else map.add(document.createPair(key, child));
  return map.items.length > 0 || map.anchor ? map : undefined;
}

/** A node for `value` that reuses what it can of the old one, with its comments and its style. */
function merged(document: Document, node: unknown, value: unknown): unknown {
  if (Array.isArray(value) && isSeq(node)) {
    const old = [...node.items];
    node.items = value.map((item: unknown) => {
      const at = old.findIndex((each) => isNode(each) && isDeepStrictEqual(each.toJS(document), item));
      return at === -1 ? document.createNode(item) : old.splice(at, 1)[0];
    });
    return node;
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value) && isMap(node)) {
    node.items = node.items.filter(({ key }) => Object.hasOwn(value, String(key)));
    for (const [key, field] of Object.entries(value)) changed(document, node, [key], field);
    return node;
  }
  const fresh: Node = document.createNode(value);
  return isNode(node)
    ? Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore })
    : fresh;
}

function headingOf({ contents }: Document): string | null | undefined {
  const firstKey = isMap(contents) ? contents.items[0]?.key : undefined;
  return contents?.commentBefore ?? (isNode(firstKey) ? firstKey.commentBefore : undefined);
}

function commentsOf(document: Document): string[] {
  const comments: string[] = [];
  visit(document, {
    Node(_, { commentBefore, comment }) {
      for (const text of [commentBefore, comment]) if (text) comments.push(text);
    },
  });
  return comments;
}
