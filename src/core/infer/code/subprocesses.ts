import { reachIn, type Reach } from './reach.ts';
import {
  isNamedIn,
  isProgram,
  isScript,
  isWeak,
  locator,
  readCode,
  type Code,
  type Notes,
} from '../notes/notes.ts';
import { decide, type Rules } from '../notes/rules.ts';
import { isIgnoredCommand, mayBeAbsent } from '../vocabulary/commands.ts';
import { errorIn, firstString, handlersOf, isDemand, stopIn, testOf, usesOf } from './flow.ts';
import { commandName, readCommand } from './read-command.ts';
import { argumentsOf, calleeOf, holderOf, outwards, stringOf, type Node, type Tree } from './tree.ts';

const STARTS_PROGRAMS = /subprocess|os\.(?:system|popen|exec)|child_process|execa|Bun\.spawn|\s\$`/;
const LOOKS_UP = /\b(?:which|(?:find|resolve|(require|ensure))_?(?:bin(?:ary)?|executable))$/i;
// Each takes a search of the script.
const MAX_LOOKUPS = 60;
const MAX_STARTS = 300;

interface Start {
  name: string;
  around: Node[];
  reach: Reach;
  /** Programs that the script looks for and can do without. */
  guarded: Set<string>;
  notes: Notes;
}

export const START_RULES: Rules<Start, 'mention'> = {
  'a program that is looked for first': ({ name, guarded }) => guarded.has(name) && 'mention',
  'a program on a rare path': ({ reach }) => reach === 'rarely' && 'mention',
  'a program whose failure is passed over': ({ name, around, notes }) =>
    around.flatMap(handlersOf).some((handler) => !stopIn(handler) && !errorIn(handler)) &&
    !isNamedIn(notes, name) &&
    'mention',
};

/** Notes the programs that a script starts under a literal name. `calls` are the language's ways to start one. */
export function readSubprocesses(tree: Tree, calls: Node[], code: Code, notes: Notes): void {
  if (!STARTS_PROGRAMS.test(tree.text) && !tree.text.includes('which(')) return;
  const locate = locator(code);
  const starts = [...calls, ...tree.nodes.filter(isCommandLine)]
    .sort((a, b) => a.from - b.from)
    .map((node) => ({ node, argv: argvOf(node.type === 'CallExpression' ? argumentsOf(node) : [node]) }));
  const lookups = [
    ...tree.nodes
      .filter((node) => LOOKS_UP.test(calleeOf(node)))
      .map((node) => ({ node, word: firstString(node) })),
    ...starts
      .filter(({ argv }) => /^(?:which|command)$/.test(argv[0] ?? ''))
      .map(({ node, argv }) => ({ node, word: argv[argv[1] === '-v' ? 2 : 1] })),
  ];

  const reachOf = reachIn(tree);
  // What a script installs by itself need not be there before.
  for (const list of tree
    .all('ArrayExpression')
    .filter((node) => /^\[sys\.executable\W+m\W+pip\W+install/.test(node.text) && !isWeak(code.role)))
    for (const name of list.children
      .slice(4)
      .flatMap((node) => stringOf(node) ?? [])
      .filter((word) => /^\w[\w-]*$/.test(word)))
      for (const kind of ['command', 'python'] as const)
        notes.occurrences.push({ kind, name, role: 'optional', at: locate(list.from) });
  const guarded = new Set<string>();
  for (const { node, word = '' } of lookups.slice(0, MAX_LOOKUPS)) {
    const name = commandName(word);
    if (!/^[\w.+-]+$/.test(name) || !mayBeAbsent(name)) continue;
    const stops =
      LOOKS_UP.exec(calleeOf(node))?.[1] ?? isDemand(usesOf(node, tree).map(testOf).find(Boolean));
    if (!stops) guarded.add(name);
    const role =
      isWeak(code.role) || (stops && reachOf(node) === 'rarely') ? 'mention' : stops ? code.role : 'guarded';
    const kind = isIgnoredCommand(name) ? 'standard' : 'command';
    notes.occurrences.push({ kind, name, role, at: locate(node.from) });
  }
  for (const { node, argv } of starts.slice(0, MAX_STARTS)) {
    const role =
      decide(START_RULES, {
        name: argv[0] ?? '',
        around: outwards(node),
        reach: reachOf(node),
        guarded,
        notes,
      }) ?? code.role;
    const at = locate(node.from);
    const line = stringOf(node.type === 'CallExpression' ? argumentsOf(node)[0] : node);
    const shell = notes.languages.get('sh');
    // What the script fills in is no variable of the shell's.
    const text = line?.replace(/\$?\{[^{}]*\}/g, '%').replace(/\\(["'`])/g, '$1');
    if (shell && text && /^[\w-]+ .*[|&]/.test(text))
      readCode(shell, { ...code, text, line: at.line, role }, notes);
    else readCommand(argv, { role, at, example: code.example, isAside: reachOf(node) !== 'always' }, notes);
  }
  // Another of the skill's scripts is mostly started by a path that is put together from its name.
  const names =
    starts.length > 0 && isProgram(code)
      ? tree.all('String').filter((node) => isScript(stringOf(node) ?? '', notes))
      : [];
  for (const node of names.slice(0, MAX_LOOKUPS)) {
    const held = outwards(node).find(holderOf);
    const uses = held ? usesOf(held, tree).slice(1, MAX_LOOKUPS) : [node];
    if (uses.some((use) => reachOf(use) === 'always'))
      notes.references.push({
        path: stringOf(node) ?? '',
        use: 'named',
        role: code.role,
        at: locate(node.from),
      });
  }
}

/** A command line is often built first, and started elsewhere. */
function isCommandLine(node: Node): boolean {
  if (!/cmd|command|argv/.test(holderOf(node)?.text ?? '')) return false;
  return node.text.startsWith('[') || /^[a-z-]+ .*(?: -|\{)/.test(stringOf(node) ?? '');
}

/** The words of `"a b"`, `["a", "b"]` and `"a", ["b"]`. One that is not literal reads as a variable. */
function argvOf(args: Node[]): string[] {
  const [first, ...rest] = args.flatMap(partsOf);
  // Before other arguments, a path is whole, with any spaces in it.
  const separator = rest.length > 0 && stringOf(first)?.startsWith('/') ? '\0' : /\s+/;
  return (
    stringOf(first)
      ?.trim()
      .split(separator)
      .concat(rest.map((arg) => stringOf(arg) ?? '$_')) ?? []
  );
}

function partsOf(node: Node): Node[] {
  if (node.type === 'ArrayExpression') return node.children;
  if (calleeOf(node) === 'shlex.split') return argumentsOf(node).slice(0, 1);
  if (node.text.endsWith('.split()')) return node.children[0]?.children.slice(0, 1) ?? [];
  return node.children[1]?.text === '+'
    ? node.children.filter(({ text }) => text !== '+').flatMap(partsOf)
    : [node];
}
