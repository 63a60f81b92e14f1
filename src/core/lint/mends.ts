import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../files/disk.ts';
import { LIMITS } from '../skills/limits.ts';
import { splitFrontMatter } from '../skills/syntax/front-matter.ts';
import { asItLooks } from '../skills/syntax/odd-characters.ts';
import { readYaml, type YamlFile } from '../skills/syntax/read-yaml.ts';

/** A file, and what Skillbar made of it. */
interface Reading {
  /** Without their ends. */
  lines: string[];
  yaml: YamlFile;
  /** The index of the closing fence. A manifest has none. */
  closing?: number;
  /** The name that the skill goes by, if agents read this file. */
  name?: string;
}

/** The lines that take the place of the one at that index. */
type Change = [at: number, ...lines: string[]];

interface Mend {
  changes: (reading: Reading) => Change[];
  /** The keys whose values it may change. Without them it changes only how the file is written. */
  keys?: RegExp;
}

/** The slips that have one safe mending, in the order in which they are tried. */
const MENDS = {
  characters: {
    changes: ({ lines, yaml }) => yaml.odd.map(({ line }) => [line - 1, asItLooks(lines[line - 1] ?? '')]),
  },
  fences: { changes: bareFences },
  tabs: { changes: spacesForTabs },
  quotes: {
    changes: (reading) => [...repairedValues(reading), ...bracketedProse(reading)],
    keys: /^(description|argument-hint)$/,
  },
  repeats: { changes: repeatedLines },
  case: {
    changes: (reading) => rewrite(reading, /^(name|description|metadata)(?=:)/i, (key) => key.toLowerCase()),
    keys: /^(name|description|metadata)$/i,
  },
  name: { changes: missingName, keys: /^name$/ },
  metadata: { changes: unquotedMetadata, keys: /^metadata$/ },
} satisfies Record<string, Mend>;

export type MendKind = keyof typeof MENDS;

/** The text with its slips mended. A mend after which the YAML would say something else is left out. */
export function mendText(
  written: string,
  isMarkdown: boolean,
  name?: string,
): { text: string; kinds: MendKind[] } {
  const kinds: MendKind[] = [];
  // A body may be many times the size of any YAML, and is left out.
  const cut = 2 * LIMITS.yamlCharacters;
  let text = written.slice(0, cut);
  let reading = read(text, isMarkdown, name);
  for (const [kind, { changes, keys }] of Object.entries<Mend>(MENDS)) {
    const next = reading ? changed(text, changes(reading)) : text;
    if (next === text) continue;
    const after = read(next, isMarkdown, name);
    const rest = (some?: Reading): unknown =>
      some && Object.entries(some.yaml.data).filter(([key]) => !keys?.test(key));
    if (!isDeepStrictEqual(rest(reading), rest(after))) continue;
    [text, reading] = [next, after];
    kinds.push(kind as MendKind);
  }
  return { text: text + written.slice(cut), kinds };
}

function read(text: string, isMarkdown: boolean, name?: string): Reading | undefined {
  const lines = linesOf(text).map(([, line = '']) => line);
  const source = lines.join('\n');
  return attempt(() => {
    if (!isMarkdown) return { lines, yaml: readYaml(source) };
    const { yaml, bodyLine } = splitFrontMatter(source);
    return yaml && { lines, yaml, closing: bodyLine - 2, name };
  });
}

function linesOf(text: string): RegExpExecArray[] {
  return [...text.matchAll(/([^\r\n]*)(\r*\n|\r|$)/g)];
}

// Each line keeps its own end.
function changed(text: string, changes: Change[]): string {
  if (changes.length === 0) return text;
  const byLine = new Map(changes.map(([at, ...lines]) => [at, lines]));
  return linesOf(text)
    .map(
      ([whole, , end], at) =>
        byLine
          .get(at)
          ?.map((line) => line + end)
          .join('') ?? whole,
    )
    .join('');
}

