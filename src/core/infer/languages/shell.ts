import { posix } from 'node:path';
import type { SyntaxNode } from 'unbash';
import { abilitiesUsed } from '../../catalog/abilities.ts';
import { outwards } from '../code/tree.ts';
import { noteFault } from '../code/faults.ts';
import { readFloor, type Floor } from '../code/floors.ts';
import { readCommand } from '../code/read-command.ts';
import { checksOf, type Check } from '../code/shell-checks.ts';
import {
  argvOf,
  parseShell,
  stopIn,
  valuesOf,
  variableIn,
  type ShellNode,
  type ShellTree,
} from '../code/shell-tree.ts';
import { readShellVariables } from '../code/shell-variables.ts';
import {
  isProgram,
  isScript,
  isSure,
  isWeak,
  locator,
  readCode,
  type Code,
  type Language,
  type Notes,
  type Role,
} from '../notes/notes.ts';
import { decide, type Rules } from '../notes/rules.ts';
import { isIgnoredCommand, isKnownCommand } from '../vocabulary/commands.ts';

export const shell: Language = {
  interpreters: ['bash', 'sh', 'zsh', 'dash', 'source', '.'],
  extensions: ['.sh', '.bash', '.zsh'],
  read,
};

const ASKS_PLATFORM = /uname|OSTYPE|darwin|\$\{?(?:OS|PLATFORM)\b/i;
// What follows may be in another language.
const HANDS_OVER = /^["']?exec["']? +["']?[a-z$/]/m;
// `ffmpeg -y`, `${PYTHON:-python3}` and `$(command -v jq)`.
const COMMAND_VALUE = /^(?:\$\{\w+:?-|\$\((?:command -v|which) )?((?:\/[\w/]+\/)?\w[\w.+-]*)(?:[})]?$| -)/;
const OWN_FOLDER =
  /^(?:\$\( ?cd (?:-[-P] )?)?\$\( ?dirname (?:-- )?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}? ?\)(?: [^/]*(?:\/dev\/null[^/]*)?pwd(?: -P)? ?\))?$/;

const isBranch = ({ syntax, parent, previous }: ShellNode): boolean =>
  syntax.type === 'Function'
    ? syntax.name.value !== 'main'
    : /^(?:If|Case|While|For)$/.test(syntax.type) ||
      (parent?.type === 'AndOr' && previous !== undefined && !/^(?:cd|source|\.) /.test(previous.text));
