import {
  readMcpTools,
  readRequiredPlugins,
  readRequiredServers,
  readRequiredSkills,
  readStartedSkills,
} from './prose-neighbours.ts';
import { isScript, readCode, type Notes, type Role } from '../notes/notes.ts';
import { commandName } from '../code/read-command.ts';
import { shell } from '../languages/shell.ts';
import { isKnownCommand, VERBS } from '../vocabulary/commands.ts';
import { isToolName, readRequirements } from './prose-tools.ts';
import { readProseVariables } from './prose-variables.ts';
import { ECOSYSTEM, ROLE_OF_STANCE, sentenceBefore, type Prose } from './stance.ts';

const REQUIREMENT_CUE =
  /[Rr]equire|[Nn]eeds |[Mm]ust |[Dd]epend|nstalled|PATH|CLI|[Pp]rerequisite|[Oo]ptional|需要|依赖/;
const FORBIDS =
  /\b(?:never|don't|do not|avoid|instead of|rather than|not use|no need|without|unlike)\b[^.;]*$/i;
const HEDGES =
  /\b(?:e\.g\.|such as|for example|like|if|or|optional(?:ly)?|alternatively|can also|may|otherwise|suggest|recommend|offer|on (?:macos|linux|windows))[\s,:]/i;
// Brackets that hold a list of cases.
const AND_SO_ON = /(?:…|\.\.\.|etc\.?)\)|`\/`.*;|; `[^`]*`\/`/;
const IN_BRACKETS = /\([^)]*$/;
const ORDERS =
  /\b(?:run|runs|use|using|call|execute|invoke|via|with)\b[^.`]{0,30}$|^[\s*>\d.+-]*(?:[^.`]{0,60}:\W*)?$/i;
// "Use `pandoc` to …", "Convert it with `pandoc`."
const NAMES_TOOL =
  /^[\s*>\d.+-]*(?:Use|Run|Call|(?!Works)[A-Z][a-z]+(?: [a-z]+){0,3} (?:with|via|using)) (?:the )?$/;
