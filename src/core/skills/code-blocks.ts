export interface Fenced {
  /** The first word after the fence, in lower case. Empty when there is none. */
  language: string;
  /** Without the fences and their indentation. */
  text: string;
  /** How many lines stand between the fences. */
  lines: number;
  /** The offsets of the opening fence's line, and of the line after the closing fence's. */
  start: number;
  end: number;
  /** No fence closes it. */
  open: boolean;
}

export interface CodeBlock extends Pick<Fenced, 'language' | 'text' | 'open'> {
  /** Where `text` starts in the Markdown that was given, from 1. */
  line: number;
  /** The nearest heading above, or empty. */
  heading: string;
  /** A line in it would open a block with the same fence. */
  holdsFence: boolean;
}

const MARKS = /```|~~~/g;
// A fence may stand in a list item or a quotation.
const OPENING = /^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?=[^`]*$)|~{3,})[ \t]*\{?\.?([\w+#!-]*)/;
const CLOSING = /^([ \t>]*)(`{3,}|~{3,})[ \t]*$/;
const HEADING = /^ {0,3}#{1,6}[ \t]+(.*)/;

/** The fenced blocks of a Markdown text, whose lines end in `\n`. One that is left open runs to the end. */
export function codeBlocks(markdown: string): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  let [from, line, heading] = [0, 1, ''];
  for (let block; (block = nextFenced(markdown, from)); from = block.end) {
    const above = markdown.slice(from, block.start).split('\n');
    for (const each of above) heading = HEADING.exec(each)?.[1]?.trim() ?? heading;
    line += above.length;
    const { language, text, open } = block;
    const fence = /`{3,}|~{3,}/.exec(markdown.slice(block.start, block.end))?.[0];
    blocks.push({ language, text, open, line, heading, holdsFence: text.includes(`\n${fence}`) });
    line += block.lines + 1;
  }
  return blocks;
}

/** The first block at or after the line that starts at `from`. The text's lines end in `\n`. */
export function nextFenced(markdown: string, from: number): Fenced | undefined {
  for (MARKS.lastIndex = from; MARKS.test(markdown);) {
    const start = markdown.lastIndexOf('\n', MARKS.lastIndex - 1) + 1;
    const stop = lineEnd(markdown, MARKS.lastIndex);
    const opening = OPENING.exec(markdown.slice(start, stop));
    MARKS.lastIndex = stop;
    if (!opening) continue;

    const margin = opening[1] ?? '';
    const closing = closingLine(markdown, stop, opening[2] ?? '', margin);
    const last = closing < markdown.length || markdown.endsWith('\n') ? closing - 1 : closing;
    const text = markdown.slice(stop + 1, last);
    return {
      language: (opening[3] ?? '').toLowerCase(),
      text: margin ? withoutMargin(text, margin) : text,
      lines: last > stop ? lineAt(text, text.length) : 0,
      start,
      end: lineEnd(markdown, closing) + 1,
      open: closing === markdown.length,
    };
  }
  return undefined;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end === -1 ? text.length : end;
}

/** The line (from 1) that holds this offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Where the line that closes the fence starts, or the end of the text. */
function closingLine(markdown: string, from: number, fence: string, margin: string): number {
  for (let at = markdown.indexOf(fence, from); at !== -1;) {
    const start = markdown.lastIndexOf('\n', at) + 1;
    const stop = lineEnd(markdown, at);
    const closing = CLOSING.exec(markdown.slice(start, stop));
    if (closing?.[2]?.startsWith(fence) && (closing[1] ?? '').length < margin.length + 4) return start;
    at = markdown.indexOf(fence, stop);
  }
  return markdown.length;
}

function withoutMargin(text: string, margin: string): string {
  return text.replace(new RegExp(`^[ \\t${margin.includes('>') ? '>' : ''}]{1,${margin.length}}`, 'gm'), '');
}
