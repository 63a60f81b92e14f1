import { INTRODUCTION_LINES, type BodyShape } from '../scripts/purpose.ts';
import { lineEnd, nextFenced } from '../../skills/code-blocks.ts';
import type { Evidence } from '../../skills/need.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { MAX_NOTES, type Notes } from '../notes/notes.ts';
import { readBlock } from './read-block.ts';
import { readProse } from './read-prose.ts';
import { isCondition, isDialogue, stanceOf, type Stance } from './stance.ts';

// Past this, a body is data that was pasted in.
const MAX_BODY = 400_000;
// A longer line is data too, and would make the patterns slow.
const MAX_LINE = 2000;
const HEADING = /^(#{1,6})[ \t]+(.*)/;
// A line that does a heading's work: `**Requirements:**`, `Optional:`.
const LABEL = /^(?:\*\*([^*]{2,60})\*\*[^`]{0,20}|([A-Z][^.:`]{2,40}):\s*)$/;

const STEP = /^\W*(?:step|phase|stage) +\d/i;

const ITEM = /^\s*(?:[-*+]|\d+[.)]) /;

/** Where the reader is in the document's outline. */
interface Outline {
  sections: { depth: number; stance: Stance; isStep: boolean }[];
  stance: Stance;
  /** The last paragraph or list item, since the last heading or block. */
  leadIn: string;
  /** A condition that ends in a colon holds for the list below it, whose items are indented at least this far. */
  conditionalFrom?: number;
  lastLine: number;
  tableHead: string;
}

export function readBody(
  skill: Partial<Pick<SkillDefinition, 'markdown' | 'program'>>,
  { file, text: whole }: { file: string; text: string },
  notes: Notes,
): BodyShape {
  const text = whole.slice(0, MAX_BODY);
  let offset = 0;
  let line = 1;
  for (; line < (skill.markdown?.bodyLine ?? 1); line++) offset = lineEnd(text, offset) + 1;
  let block = nextFenced(text, offset);
  const template = skill.program?.kind === 'template' ? skill.program : undefined;
  const shape: BodyShape = { sampleLines: 0, shellLines: 0, settingLines: 0, lines: 0 };
  // A body with no Markdown structure is the program, which has been read.
  if (template && !block) return shape;

  const outline: Outline = { sections: [], stance: 'usage', leadIn: '', lastLine: 0, tableHead: '' };
  while (offset < text.length && notes.occurrences.length + notes.references.length < MAX_NOTES) {
    if (block?.start === offset) {
      if (template?.line !== line + 1) {
        const place = { file, line: line + 1, leadIn: outline.leadIn, stance: stanceIn(outline) };
        const kind = readBlock(block, place, notes);
        if (/\b(?:MUST|MANDATORY)\b(?! NOT)/.test(outline.leadIn)) notes.steps.set(line + 1, 'must');
        else if (outline.sections.at(-1)?.isStep) notes.steps.set(line + 1, 'step');
        if (kind === 'sample') shape.sampleLines += block.lines;
        if (/^(?:ya?ml|hcl|toml|dockerfile)$/.test(block.language)) shape.settingLines += block.lines;
        if (kind === 'shell') shape.shellLines += block.lines;
      }
      outline.leadIn = '';
      line += block.lines + 2;
      offset = block.end;
      block = nextFenced(text, offset);
    } else {
      const end = lineEnd(text, offset);
      if (end - offset >= 3)
        readLine({ file, line, text: text.slice(offset, Math.min(end, offset + MAX_LINE)) }, outline, notes);
      line++;
      offset = end + 1;
    }
  }
  if (offset < whole.length) notes.unread.push({ file, line, limit: 'count' });
  return { ...shape, lines: line };
}

function stanceIn({ stance, conditionalFrom }: Outline): Stance {
  return conditionalFrom === undefined ? stance : 'aside';
}

function readLine(at: Evidence, outline: Outline, notes: Notes): void {
  const { text } = at;
  const heading = text[0] === '#' && HEADING.exec(text);
  let above = '';
  if (heading) enterSection(heading[1]?.length ?? 0, heading[2] ?? '', outline);
  else {
    const label = (text[0] === '*' || text[text.length - 1] === ':') && LABEL.exec(text);
    if (label)
      outline.stance = stanceOf(label[1] ?? label[2] ?? '', outline.sections.at(-1)?.stance ?? 'usage');
    const opens = ITEM.test(text) || /^\s*[|*]/.test(text) || at.line > outline.lastLine + 1;
    if (opens) followCondition(text, outline);
    else above = outline.leadIn.slice(-300);
    outline.leadIn = above ? `${above} ${text.trimStart()}` : text;
    outline.lastLine = at.line;
  }
  const isNested = !heading || (heading[1]?.length ?? 0) > 2;
  const isInList = outline.sections.at(heading ? -2 : -1)?.stance === 'requirements';
  // Far down, the requirements of a subsection are those of one feature.
  if (outline.stance === 'requirements' && at.line > INTRODUCTION_LINES && isNested && !isInList) {
    outline.stance = 'setup';
    if (heading) Object.assign(outline.sections.at(-1) ?? {}, { stance: 'setup' });
  }
  outline.tableHead = text[0] === '|' ? outline.tableHead || text : '';
  const stance =
    isDialogue(text) ||
    text.startsWith('<!--') ||
    /\b(?:fallback|without it|if (?:missing|absent))\b/i.test(outline.tableHead)
      ? 'aside'
      : stanceIn(outline);
  readProse({ at, stance, above, tableHead: outline.tableHead }, notes);
}

function followCondition(line: string, outline: Outline): void {
  const { leadIn } = outline;
  const indent = line.search(/\S/);
  if (indent < (outline.conditionalFrom ?? 0) || (indent === 0 && !ITEM.test(line)))
    outline.conditionalFrom = undefined;
  if (outline.conditionalFrom !== undefined || !ITEM.test(line) || !/:\W*$/.test(leadIn)) return;
  const from = ITEM.test(leadIn) ? leadIn.search(/\S/) + 1 : 0;
  if (indent >= from && isCondition(leadIn)) outline.conditionalFrom = from;
}

function enterSection(depth: number, title: string, outline: Outline): void {
  const { sections } = outline;
  const isTitle = sections.length === 0 && depth === 1 && title.includes(' ');
  while ((sections.at(-1)?.depth ?? 0) >= depth) sections.pop();
  outline.stance = isTitle ? 'usage' : stanceOf(title, sections.at(-1)?.stance ?? 'usage');
  // What a first-level heading says does not hold for the sections below it, as it is often the only one.
  sections.push({ depth, stance: depth === 1 ? 'usage' : outline.stance, isStep: STEP.test(title) });
  outline.conditionalFrom = undefined;
  outline.leadIn = '';
}
