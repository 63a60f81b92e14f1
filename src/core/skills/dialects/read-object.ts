import { distance } from 'fastest-levenshtein';
import type * as z from 'zod';
import { msg, type Text } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { SchemaFault } from '../manifest-schema.ts';
import { child, entriesOf, looseKey, report, reportText, type Field, type FindingKind } from './field.ts';

type Shape = Record<string, z.ZodType>;

interface Leniency {
  /** Other loose keys for a key of the schema. */
  keys?: Record<string, string[]>;
  /** Other words for the values of an enum. */
  words?: Record<string, string>;
  /** What a value that the schema refuses does to the skill. */
  fault?: FindingKind;
}

const YES = /^(true|yes|on|1)$/i;
const NO = /^(false|no|off|0)$/i;

/** Validates a mapping key by key. A value that fails is reported and left out, and the others are kept. */
export function readObject<Keys extends Shape>(
  field: Field,
  schema: { shape: Keys },
  { keys = {}, words = {}, fault = 'unreadable' }: Leniency = {},
): { [Key in keyof Keys]?: z.output<Keys[Key]> } {
  const result: Record<string, unknown> = {};
  const known: string[] = [];
  for (const [key, valueSchema] of Object.entries(schema.shape)) {
    const spellings = [looseKey(key), ...(keys[key] ?? [])];
    known.push(...spellings);
    const inner = child(field, ...spellings);
    if (!inner) continue;
    const parsed = valueSchema.safeParse(inner.value);
    const mended = parsed.success
      ? parsed
      : respellings(inner.value, words)
          .map((value) => valueSchema.safeParse(value))
          .find(({ success }) => success);
    if (mended) result[key] = mended.data;
    else if (parsed.error) reportText(inner, fault, faultOf(parsed.error));
  }
  for (const [key, inner] of entriesOf(field)) {
    if (known.includes(looseKey(key))) continue;
    const meant = meantKey(key, Object.keys(schema.shape));
    if (meant) report(inner, fault, 'skills.misspeltKey', { meant });
    else report(inner, 'advice', 'skills.ignoredKey');
  }
  return result as { [Key in keyof Keys]?: z.output<Keys[Key]> };
}

// Our schemas give a message's id. The rest is zod's own wording.
function faultOf({ issues: [issue] }: z.ZodError): Text {
  const said = issue?.message ?? '';
  return said.startsWith('skills.')
    ? msg(said as SchemaFault)
    : oneLine(said.replace(/^Invalid \w+: /, ''), 300);
}

/** The key of which this one is a slip. */
export function meantKey(written: string, keys: readonly string[]): string | undefined {
  const loose = looseKey(written);
  return keys.find((key) => distance(loose, looseKey(key)) <= (key.length > 6 ? 2 : 1));
}

export function flagOf(value: unknown): boolean | undefined {
  const word = typeof value === 'string' ? value : JSON.stringify(value);
  return YES.test(word) || (NO.test(word) ? false : undefined);
}

function respellings(value: unknown, words: Record<string, string>): unknown[] {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  const list = typeof value === 'string' ? value.split(',').map((part) => part.trim()) : undefined;
  return [flagOf(value), word && (words[word] ?? word), list].filter((other) => other !== undefined);
}
