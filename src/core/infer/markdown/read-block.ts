import { posix } from 'node:path';
import { readMcpTools, readRequiredPlugins, readServerSettings } from './prose-neighbours.ts';
import { lineEnd, type Fenced } from '../../skills/code-blocks.ts';
import { readCode, type Notes } from '../notes/notes.ts';
import { shell } from '../languages/shell.ts';
import { isIgnoredCommand, isKnownCommand } from '../vocabulary/commands.ts';
import { pairs, words } from '../vocabulary/words.ts';
import { readSettings } from './prose-variables.ts';
import { announcesOutput, isDialogue, ROLE_OF_STANCE, stanceAfter, type Stance } from './stance.ts';

interface Place {
  file: string;
  line: number;
  /** Of the section. */
  stance: Stance;
  /** The line of prose before the block. */
  leadIn: string;
}

const SHELLS = words('bash sh shell zsh console terminal shell-session sh-session shellscript');
const PLAIN = new Set(['', 'text', 'txt', 'plaintext', 'plain']);
const SETTINGS = words('json json5 jsonc env dotenv ini');
const SAMPLES = words(`
  python py python3 typescript ts tsx javascript js jsx go rust java kotlin swift csharp cs c cpp ruby php dart elixir
  solidity vue svelte astro html css sql hcl yaml yml toml dockerfile graphql lua scala groovy prisma nginx`);

/** Samples that an agent can run as they stand. */
const RUNNERS = pairs('python=python3 py=python3 python3=python3 javascript=node js=node');

const PROMPT = /^[ \t]*[$%❯] \S/m;
// `# scripts/deploy.sh` opens a file that the agent is to write.
const FILE_CAPTION = /^(?:#!.*\n)?(?:#|\/\/) *(?:File: *)?([\w./-]+\.\w{1,4})\b(?: *[—–:-].*)?(?!.)/;

export function readBlock(
  { language, text }: Fenced,
  place: Place,
  notes: Notes,
): 'shell' | 'sample' | 'other' {
  const { file, line, leadIn } = place;
  const caption = FILE_CAPTION.exec(text.slice(0, 200));
  const isFile =
    place.stance === 'usage' && SHELLS.has(language) && (caption !== null || text.startsWith('#!'));
  const stance =
    !SHELLS.has(language) && isDialogue(text)
      ? 'aside'
      : stanceAfter(leadIn, isFile ? 'example' : place.stance);
  if (caption) notes.created.add(posix.basename(caption[1] ?? ''));

  if (/mcp__|plugin install/.test(text) && !/^(?:json|ya?ml|toml|markdown|md)/.test(language))
    for (const [index, each] of text.split('\n').entries()) {
      if (/^\s*(?:#|\/\/)/.test(each)) continue;
      const prose = { at: { file, line: line + index, text: each.slice(0, 2000) }, stance };
      readMcpTools(prose, notes);
      readRequiredPlugins(prose, notes);
    }
  // Settings are written to a file by their nature, so only the section tells whether they are for everyone.
  const ofSettings = /\b(?:optional|alternativ)/i.test(leadIn)
    ? stance
    : /\b(?:add|put|set)\b/i.test(leadIn)
      ? place.stance
      : stance;
  if (/^(?:json|toml|$)/.test(language))
    readServerSettings({ file, text, line, role: ROLE_OF_STANCE[ofSettings] }, notes);
  // Claude Code runs such a block when it loads the skill.
  if (language === '!') readCode(shell, { file, text, line, role: 'runs' }, notes);
  if (SAMPLES.has(language)) {
    const role = ROLE_OF_STANCE[stance] === 'mention' ? 'mention' : 'sample';
    const runner = RUNNERS.get(language);
    const isOrdered = /\b(?:run|execute) (?:it|this|them|the following|the (?:script|code))\b/i.test(leadIn);
    if (runner)
      notes.samples.push({
        runner,
        isOrdered,
        code: { file, text, line, role, example: line, isSample: true },
      });
    return 'sample';
  }
  if (SETTINGS.has(language))
    for (const part of partsOf(text, ofSettings))
      readSettings(
        { file, text: part.text, line: line + part.above, role: ROLE_OF_STANCE[part.stance] },
        notes,
      );
  const unmarked = PLAIN.has(language) ? 'plain' : undefined;
  if (unmarked ? !opensWithCommand(text, notes) : !SHELLS.has(language)) return 'other';
  const isTranscript = PROMPT.test(text);
  if (announcesOutput(leadIn, !unmarked) && (unmarked || !isTranscript)) return 'other';

  for (const part of partsOf(isTranscript ? withoutOutput(text) : text, stance)) {
    const role = ROLE_OF_STANCE[part.stance];
    readCode(shell, { file, text: part.text, line: line + part.above, role, example: line, unmarked }, notes);
  }
  return 'shell';
}

function opensWithCommand(text: string, notes: Notes): boolean {
  const [, word = '', rest = ''] = /^[ \t]*([^\s#]\S*)(.*)/m.exec(text) ?? [];
  if (word === '$' || /^[A-Z][A-Z0-9_]+=/.test(word) || /\.(?:sh|py|[cm]?js|ts)$/.test(word))
    return !/[│├└]/.test(text);
  if (/^\s*(?:[=:(→]|->)/.test(rest)) return false;
  if (isKnownCommand(word, notes.catalog)) return true;
  return /^[a-z][\w.-]*$/.test(word) && (isIgnoredCommand(word) || /^ +[a-z<"-]/.test(rest));
}

/** In a transcript only what follows a prompt is a command. The other lines are left empty, to keep the count. */
function withoutOutput(text: string): string {
  return text
    .split('\n')
    .map((line, index, lines) => {
      const command = /^[ \t]*[$%❯] (.*)/.exec(line)?.[1];
      return command ?? (lines[index - 1]?.endsWith('\\') ? line : '');
    })
    .join('\n');
}

interface Part {
  stance: Stance;
  text: string;
  /** How many of the block's lines stand above it. */
  above: number;
}

/** A comment such as `# Or, on Windows` weakens the commands up to the next comment or empty line. */
function partsOf(text: string, outer: Stance): Part[] {
  const parts: Part[] = [];
  let current = outer;
  let start = 0;
  let above = 0;
  let wasComment = false;
  for (let offset = 0, index = 0; offset <= text.length; index++) {
    const end = lineEnd(text, offset);
    const isComment = text[offset] === '#';
    let stance = end === offset ? outer : current;
    if (isComment && (current === outer || !wasComment)) stance = stanceAfter(text.slice(offset, end), outer);
    if (stance !== current) {
      if (offset > 0) parts.push({ stance: current, text: text.slice(start, offset - 1), above });
      current = stance;
      start = offset;
      above = index;
    }
    wasComment = isComment;
    offset = end + 1;
  }
  parts.push({ stance: current, text: text.slice(start), above });
  return parts;
}
