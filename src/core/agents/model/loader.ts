import type { DecodedText } from '../../files/read-text.ts';
import type { Text } from '../../messages/message.ts';

/** How an agent reads a SKILL.md. test/cli/agents/real-loaders.test.ts holds each against the real one. */
export interface Loader {
  /** The byte-order marks that it understands. */
  marks: DecodedText['bom'][];
  /** One byte that is not UTF-8 is enough for it to give up. */
  needsCleanBytes?: true;
  /** A carriage return alone ends a line too. */
  anyLineEnd?: true;
  /** Matches the start of a text whose lines end in `\n`. Its group is the front matter. */
  fence: RegExp;
  faultIn(frontMatter: string, read: Read): Fault | undefined;
}

/** `libyaml-lax` lets a key repeat. */
export type Parser = 'yaml' | 'js-yaml' | 'libyaml' | 'libyaml-lax';

/** Parses YAML as that library does, and checks these fields. A `name` that is absent and not required is the folder's. */
export type Read = (source: string, parser: Parser, fields?: Record<string, Field>) => Fault | undefined;

export type ValueKind = 'text' | 'number' | 'boolean' | 'null' | 'texts' | 'list' | 'mapping';

export interface Field {
  /** `filled`: not blank either. */
  required?: 'present' | 'filled';
  /** The first is the one to tell an author. */
  kinds?: ValueKind[];
  most?: number;
  /** Another rule for a text. */
  whyNot?: (text: string) => Text | undefined;
}

export interface Fault {
  reason: Text;
  /** In the front matter, from 1. */
  line: number;
  /** The YAML did not parse. */
  isSyntax?: true;
}
