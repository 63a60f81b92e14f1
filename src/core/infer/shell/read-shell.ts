import { forEachChild, parse, type AndOr, type Command, type If, type SyntaxNode } from 'unbash';
import type { Evidence } from '../../skills/need.ts';
import { isProgram, isWeak, locator, type Code, type Notes, type Role } from '../notes.ts';
import { readJavaScript } from '../scripts/read-javascript.ts';
import { readPython } from '../scripts/read-python.ts';
import { isIgnoredCommand, isKnownCommand } from '../vocabulary/commands.ts';
import { commandIn, lookupLoops } from './command-variables.ts';
import { plainCommands } from './plain-commands.ts';
import { readCommand, asUse } from './read-command.ts';
import { readShellVariables } from './shell-variables.ts';

const LOOKUP =
  /(?:\bcommand +-v|\bwhich|\btype(?: +-[pP])?|\bhash|\b(?:has|have|command_exists|has_cmd|has_command)) +["']?([a-z][\w.+-]*)/g;
const STOPS =
  /\b(?:exit +[1-9$]|return +[1-9])|\b(?:die|fail|fatal|abort|error_exit)\b|^\s*error |\bmissing\w*\+?=/i;
// The parser reads each level of substitution anew.
const MAX_SUBSTITUTION_DEPTH = 4;
// Each takes a search of the text.
const MAX_COMMAND_VARIABLES = 50;
const MAX_NESTING = 100;
const ASKS_PLATFORM = /uname|OSTYPE|darwin|\$\{?(?:OS|PLATFORM)\b/i;

/** Reads shell text for its commands and variables. Nothing in it is run or expanded. */
export function readShell(code: Code, notes: Notes): void {
  const text = code.role === 'runs' ? code.text : withoutPlaceholders(code.text);
  const locate = locator(code);
  if (text.includes('$') || (text.includes('=') && /[A-Z0-9]=/.test(text)))
    readShellVariables({ ...code, text }, notes);
  const plain = plainCommands(text);
  if (plain?.every(({ argv }) => !/^\$[\w{}]+$/.test(argv[0] ?? '')))
    for (const { argv, offset } of plain) readCommand(argv, asUse(code, code.role, locate(offset)), notes);
  else if (nestingOf(text) <= MAX_NESTING) readParsed({ ...code, text }, locate, notes);
}

function readParsed(code: Code, locate: (offset: number) => Evidence, notes: Notes): void {
  const { text } = code;
  // Commands that the text looks for and can do without.
  const guarded = new Set<string>();
  let depth = 0;
  let variables = 0;
  const weakened = (role: Role): Role => (isWeak(role) ? role : 'mention');
  const textOf = (node: { pos: number; end: number }): string => text.slice(node.pos, node.end);
  const lookedUp = (node: SyntaxNode): string[] =>
    [...textOf(node).matchAll(LOOKUP)].map(([, name = '']) => name).filter((name) => !isIgnoredCommand(name));

  const guard = (names: string[], stops: boolean, node: { pos: number }, role: Role): void => {
    const at = locate(node.pos);
    const anyOf = [...new Set(names.map((name) => (name === 'python' ? 'python3' : name)))];
    const isDemand = stops && anyOf.length === 1;
    if (stops && anyOf.length > 1)
      notes.sightings.push({ kind: 'any-command', name: anyOf.join('|'), anyOf, role, at });
    for (const name of anyOf) {
      if (!isDemand) guarded.add(name);
      // An example that looks for a tool is a check before use, and says nothing of a way round.
      const otherwise = isProgram(code) ? 'guarded' : 'mention';
      notes.sightings.push({ kind: 'command', name, role: isDemand ? role : otherwise, at });
    }
  };

  const visitIf = (node: If, role: Role): void => {
    const branches = [node, ...node.elif];
    const names = branches.flatMap(({ clause }) => lookedUp(clause));
    const clause = textOf(node.clause);
    const negated = /^\s*!|-z /.test(clause);
    const whenAbsent = negated ? node.then : node.else;
    const stops = whenAbsent !== undefined && STOPS.test(textOf(whenAbsent));
    if (negated && clause.includes('||')) for (const name of names) guard([name], stops, node, role);
    else if (names.length > 0) guard([...names, ...(negated ? lookedUp(node.then) : [])], stops, node, role);
    const isChoice =
      (names.length > 0 && !(stops && !negated && names.length === 1)) || ASKS_PLATFORM.test(clause);
    forEachChild(node, (child) => visit(child, isChoice ? weakened(role) : role));
  };

  const visitAndOr = (node: AndOr, role: Role): void => {
    const names = node.commands.filter((command) => textOf(command).length < 80).flatMap(lookedUp);
    const last = node.commands.at(-1);
    const stops = last !== undefined && STOPS.test(textOf(last));
    if (names.length > 0) guard(names, stops, node, role);
    for (const [index, command] of node.commands.entries()) {
      const isExcused =
        node.operators[index] === '||' && last !== undefined && /^(?:true|:)$/.test(textOf(last));
      visit(command, node.operators[index - 1] === '||' || isExcused ? weakened(role) : role);
    }
  };

  const visitCommand = (node: Command, role: Role): void => {
    if (!node.name) return;
    const argv = [node.name.value, ...node.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))];
    if (node.name.value.startsWith('$') && ++variables <= MAX_COMMAND_VARIABLES)
      argv[0] = commandIn(node.name.value, text) ?? node.name.value;
    // `--format json|csv` offers a choice, and pipes nothing.
    const isChoice =
      !isProgram(code) &&
      /\w\|/.test(text.slice(node.pos - 2, node.pos)) &&
      !isKnownCommand(argv[0] ?? '', notes.catalog);
    if (isChoice) return;
    const own = guarded.has(argv[0] ?? '') && isProgram(code) ? weakened(role) : role;
    const ran = readCommand(argv, asUse(code, own, locate(node.name.pos)), notes);
    for (const part of node.suffix) {
      if (part.type === 'Redirect' && part.operator === '>' && part.target)
        notes.created.add(part.target.value.slice(part.target.value.lastIndexOf('/') + 1));
      const isCode =
        part.type === 'HereDoc' ||
        (part.type === 'Word' && /^-l?[ce]$/.test(argv[argv.indexOf(part.value) - 1] ?? ''));
      if (!isCode || ran === undefined) continue;
      const source = part.type === 'HereDoc' ? part.body.text : part.value;
      const { line } = locate(part.type === 'HereDoc' ? part.body.pos : part.pos);
      const inner = { ...code, text: source, line, role: own };
      if (ran === 'python3') readPython(inner, notes);
      if (ran === 'node') readJavaScript(inner, notes);
      if ((ran === 'bash' || ran === 'sh') && part.type === 'Word') readShell(inner, notes);
    }
  };

  const visit = (node: SyntaxNode, role: Role): void => {
    if (node.type === 'If') return visitIf(node, role);
    if (node.type === 'AndOr') return visitAndOr(node, role);
    if (node.type === 'Word' && !/\$\(|<\(|`/.test(node.text)) return;
    // The positions in an escaped backtick refer to another string.
    if (node.type === 'Script' && node.source !== undefined) return;
    if (node.type === 'CommandExpansion' || node.type === 'ProcessSubstitution') {
      if (++depth <= MAX_SUBSTITUTION_DEPTH) forEachChild(node, (child) => visit(child, role));
      depth--;
      return;
    }
    if (node.type === 'HereDoc' && !isProgram(code)) return;
    if (node.type === 'Function') notes.ownCommands.add(node.name.value);
    if (node.type === 'Command') visitCommand(node, role);
    const inner = node.type === 'Case' && ASKS_PLATFORM.test(node.word.text) ? weakened(role) : role;
    forEachChild(node, (child) => visit(child, inner));
  };
  for (const { names, body, offset } of lookupLoops(text)) {
    // A loop that leaves at the first that it finds offers a choice.
    const stops = STOPS.test(body) && !/\bbreak\b|\breturn(?! +[1-9])/.test(body);
    for (const name of names) if (!isIgnoredCommand(name)) guard([name], stops, { pos: offset }, code.role);
  }
  visit(parse(text), code.role);
}

/** `<file>`, `{{ name }}` and `[a | b]` would read as redirections and pipes. Offsets stay as they are. */
function withoutPlaceholders(text: string): string {
  if (!text.includes('<') && !text.includes('{{') && !text.includes('[')) return text;
  return text.replace(
    /(?<!<)<[A-Za-z][^<>\n]{0,60}(?<! )>|\{\{[^\n]{0,200}?\}\}\}?|\[[\w-][^[\]\n]*\|[^[\]\n]*\]/g,
    (found) => {
      if (/^\{\{~?\s*(?:[#/!]|else\b)/.test(found)) return ' '.repeat(found.length);
      return (/skill|base.?dir/i.test(found) ? '%SKILL' : '%').padEnd(found.length, '%');
    },
  );
}

function nestingOf(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const bracket of text.match(/[()]/g) ?? []) {
    depth = Math.max(0, depth + (bracket === '(' ? 1 : -1));
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}