/** The lines above the closing fence that a replacement changes. */
function rewrite(
  { lines, closing }: Reading,
  pattern: RegExp,
  replace: (found: string, at: number) => string,
): Change[] {
  return lines.slice(0, closing).flatMap((line, at): Change[] => {
    const next = line.replace(pattern, (found) => replace(found, at));
    return next === line ? [] : [[at, next]];
  });
}

function bareFences({ lines, closing }: Reading): Change[] {
  if (closing === undefined) return [];
  const opening = lines.findIndex((line) => line.trim() !== '');
  const first = lines[opening] ?? '';
  // Text above the front matter is the author's to move.
  if (!/^-{3,}\s*(ya?ml\s*)?$|^(name|description):/i.test(first) || !/^[-.\s]+$/.test(lines[closing] ?? ''))
    return [];
  const above = lines.slice(0, opening).map((_, at): Change => [at]);
  return [...above, first.startsWith('-') ? [opening, '---'] : [opening, '---', first], [closing, '---']];
}

function spacesForTabs(reading: Reading): Change[] {
  if (!reading.yaml.quirks.some(({ kind }) => kind === 'tabs')) return [];
  const repaired = reading.yaml.source.split('\n');
  return rewrite(
    reading,
    /^[ \t-]*\t[ \t-]*/,
    (margin, at) => /^[ -]+/.exec(repaired[at] ?? '')?.[0] ?? margin,
  );
}

/** Writes each value as the reader repaired it, which joins one of several lines on its first. */
function repairedValues({ lines, yaml }: Reading): Change[] {
  const repaired = yaml.source.split('\n');
  const wordsOf = (some: string[]): string => some.join('').replace(/[^\p{L}\p{N}]/gu, '');
  return yaml.quirks.flatMap(({ kind, line }): Change[] => {
    if (kind !== 'loose') return [];
    // The fault's line may be a later one of the value.
    const start = repaired.findLastIndex((text, at) => at < line && text !== '');
    const next = repaired.findIndex((text, at) => at > start && text !== '');
    const written = lines.slice(start, next === -1 ? repaired.length - 1 : next);
    while (written.length > 1 && /^(#|\s*$)/.test(written.at(-1) ?? '')) written.pop();
    const mended = repaired[start] ?? '';
    // A comment among those lines would be lost.
    if (wordsOf(written) !== wordsOf([mended])) return [];
    return written.map((_, index) => (index === 0 ? [start, mended] : [start + index]));
  });
}

// To YAML `argument-hint: [file]` is a list.
function bracketedProse(reading: Reading): Change[] {
  return rewrite(reading, /(?<=^(?:description|argument-hint): +)\[[^"'#]*\](?= *$)/, (list) =>
    JSON.stringify(list),
  );
}

function repeatedLines({ lines, yaml, closing }: Reading): Change[] {
  if (!yaml.quirks.some(({ kind }) => kind === 'repeated-key')) return [];
  const head = lines.slice(0, closing);
  const isWhole = (at: number): boolean =>
    /^[\w-]+: +[^\s|>]/.test(head[at] ?? '') && !/^\s/.test(head[at + 1] ?? '');
  return head.flatMap((line, at): Change[] => (isWhole(at) && head.indexOf(line) < at ? [[at]] : []));
}

function missingName({ lines, yaml, name }: Reading): Change[] {
  const isAbsent = !Object.keys(yaml.data).some((key) => /^name$/i.test(key));
  if (!name || !isAbsent || lines[0] !== '---') return [];
  return [
    [
      0,
      '---',
      `name: ${/^[a-z][\w-]*$/.test(name) && !/^(true|false|null)$/i.test(name) ? name : JSON.stringify(name)}`,
    ],
  ];
}

function unquotedMetadata(reading: Reading): Change[] {
  const { metadata } = reading.yaml.data;
  if (
    typeof metadata !== 'string' ||
    !/^\{.*\}$/.test(metadata) ||
    !attempt((): unknown => JSON.parse(metadata))
  )
    return [];
  return rewrite(reading, /(?<=^metadata: +)(["'])\{.*\}\1(?= *$)/, () => metadata);
}
