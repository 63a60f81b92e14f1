import JSON5 from 'json5';
import { lineAt } from '../code-blocks.ts';

/** A slip in the YAML that Skillbar forgives. `loose` is a value that is not valid as it is written. */
export interface Quirk {
  kind: 'tabs' | 'loose' | 'repeated-key';
  line: number;
}

/** Every repair keeps the number of lines, so that a fault's line is still the file's. */
export interface Repair {
  source: string;
  quirk: Quirk;
}

const TOP_KEY = /^([A-Za-z_][\w.-]*)[ \t]*:(?=\s|$)/;

// Under these keys the layout carries meaning, so their lines are never joined into text.
const STRUCTURED =
  /^\s*(metadata|requires?|requirements|prerequisites|dependencies|bins|any_?bins|os|arch|platforms|install|parameters|permissions|entrypoint)\s*:/i;

/** The readings of YAML that is indented with tabs, the likeliest first. */
export function withoutTabs(source: string): Repair[] {
  const first = source.search(/^[ -]*\t/m);
  if (first === -1) return [];
  // An editor that swaps spaces for tabs leaves only runs that are narrower than its tab.
  const widest = Math.max(...source.split('\n').map((line) => /^\t*( *)/.exec(line)?.[1]?.length ?? 0));
  const widths = [2, 4, 8].sort((a, b) => Number(a <= widest) - Number(b <= widest));
  return widths.map((width) => ({
    source: source.replace(/^[ \t-]+/gm, (margin) =>
      margin
        .split('\t')
        .reduce((done, next) => done.padEnd((Math.floor(done.length / width) + 1) * width) + next),
    ),
    quirk: { kind: 'tabs', line: lineAt(source, first) },
  }));
}

/** YAML misreads JSON5's comments and its `key:value`, so such a `metadata` is rewritten as JSON. */
export function withJsonMetadata(source: string, always: boolean): string {
  const lines = source.split('\n');
  const start = lines.findIndex((line) => /^metadata[\w.]*:/i.test(line));
  if (start === -1) return source;
  const { key, text, end } = entryAt(lines, start);
  const bare = text.replace(/"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g, '""');
  if (!text.startsWith('{') || !(always || /\w:\S|\/[/*]/.test(bare))) return source;
  try {
    return replaced(lines, start, end, `${key}: ${JSON.stringify(JSON5.parse(text))}`);
  } catch {
    return source;
  }
}

/** Mends the fault on that line (from 1) when only one reading makes sense. */
export function repairLine(source: string, line: number): Repair | undefined {
  const lines = source.split('\n');
  const written = lines[line - 1] ?? '';
  const loose = (text: string): Repair => ({
    source: replaced(lines, line - 1, line, text),
    quirk: { kind: 'loose', line },
  });

  const spaced = written

    .replace(/^( *[A-Za-z_][\w-]*)(?:：|:(?=[^\s/]))/, '$1: ');
  if (spaced !== written) return loose(spaced);

  const start = lines.slice(0, line).findLastIndex((other) => TOP_KEY.test(other));
  if (start !== -1 && !STRUCTURED.test(lines[start] ?? '')) {
    const { key, text, end } = entryAt(lines, start);
    const rest = lines.slice(start + 1, end);
    // Between quotation marks, a line need not be indented.
    const isQuoted = /^(["']).*\1$/s.test(text);
    if (
      isText(text) &&
      rest.every((other) => (isQuoted || /^(\s|#|$)/.test(other)) && !STRUCTURED.test(other))
    ) {
      return {
        source: replaced(lines, start, end, `${key}: ${JSON.stringify(asText(text))}`),
        quirk: { kind: 'loose', line: start + 1 },
      };
    }
  }

  const [, lead, text = ''] = /^( *(?:- +)?[\w-]+: +| *- +)(\S.*)$/.exec(written) ?? [];
  if (!lead || start === line - 1 || STRUCTURED.test(written) || /^["'[{|>]/.test(text)) return undefined;
  return loose(lead + JSON.stringify(text.trim()));
}

/** The value of the top-level key on that line (from 1), as it is written. */
export function writtenText(source: string, line: number): string {
  return asText(entryAt(source.split('\n'), line - 1).text);
}

function entryAt(lines: string[], start: number): { key: string; text: string; end: number } {
  const next = lines.findIndex((line, index) => index > start && TOP_KEY.test(line));
  const end = next === -1 ? lines.length : next;
  const entry = lines
    .slice(start, end)
    .filter((line) => !line.startsWith('#'))
    .join('\n');
  const colon = entry.indexOf(':');
  return { key: entry.slice(0, colon).trim(), text: entry.slice(colon + 1).trim(), end };
}

// A bracket or a quotation mark that is never closed may mean that the file was cut short.
function isText(text: string): boolean {
  const closer = { '[': ']', '{': '}', '"': '"', "'": "'" }[text.charAt(0)];
  return closer === undefined || text.includes(closer, 1);
}

function asText(text: string): string {
  const joined = text
    .replace(/^[|>][+-]?\s/, '')
    .replace(/\s+/g, ' ')
    .trim();
  return /^(["']).*\1$/.test(joined) ? joined.slice(1, -1) : joined;
}

function replaced(lines: string[], start: number, end: number, text: string): string {
  return [...lines.slice(0, start), text + '\n'.repeat(end - start - 1), ...lines.slice(end)].join('\n');
}
