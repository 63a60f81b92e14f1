import { attempt } from '../../files/disk.ts';
import { msg, type Text } from '../../messages/message.ts';

/** A character that looks like a space or like nothing, and is neither to YAML. Text from a web page is full of them. */
export interface OddCharacter {
  line: number;
  character: string;
}

export const ODD_SPACE = String.raw`\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000`;
export const INVISIBLE = String.raw`\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff`;
// A joiner between two letters or emoji belongs to them.
const JOINING = String.raw`(?<=[^\s -~])[\u200c\u200d][^\s -~]`;
// What is copied from a terminal may bring its colours along.
const COLOUR = String.raw`\x1b\[[\d;]*m`;
const ODD = new RegExp(`${COLOUR}|(?!${JOINING})[${ODD_SPACE}${INVISIBLE}]`, 'g');
// Each line is tried with a parse of its own. Those past this many are taken to matter.
const MAX_TRIED = 12;

/** The line as it looks. */
export function asItLooks(line: string): string {
  return line
    .replace(/^[^!-~]+/, (margin) => margin.replaceAll('\u3000', '  '))
    .replace(ODD, (character) => (isInvisible(character) ? '' : ' '));
}

export function oddOn(text: string, line: number): OddCharacter[] {
  const at = text.search(ODD);
  return at === -1 ? [] : [{ line, character: text.charAt(at) }];
}

/** YAML as it looks, on the lines where that gives other keys, names or nesting. In prose they are left alone. */
export function withoutOddCharacters(
  source: string,
  parse: (source: string) => { data: unknown; quirks: unknown[] },
): { source: string; odd: OddCharacter[] } {
  if (source.search(ODD) === -1) return { source, odd: [] };
  const lines = source.split('\n');
  const all = lines.flatMap((text, at) => oddOn(text, at + 1));
  const mended = (some: OddCharacter[]): string => {
    const chosen = new Set(some.map(({ line }) => line - 1));
    return lines.map((text, at) => (chosen.has(at) ? asItLooks(text) : text)).join('\n');
  };
  const read = (some: OddCharacter[]): { shape: string; repairs: number } | undefined => {
    const parsed = attempt(() => parse(mended(some)));
    return parsed && { shape: JSON.stringify(parsed.data, withoutProse), repairs: parsed.quirks.length };
  };
  const meant = read(all);
  const isEnough = (some: OddCharacter[]): boolean => {
    const reading = read(some);
    return !meant || (reading?.shape === meant.shape && reading.repairs <= meant.repairs);
  };

  if (isEnough([])) return { source, odd: [] };
  let odd = all;
  for (const tried of all.slice(0, MAX_TRIED)) {
    const others = odd.filter((other) => other !== tried);
    if (isEnough(others)) odd = others;
  }
  return { source: mended(odd), odd };
}

export function describeOdd({ line, character }: OddCharacter): Text {
  const kind = isInvisible(character)
    ? 'invisible'
    : ({ '\u00a0': 'noBreak', '\u3000': 'wide' }[character] ?? 'other');
  const code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  return msg('skills.oddCharacter', { line, kind, code });
}

function isInvisible(character: string): boolean {
  return character === '\ufeff' || !/\s/.test(character);
}

function withoutProse(key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return key !== 'description' && /^[!-~]*$/.test(asItLooks(value).trim()) ? value.trim() : '';
}