/** The body of an `if` on anything but the script's subcommand, a check for a tool, or whether it is sourced. */
const isConditional = ({ parent, previous }: ShellNode): boolean =>
  parent?.type === 'If' &&
  previous !== undefined &&
  !/BASH_SOURCE|\$\{?(?:1|cmd|command|action)\b|command -v|which /i.test(parent.children[0]?.text ?? '') &&
  !stopIn(parent.children.at(-1) === previous.next ? previous : parent.children.at(-1));
const runs = (pattern: RegExp) => (node: ShellNode) => pattern.test(argvOf(node).slice(0, 4).join(' '));
const FLOORS: Floor<SyntaxNode>[] = [
  [
    '4',
    'Command',
    runs(/^(?:(?:declare|local|typeset|readonly)(?: -\w+)* -\w*[Alu]|mapfile|readarray|shopt -s.* globstar)/),
  ],
  ['4', 'CaseModification'],
  ['4', 'Coproc'],
  ['4', 'Redirect', /^&>>/],
  ['4', 'Pipeline', ({ syntax }) => syntax.type === 'Pipeline' && syntax.operators.includes('|&')],
  ['4', 'CaseItem', ({ syntax }) => syntax.type === 'CaseItem' && syntax.terminator?.endsWith('&')],
  ['4', 'Command', runs(/^read(?: -\w+)* -\w*(?:i |t ?\d*\.\d)/)],
  ['4', 'For', /^for [^\n;]*\{\d+\.\.\d+\.\.\d+\}/],
  ['4.1', 'FileDescriptorVariable'],
  ['4.2', 'Command', runs(/^(?:(?:declare|typeset)(?: -\w+)* -\w*g|shopt -s.* lastpipe|printf .*%\(.*\)T)/)],
  ['4.2', 'TestUnary', /^-v /],
  ['4.2', 'ParameterExpansion', /^\$\{\w+(?:\[-\d+\]|:\d*:-\d+\})/],
  ['4.3', 'Command', runs(/^(?:(?:declare|local|typeset)(?: -\w+)* -\w*n|wait -n)/)],
  ['4.4', 'Command', runs(/^(?:(?:mapfile|readarray)(?: -t)? -d|shopt -s.* inherit_errexit)/)],
  ['4.4', 'Transform'],
  ['5', 'SimpleExpansion', /^\$EPOCH(?:SECONDS|REALTIME)$/],
  ['5', 'ParameterExpansion', /^\$\{EPOCH(?:SECONDS|REALTIME)\}/],
  ['5.3', 'CommandExpansion', /^\$\{[\s|]/],
];

/** What stands in these is a mention. `before` and `after` are the operators around it in an `&&` or `||` list. */
export const SIDE_PATH_RULES: Rules<
  { node: ShellNode; isScript: boolean; check?: Check; before?: string; after?: string },
  true
> = {
  'a branch on whether a command is there': ({ node, check }) => node.type === 'If' && check?.stops === false,
  'a branch on the platform': ({ node: { syntax, children } }) =>
    (syntax.type === 'If' || syntax.type === 'Case') &&
    ASKS_PLATFORM.test(syntax.type === 'Case' ? syntax.word.text : (children[0]?.text ?? '')),
  'a branch that not every run takes': ({ node, isScript }) => isScript && isConditional(node),
  'what is tried after a failure': ({ before }) => before === '||',
  'a failure that is excused': ({ node, after }) =>
    after === '||' && /^(?:true|:)$/.test(node.parent?.children.at(-1)?.text ?? ''),
};

/** Reads shell text for its commands and variables. Nothing in it is run or expanded. */
function read(code: Code, notes: Notes): void {
  const tree = parseShell(code.role === 'runs' ? code.text : withoutPlaceholders(code.text));
  const locate = locator(code);
  const checks = checksOf(tree);
  const values = valuesOf(tree);
  const paths = isProgram(code) ? new Map<string, string>() : notes.paths;
  for (const [name, [[value = ''] = [], other]] of values) {
    const path = withFixedPath(value, paths);
    if (!other && /^(?:~|\$\{?HOME\}?)?\/[\w./ +-]+$/.test(path)) paths.set(name, path);
    else paths.delete(name);
  }
  const asksPlatform = ASKS_PLATFORM.test(tree.text);
  const hasFallback = tree.text.includes('||');
  // Commands that the text looks for and can do without.
  const guarded = new Set<string>();
  const weakened = (role: Role): Role => (isWeak(role) ? role : 'mention');

  const noteCheck = ({ names, stops }: Check, node: ShellNode, role: Role): void => {
    const at = locate(node.from);
    for (const anyOf of names) {
      const isDemand = stops && anyOf.length === 1;
      if (stops && anyOf.length > 1 && !anyOf.some(isIgnoredCommand))
        notes.occurrences.push({ kind: 'any-command', name: anyOf.join('|'), role, at });
      // An example that looks for a tool is a check before use, and says nothing of a way round.
      // One that installs the tool if it is absent states a need.
      const isStated = role === 'setup' && anyOf.length === 1 && /\|\|.* install /.test(node.text);
      const own = isStated
        ? 'stated'
        : isDemand
          ? role
          : isProgram(code) && !isWeak(code.role)
            ? 'guarded'
            : 'mention';
      for (const name of anyOf)
        notes.occurrences.push({
          kind: isIgnoredCommand(name) ? 'standard' : 'command',
          name,
          role: own,
          at,
        });
      if (own === 'guarded') for (const name of anyOf) guarded.add(name);
    }
  };

  const noteCommand = (node: ShellNode, role: Role): void => {
    const { syntax } = node;
    if (syntax.type !== 'Command' || !syntax.name) return;
    const [written = '', ...args] = argvOf(node).map((word) => withFixedPath(word, paths));
    const name = written.startsWith('$') ? commandIn(written, values) : written;
    // `--format json|csv` offers a choice, and pipes nothing.
    const isChoice = !isProgram(code) && /\w[|;]/.test(tree.text.slice(node.from - 2, node.from));
    // `> /command args` is an agent's prompt.
    const isPrompt = !isProgram(code) && node.text.startsWith('>');
    const isValue =
      isChoice && /--[\w-]+=[\w|-]+$/.test(tree.text.slice(Math.max(0, node.from - 60), node.from));
    if (isPrompt || isValue || (isChoice && !isKnownCommand(name, notes.catalog))) return;
    const own = guarded.has(name) ? weakened(role) : role;
    const at = locate(syntax.name.pos);
    const mayFail =
      hasFallback &&
      outwards(node).some(
        ({ parent, next }) =>
          parent?.syntax.type === 'AndOr' &&
          next &&
          parent.syntax.operators.at(-1) === '||' &&
          !stopIn(parent.children.at(-1)),
      );
    const isAside =
      asksPlatform || /(?:2|&)> ?\/dev\/null|2>&1/.test(node.text) || outwards(node).some(isBranch);
    const ran = readCommand(
      [name, ...args],
      {
        role: own,
        at,
        example: code.example,
        unmarked: code.unmarked,
        mayFail,
        isAside,
        isInScript:
          code.role === 'runs' && !outwards(node).some(({ type }) => type === 'Function' || type === 'Case'),
      },
      notes,
    );
    if (isSure(own) && !mayFail && !isAside && isScript(code.file, notes)) {
      const path = besideScript(notes.languages.has(name) ? (args[0] ?? '') : name, values);
      const file = path && isScript(path, notes) && posix.join(posix.dirname(code.file), path);
      if (file && !notes.files.exists(file)) notes.absentImports.push({ path: file, at });
      else if (file && !notes.files.listed.includes(file)) notes.imported.push(file);
    }
    const embedded = (text: string, from: number): Code => ({
      ...code,
      text,
      line: locate(from).line,
      role: own,
      interpreter: ran,
    });
    const language = notes.languages.get(ran ?? '');
    const body = syntax.redirects.find((part) => part.type === 'HereDoc')?.body;
    const inline = syntax.args[args.findIndex((arg) => /^-l?[ce]$/.test(arg)) + 1 || args.length];
    // `if python3 -c "import x"` asks whether the library is there.
    const isProbe =
      (isAside || node.parent?.type === 'AndOr') &&
      /^(?:import [\w., ]+|require\([^)]*\));?$/.test(inline?.type === 'Word' ? inline.value : '');
    if (language && inline?.type === 'Word')
      readCode(
        language,
        { ...embedded(inline.value, inline.pos), role: isProbe ? weakened(own) : own },
        notes,
      );
    else if (language && body && language !== shell) readCode(language, embedded(body.text, body.pos), notes);

    const target = syntax.redirects.find(
      (part) => part.type === 'Redirect' && /^>>?$/.test(part.operator) && !part.descriptor,
    );
    if (target?.type !== 'Redirect' || !target.target) return;
    if (target.operator === '>') notes.created.add(posix.basename(target.target.value));
    // What it writes to a file may be settings, as for a profile or a `.env`.
    const settings = body?.text ?? (name === 'echo' && !isProgram(code) ? args.join(' ') : '');
    if (settings.includes('='))
      readShellVariables(parseShell(settings), embedded(settings, body?.pos ?? node.from), notes);
  };

  const visit = (node: ShellNode, outer: Role, before?: string, after?: string): void => {
    const { syntax } = node;
    if (syntax.type === 'HereDoc' && !isProgram(code)) return;
    if (syntax.type === 'Function') notes.ownCommands.add(syntax.name.value);
    const check = checks.get(node);
    if (check) noteCheck(check, node, outer);
    const role = decide(SIDE_PATH_RULES, { node, isScript: code.role === 'runs', check, before, after })
      ? weakened(outer)
      : outer;
    noteCommand(node, role);
    const operators = syntax.type === 'AndOr' ? syntax.operators : [];
    for (const [index, child] of node.children.entries())
      visit(child, role, operators[index - 1], operators[index]);
  };
  noteFault(tree, code, notes);
  readShellVariables(tree, code, notes);
  // One that asks which bash it is in has its own answer, unless that is to give up.
  const givesUp = ({ children: [test, then] }: ShellNode): unknown =>
    test?.text.includes('BASH_VERS') && stopIn(then) && !/\bexec /.test(then?.text ?? '');
  if (!code.text.includes('BASH_VERS') || tree.all('If').some(givesUp)) {
    readFloor('bash', FLOORS, tree, code, notes);
    if (code.interpreter === 'sh') readBashSyntax(tree, code, notes);
  }
  if (tree.nodes[0]) visit(tree.nodes[0], code.role);
}

/** Notes what the script uses of bash's own syntax, which some systems' `sh` takes and others' does not. */
function readBashSyntax(tree: ShellTree, code: Code, notes: Notes): void {
  const locate = locator(code);
  const handover = tree.text.search(HANDS_OVER);
  const seen = new Set<string>();
  for (const { type, text, from } of tree.nodes) {
    if (handover !== -1 && from > handover) continue;
    const abilities = abilitiesUsed('sh', [type, text.slice(0, 40)]).filter((id) => !seen.has(id));
    for (const id of abilities) seen.add(id);
    if (abilities.length > 0)
      notes.occurrences.push({
        kind: 'standard',
        name: 'sh',
        role: code.role,
        example: code.example,
        at: locate(from),
        abilities,
      });
  }
}

/** `lib.sh` of `$(dirname "$0")/lib.sh`, or of `$DIR/lib.sh` where that is the variable's one value. */
function besideScript(word: string, values: Map<string, string[][]>): string | undefined {
  const [, folder = '', path] = /^(\$\(.*\)|\$\{?\w+\}?)\/([\w./-]+)$/.exec(word) ?? [];
  const [[value = ''] = [], other] = values.get(variableIn(folder) ?? '') ?? [[folder]];
  return !other && OWN_FOLDER.test(value.slice(0, 200).replace(/["']/g, '')) ? path : undefined;
}

/** `/opt/a/run.sh` for `$DIR/run.sh`, where the variable has one fixed path. */
function withFixedPath(word: string, paths: Map<string, string>): string {
  return word.replace(
    /^\$(?:\{(\w+)\}|(\w+))/,
    (text, braced?: string, plain?: string) => paths.get(braced ?? plain ?? '') ?? text,
  );
}

/** The command that a word such as `$FF` stands for, where the script gives the variable one literal value. */
function commandIn(word: string, values: Map<string, string[][]>): string {
  const given = values.get(variableIn(word) ?? '')?.slice(0, 20) ?? [[word]];
  const [name, ...others] = new Set(given.map((words) => COMMAND_VALUE.exec(words.join(' '))?.[1]));
  return (others.length === 0 && name) || word;
}

/** `<file>`, `{{ name }}` and `[a | b]` would read as redirections and pipes. Offsets stay as they are. */
function withoutPlaceholders(text: string): string {
  return text.replace(
    /(?<!<)<[A-Za-z][^<>\n]{0,60}(?<! )>|\{\{[^\n]{0,200}?\}\}\}?|\[[\w-][^[\]\n|]*\|[^[\]\n]*\]/g,
    (found) => {
      if (/^\{\{~?\s*(?:[#/!]|else\b)/.test(found)) return ' '.repeat(found.length);
      return (/skill|base.?dir/i.test(found) ? '%SKILL' : '%').padEnd(found.length, '%');
    },
  );
}
