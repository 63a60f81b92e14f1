import { parse, type MemberNode, type Token, type ValueNode } from '@humanwhocodes/momoa';
import { msg, type Text } from '../messages/message.ts';
import { english } from '../messages/speaker.ts';

/** What an agent's own parser accepts. Comments are always kept, whether or not it takes them. */
export type Syntax = 'json' | 'jsonc' | 'json5';
export type JsonPath = readonly (string | number)[];

export interface JsonDocument {
  text: string;
  syntax: Syntax;
  root: ValueNode;
  tokens: Token[];
  /** The objects and lists that a removal leaves in place when it empties them, as `filledPaths` names them. */
  keeps?: readonly string[];
}

/** A fault in a settings file. The parser's own message is dropped, since it may quote a secret. */
export class JsonFault extends Error {
  constructor(
    readonly text: Text,
    readonly line: number,
  ) {
    super(english(text));
  }
}

export function parseDocument(text: string, syntax: Syntax): JsonDocument {
  try {
    const { body, tokens = [] } = parse(text, {
      mode: syntax === 'json5' ? 'json5' : 'jsonc',
      allowTrailingCommas: syntax !== 'json',
      tokens: true,
    });
    return { text, syntax, root: body, tokens };
  } catch (error) {
    const line = error instanceof Error && 'line' in error ? Number(error.line) : 1;
    throw new JsonFault(msg('files.jsonInvalid', { syntax: syntax.toUpperCase() }), line);
  }
}

export function nodeAt({ root }: JsonDocument, path: JsonPath): ValueNode | undefined {
  return path.reduce<ValueNode | undefined>(
    (node, step) => (typeof step === 'string' ? memberOf(node, step)?.value : elementsOf(node)[step]),
    root,
  );
}

/** The string, number or boolean at a path. */
export function scalarAt(document: JsonDocument, path: JsonPath): string | number | boolean | undefined {
  const node = nodeAt(document, path);
  return node && 'value' in node ? node.value : undefined;
}

/** Of a key that is written twice, the last counts. */
export function memberOf(node: ValueNode | undefined, key: string): MemberNode | undefined {
  if (node?.type !== 'Object') return undefined;
  return node.members.findLast(({ name }) => (name.type === 'String' ? name.value : name.name) === key);
}

export function elementsOf(node: ValueNode | undefined): ValueNode[] {
  return node?.type === 'Array' ? node.elements.map((element) => element.value) : [];
}

export function isComment({ type }: Token): boolean {
  return type === 'LineComment' || type === 'BlockComment';
}
