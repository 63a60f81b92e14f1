import type { Notes } from '../notes/notes.ts';
import { OPTIONAL } from './prose-tools.ts';
import { ROLE_OF_STANCE, type Prose } from './stance.ts';

// A plugin's server is `plugin_PLUGIN_SERVER`.
const MCP_TOOL = /\bmcp__(?:plugin_[a-z0-9-]+_)?([a-z][\w-]*?)__[\w*]/gi;
/** Stand-ins, and the servers that an agent or its account brings, which no settings file lists. */
const NO_SERVER =
  /^(?:(?:my|your|some|example|claude|ccd)(?:[_-].*)?|(?:mcp[_-]?)?server(?:[_-]?name)?|name|foo|xxx|ide|computer-use)$/i;
const CONDITION =
  /\b(?:if|when|unless|or|e\.g|such as|for example|like|never|don't|do not|not|no|avoid|without|instead|recommended|consider|may|can|see|also|related)\b/i;

const NAME = String.raw`\/?(?:[\w-]+:)?([a-z][a-z0-9-]*[a-z0-9])`;
// "the `pdf` skill", "the web-search skill", "skill `pdf`", "Skill(pdf)" and "REQUIRED SUB-SKILL: use plugin:pdf".
const SKILL = new RegExp(
  String.raw`[\x60*"[]${NAME}(?:[\x60*"\]]+|\]\([^)]*\)) skill\b(?!s|')|(?:\b[Tt]he |^\W*)(?=\w+-)${NAME} skill\b(?!s|')|\bskill:? [\x60*"]+${NAME}[\x60*"]|\bSkill\((?:skill[=:] ?)?["']?${NAME}|REQUIRED (?:SUB-SKILL|BACKGROUND)\W+(?:\w+ ){1,3}\x60?(?=\w+[:-])${NAME}`,
  'g',
);
const DEMAND =
  /\b(?:requires?|required|needs|depends on|prerequisites?|must)\b|\b(?:load|read|invoke|install|activate)\b.*\b(?:first|before)\b|\b(?:first|before)\b.*\b(?:load|read|invoke|call|install|activate)\b/i;

/** Notes the MCP servers whose tools a line calls. */
export function readMcpTools({ at, stance }: Prose, notes: Notes): void {
  for (const { 1: name = '', index } of at.text.matchAll(MCP_TOOL)) {
    if (NO_SERVER.test(name)) continue;
    const isHedged = CONDITION.test(
      at.text
        .slice(0, index)
        .split(/[.!?] (?=[A-Z])/)
        .at(-1) ?? '',
    );
    const isOptional =
      OPTIONAL.test(at.text) || /\bif\b.*\b(?:available|connected|configured|installed)\b/i.test(at.text);
    const role = isOptional ? 'optional' : isHedged ? 'mention' : ROLE_OF_STANCE[stance];
    notes.occurrences.push({ kind: 'mcp', name, role, example: at.line, at });
  }
}

/** Notes the other skills that a line says must be there. */
export function readRequiredSkills({ at, stance }: Prose, notes: Notes): void {
  if (stance === 'aside' || stance === 'platform') return;
  for (const sentence of at.text.split(/(?<!e\.g)[.;] +(?=[A-Z`*])/)) {
    const words = sentence.replace(/`[^`]*`|\([^)]*\.md\)/g, '');
    if ((stance !== 'requirements' && !DEMAND.test(words)) || OPTIONAL.test(words) || CONDITION.test(words))
      continue;
    for (const [, ...names] of sentence.matchAll(SKILL))
      notes.occurrences.push({ kind: 'skill', name: names.join(''), role: 'stated', at });
  }
}
