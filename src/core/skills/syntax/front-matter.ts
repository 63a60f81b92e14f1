import matter from 'gray-matter';
import { msg } from '../../messages/message.ts';
import { detached } from '../../text/plain-text.ts';
import { lineAt } from '../code-blocks.ts';

import { asItLooks, INVISIBLE, ODD_SPACE, oddOn } from './odd-characters.ts';
import { checkYamlSize, readYaml, type YamlFile } from './read-yaml.ts';
import { SyntaxFault } from './syntax-fault.ts';

export interface MarkdownFile {
  /** Absent when the file has no front matter. */
  yaml?: YamlFile;

  body: string;
  bodyLine: number;
}

const OPENING = /^\s*-{3,}\s*(?:ya?ml\s*)?$/i;
const FOREIGN_OPENING = /^(?:---[ \t]*[a-z]+|\+\+\+)\s*$/i;
const BLANK = `[${ODD_SPACE}${INVISIBLE}]`;
const CLOSING = new RegExp(String.raw`^(?:${BLANK}*---.*|\.\.\.[ \t]*)$`, 'm');
const INDENTED_CLOSING = /^[ \t]*---[ \t]*$/m;
const KNOWN_KEY = /^\s*["']?(name|description|metadata|requires|dependencies|parameters)["']?\s*[:：]/;
const MAX_PREAMBLE_LINES = 30;

/** Splits a Markdown text, whose lines end in `\n`, at its front matter. Throws a SyntaxFault. */
export function splitFrontMatter(text: string): MarkdownFile {
  const head = text.split('\n', text.startsWith('---\n') ? 1 : MAX_PREAMBLE_LINES * 2);
  const above = linesAbove(head.map(asItLooks));
  if (above === undefined) return { body: text, bodyLine: 1 };

  const rest = text.slice(head.slice(0, above).reduce((length, line) => length + line.length + 1, 0));
  const closing = (/^[ \t]/.test(head[above - 1] ?? '') ? INDENTED_CLOSING : CLOSING).exec(rest);
  // gray-matter would take the whole body for the front matter.
  if (!closing) throw new SyntaxFault(msg('skills.neverClosed'), above || 1);
  // Blank lines stand for those above, so that every line has the file's own number.
  const source = detached('\n'.repeat(above) + rest.slice(0, closing.index));
  const yaml = readMatter(source);

  const closingLine = lineAt(source, source.length);
  const fences = head.slice(0, above).flatMap((line, at) => (/\p{L}/u.test(line) ? [] : oddOn(line, at + 1)));
  yaml.odd = [...fences, ...yaml.odd, ...oddOn(closing[0], closingLine)];

  return { yaml, body: rest.slice(closing.index + closing[0].length + 1), bodyLine: closingLine + 1 };
}

// Between bare fences, since gray-matter takes a word after the first for a language, and evaluates `js`.
function readMatter(source: string): YamlFile {
  checkYamlSize(source);
  const yaml = (block: string): YamlFile => readYaml(`${block.slice(1)}\n`);
  const { data } = matter(`---\n${source}---`, { engines: { yaml } });
  return 'lineOf' in data ? (data as YamlFile) : readYaml('');
}

/** How many lines stand above the YAML, its opening fence included. */
function linesAbove(head: string[]): number | undefined {
  const first = head.findIndex((line) => line.trim() !== '');
  for (const [index, line] of head.slice(0, MAX_PREAMBLE_LINES).entries()) {
    // A file that was copied from a chat may be one code block. Any later block is a sample.
    if (/^\s*(```|~~~)/.test(line) && index !== first) break;
    if (index === first && /^```ya?ml/.test(line) && KNOWN_KEY.test(head[index + 1] ?? ''))
      throw new SyntaxFault(msg('skills.inCodeBlock'), index + 1);
    const fenced = OPENING.test(line);
    if (index === first && !fenced && FOREIGN_OPENING.test(line))
      throw new SyntaxFault(msg('skills.notYaml'), index + 1);
    if (fenced && index === first) return index + 1;
    // Below other text, --- may as well be a rule or a title's underline.
    if (fenced && startsFrontMatter(head.slice(index + 1))) return index + 1;
    if (index === first && KNOWN_KEY.test(line) && head.some((other) => OPENING.test(other))) return index;
  }
  return undefined;
}

function startsFrontMatter(lines: string[]): boolean {
  const end = lines.findIndex((line) => OPENING.test(line));
  const block = lines.slice(0, end === -1 ? undefined : end).filter((line) => !/^(#|\s*$)/.test(line));
  return (
    /^\s*["']?[\w.-]+["']?\s*[:：]/.test(block[0] ?? '') &&
    block.some((line) => KNOWN_KEY.test(line.toLowerCase()))
  );
}
