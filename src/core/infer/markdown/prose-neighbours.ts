import { isWeak, locator, type Code, type Notes } from '../notes/notes.ts';
import { NO_SERVER, noteServerSetup } from '../code/server-setup.ts';
import { OPTIONAL } from './prose-tools.ts';
import { ROLE_OF_STANCE, sentenceBefore, type Prose } from './stance.ts';
import { words } from '../vocabulary/words.ts';

// A plugin's server is `plugin_PLUGIN_SERVER`.
const MCP_TOOL = /\bmcp__(?:plugin_[a-z0-9-]+_)?([a-z][\w-]*?)__[\w*]/gi;
const CONDITION =
  /\b(?:if|when|unless|or|e\.g|such as|for example|like|never|don't|do not|not|no|avoid|without|instead|recommended|consider|may|can|see|also|related)\b/i;

const NAME = String.raw`\/?(?:[\w-]+:)?([a-z][a-z0-9-]*[a-z0-9])`;
// "the `pdf` skill", "the web-search skill", "skill `pdf`", "Skill(pdf)" and "REQUIRED SUB-SKILL: use plugin:pdf".
const SKILL = new RegExp(
  String.raw`[\x60*"[]${NAME}(?:[\x60*"\]]+|\]\([^)]*\)) skill\b(?!s|')|(?:\b[Tt]he |^\W*)(?=\w+-)${NAME} skill\b(?!s|'| (?:dir|folder|file|stor|path))|\bskill:? [\x60*"]+${NAME}[\x60*"]|\bSkill\((?:skill[=:] ?)?["']?${NAME}|REQUIRED (?:SUB-SKILL|BACKGROUND)\W+(?:\w+ ){1,3}\x60?(?=\w+[:-])${NAME}`,
  'g',
);
const DEMAND =
  /\b(?:requires?|required|needs|depends on|prerequisites?|must)\b|\b(?:load|read|invoke|install|activate)\b.*\b(?:first|before)\b|\b(?:first|before)\b.*\b(?:load|read|invoke|call|install|activate)\b/i;

// "via the Exa MCP", "**Stitch MCP Server**".
const SERVER =
  /(?<=^\W*|\b(?:via|[Uu]s(?:e|ing)|through|[Ww]ith|[Rr]equires?|to|[Tt]he|Tool\W*) \W*)((?!(?:Use|The|Call|Using|Via|With|Requires?|Needs|If|Check|Prefer)\b)[A-Z][\w.]+ [A-Z]\w+|[A-Za-z][\w.-]+)[*`]* MCP\b(?!s| (?:servers|clients?|protocol|SDK|apps?)\b)/g;
const NO_NAME = words(
  'if when check prefer public managed dedicated standard primary a an the any this that each one remote local custom new existing official hosted external other available connected configured your their its and or for with via use using build create requires required add of to no',
);
const STARTED_SKILL =
  /\b(?:[Rr]un|[Ss]tart|[Ii]nvoke|[Uu]se|[Cc]all)(?: an?| the)? [`*]*\/((?:[\w-]+:)?[a-z][a-z0-9-]+)(?![\w/:-]|\.\w)[`*]*( \w+)?/g;
/** An agent's own commands. */
const BUILT_IN = words(`
  add-dir agents clear compact config context cost doctor exit feedback goal help hooks init install-github-app login logout loop
  mcp memory model new permissions plan plugin plugins reload reload-plugins reset restart resume review rewind schedule
  security-review simplify skills status statusline tasks usage`);
/** A skill this short does little but hand over. */
const BRIEF_SKILL = 1000;

/** Notes the MCP servers that a line names in words. */
export function readRequiredServers(prose: Prose, notes: Notes): void {
  const { at, stance } = prose;
  const isDemand =
    stance === 'requirements' || /\b(?:requires|must be (?:connected|configured))\b/i.test(at.text);
  for (const { 1: word = '', index } of at.text.matchAll(SERVER)) {
    const name = word.toLowerCase().replace(' ', '-');
    if (NO_NAME.has(name) || NO_SERVER.test(name) || (word === name && at.text[index - 1] !== '`')) continue;
    const sentence = sentenceBefore(prose, index) + (at.text.slice(index).split(/\. |\(/)[0] ?? '');
    // Before "MCP", a line's first word is as often a verb as a name.
    const isFirst =
      !isDemand &&
      !/\w/.test(at.text.slice(0, index)) &&
      !/^[*`]* MCP[*`]*(?: [Ss]erver)?\W*$/.test(at.text.slice(index + word.length));
    const isHedged =
      isFirst || OPTIONAL.test(at.text) || CONDITION.test(sentence) || isWeak(ROLE_OF_STANCE[stance]);
    notes.occurrences.push({
      kind: 'mcp',
      name,
      role: isHedged ? 'mention' : isDemand ? 'stated' : 'listed',
      at,
      loose: !isDemand,
    });
  }
}

/** Notes the servers of a block of settings, in JSON or in Codex's TOML. */
export function readServerSettings(code: Code, notes: Notes): void {
  const locate = locator(code);
  const entries =
    /"(?:mcpServers|mcp|servers)"\s*:\s*\{\s*"([\w.-]+)"\s*:\s*\{|^\[mcp_servers\.([\w-]+)\]|"([\w.-]+)"\s*:\s*\{\s*"command"\s*:\s*"[^"]*",\s*"args"/gm;
  for (const { 1: json, 2: toml, 3: bare, index } of code.text.matchAll(entries))
    noteServerSetup(json ?? toml ?? bare ?? '', { role: code.role, at: locate(index) }, notes);
}

/** Notes a Claude Code plugin that a requirement says how to install. Elsewhere such a line installs the skill's own. */
export function readRequiredPlugins({ at, stance }: Prose, notes: Notes): void {
  const [, name] = /(?:\/|claude )plugin install ([a-z][\w-]+)/.exec(at.text) ?? [];
  const isDemand =
    stance === 'requirements' ||
    (!isWeak(ROLE_OF_STANCE[stance]) && /\b(?:requires|needs|depends on)\b/i.test(at.text));
  if (
    name &&
    isDemand &&
    !OPTIONAL.test(at.text) &&
    !/\bthis (?:plugin|skill)\b(?! (?:requires|needs|depends))/i.test(at.text)
  )
    notes.occurrences.push({ kind: 'plugin', name, role: 'stated', at });
}

/** Notes the skills that a line starts by their slash command. */
export function readStartedSkills(prose: Prose, notes: Notes): void {
  const { at, stance } = prose;
  for (const { 1: written = '', 2: noun, index } of at.text.matchAll(STARTED_SKILL)) {
    const name = written.replace(/.*:/, '');
    const isPlain = stance === 'usage' && !CONDITION.test(sentenceBefore(prose, index));
    const isSkill =
      noun === ' skill' ||
      (notes.instructions.length < BRIEF_SKILL && !/endpoint|route|API|folder|directory/.test(at.text));
    if (isPlain && isSkill && !BUILT_IN.has(name))
      notes.occurrences.push({ kind: 'skill', name, role: 'stated', at });
  }
}

/** Notes the MCP servers whose tools a line calls. */
export function readMcpTools(prose: Prose, notes: Notes): void {
  const { at, stance } = prose;
  for (const { 1: name = '', index } of at.text.matchAll(MCP_TOOL)) {
    if (NO_SERVER.test(name)) continue;
    const isHedged = CONDITION.test(sentenceBefore(prose, index)) || /\b(?:look|check) for\b/i.test(at.text);
    const isOptional =
      OPTIONAL.test(at.text) || /\bif\b.*\b(?:available|connected|configured|installed)\b/i.test(at.text);
    const role = isOptional ? 'optional' : isHedged ? 'mention' : ROLE_OF_STANCE[stance];
    notes.occurrences.push({ kind: 'mcp', name, role, example: at.line, at });
  }
}

/** Notes the other skills that a line says must be there. */
export function readRequiredSkills({ at, stance }: Prose, notes: Notes): void {
  if (isWeak(ROLE_OF_STANCE[stance])) return;
  for (const sentence of at.text.split(/(?<!e\.g)[.;] +(?=[A-Z`*])/)) {
    const plain = sentence.replace(/`[^`]*`|\([^)]*\.md\)/g, '');
    if ((stance !== 'requirements' && !DEMAND.test(plain)) || OPTIONAL.test(plain) || CONDITION.test(plain))
      continue;
    // "Needs the `x` skill for Serverless" holds for that case alone.
    if (/\bskill\W* (?:for|on) [A-Z]/.test(sentence) && !/MUST/.test(sentence)) continue;
    for (const [, ...names] of sentence.matchAll(SKILL))
      notes.occurrences.push({ kind: 'skill', name: names.join(''), role: 'stated', at });
  }
}