// "Run `./report.sh`", with nothing before it that forbids or hedges.
const STARTS =
  /^(?!.*\b(?:never|not|don't|if|or|can|may)\b).*(?:\b(?:run|execute|call|invoke)|运行|执行)\W*$/i;
// An agent that is told to run `scripts/a.py` puts `python` before it.
const STARTABLE = /^(?:[.~]|\{baseDir\}|\$\{?\w+\}?|\/\w+)\/[\w./-]+$|^\w+\/[\w/-]+\.sh$/;
// "`gh auth status` succeeds" and "`make` is slow" speak of a command.
const SPOKEN_OF = /^\** (?:are|can|will|would|may|(?!as\b|plus\b)[a-z]+s)\b/;
const RESTRICTS =
  /^[^.;]{0,40}\b(?:if|when) (?:needed|necessary|available|installed|present)\b|^\W*or\b|^\W*\((?:mac|linux|windows|optional|if )/i;
/** A line that may be a command, though nothing marks it as code. */
const BARE_COMMAND = /^\s*(?:[-*] +)?(?:\$ )?(([a-z][\w-]+) (?:[^`\s,]+ ){0,3}--?[a-z][^`]*)$/;

const FILE = /(?<=^|[\s`'"()[\]*|,;:=])[^\s`'"()[\]*|,;:=]*\w\.[a-z]\w*\b(?![/-]|\.\w)/g;
const CREATES =
  /\b(?:creat|writ|generat|sav|add|scaffold)\w*\b(?: (?:a|an|the|to|as|it|in|new|file|script|this|following))*\W*$/i;
const LINK = /(?<!!)\[[^[\]\n]*\]\(<?(?!https?:)([^\s()<>#?]+)[^)\n]*\)/g;

export function readProse(prose: Prose, notes: Notes): void {
  const { text } = prose.at;
  if (text.includes('`')) readInlineCode(prose, notes);
  if (/[A-Z0-9]_[A-Z]/.test(text)) readProseVariables(prose, notes);
  if (prose.stance === 'requirements' || REQUIREMENT_CUE.test(text)) readRequirements(prose, notes);
  if (/\w\.\w|\]\(/.test(text)) readPaths(prose, notes);
  if (text.includes('mcp__')) readMcpTools(prose, notes);
  if (text.includes(' MCP')) readRequiredServers(prose, notes);
  if (/[`\s]\/[a-z]/.test(text)) readStartedSkills(prose, notes);
  notes.leavesFolder ||= text.includes('clone') && /\b(?:inside|in|from) (?:that|the) clone\b/.test(text);
  if (text.includes('plugin install')) readRequiredPlugins(prose, notes);
  if (/skill|BACKGROUND/i.test(text)) readRequiredSkills(prose, notes);
  if (text.includes(' -')) readBareCommand(prose, notes);
}

function readBareCommand({ at, stance }: Prose, notes: Notes): void {
  const found = BARE_COMMAND.exec(at.text);
  if (found?.[1] && isKnownCommand(found[2] ?? '', notes.catalog))
    readCode(
      shell,
      { ...at, text: found[1], role: ROLE_OF_STANCE[stance], example: at.line, unmarked: 'plain' },
      notes,
    );
}

function readInlineCode(prose: Prose, notes: Notes): void {
  const { at, stance } = prose;
  const line = at.text;
  for (let open = line.indexOf('`'), next; open !== -1; open = next) {
    const close = line.indexOf('`', open + 1);
    if (close === -1) return;
    next = line.indexOf('`', close + 1);
    const text = line.slice(open + 1, close);
    const after = line.slice(close + 1, next === -1 ? undefined : next);
    // Claude Code runs !`command` when it loads the skill.
    if (/(?:^|\s)!$/.test(line.slice(Math.max(0, open - 2), open))) {
      readCode(shell, { ...at, text, role: 'runs' }, notes);
      continue;
    }
    if (!/^(?:\$ |sudo )?[a-z.~{$/][^\s=(]* +[^\s=:]/.test(text)) {
      if (STARTABLE.test(text) && STARTS.test(sentenceBefore(prose, open)))
        notes.references.push({ path: text, use: 'named', role: ROLE_OF_STANCE[stance], at, isDirect: true });
      else if (/^(?:\.\/|\{baseDir\}\/)?(?:bin|scripts)\/[\w-]+$/.test(text))
        notes.references.push({ path: text, use: 'named', role: ROLE_OF_STANCE[stance], at });
      else if (/^(?:\.\.\/)+[\w-]+\/SKILL\.md$/.test(text))
        notes.references.push({ path: text, use: 'link', role: ROLE_OF_STANCE[stance], at });
      else if (
        stance === 'usage' &&
        isToolName(text, notes) &&
        NAMES_TOOL.test(sentenceBefore(prose, open)) &&
        /^(?:\.|$| (?:to|CLI|command)\b)(?![^.]*\b(?:if|when|or|instead|only)\b)/.test(after)
      )
        notes.occurrences.push({
          kind: 'command',
          name: commandName(text),
          role: 'shown',
          example: at.line,
          at,
        });
      continue;
    }
    const before = sentenceBefore(prose, open);
    const isEnglish =
      VERBS.has(text.split(' ')[0] ?? '') && /^[a-z ]+$/.test(text) && !/\brun\b/i.test(before);
    if (FORBIDS.test(before) || isEnglish) continue;

    const role =
      / install /.test(text) && !AND_SO_ON.test(line)
        ? ROLE_OF_STANCE[stance]
        : roleBetween(before, after, prose);
    const unmarked =
      !prose.tableHead && !IN_BRACKETS.test(before) && ORDERS.test(before) && !SPOKEN_OF.test(after)
        ? 'plain'
        : 'passing';
    readCode(
      shell,
      { file: at.file, line: at.line, text: text.replace(/^\$ /, ''), role, example: at.line, unmarked },
      notes,
    );
  }
}

function roleBetween(before: string, after: string, { at, stance }: Prose): Role {
  return stance === 'about' ||
    HEDGES.test(before) ||
    (/^\s*[-*] /.test(at.text) && ECOSYSTEM.test(before)) ||
    RESTRICTS.test(after) ||
    (AND_SO_ON.test(at.text) && IN_BRACKETS.test(before))
    ? 'mention'
    : ROLE_OF_STANCE[stance];
}

function readPaths(prose: Prose, notes: Notes): void {
  const { at, stance } = prose;
  const { text } = at;
  for (const { 0: path, index } of text.matchAll(FILE)) {
    if (!isScript(path, notes)) continue;
    if (CREATES.test(text.slice(Math.max(0, index - 60), index)))
      notes.created.add(path.slice(path.lastIndexOf('/') + 1));
    const role = roleBetween(sentenceBefore(prose, index), text.slice(index + path.length), prose);
    notes.references.push({ path, use: 'named', role, at });
  }
  if (text.includes('](')) {
    for (const [, path = ''] of text.replace(/`[^`]*\]\([^`]*`/g, '').matchAll(LINK))
      notes.references.push({ path, use: 'link', role: ROLE_OF_STANCE[stance], at });
  }
}
