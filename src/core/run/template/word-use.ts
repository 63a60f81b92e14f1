import { basename } from 'node:path';
import type { Command, Pipeline, SyntaxNode, Word } from 'unbash';

/**
 * What a script does with a word. `code`, `arithmetic` and `command` would execute a value however it is quoted.
 * The others say what a path is needed for.
 */
export type WordUse = 'code' | 'arithmetic' | 'command' | 'read' | 'write' | 'write-file';

const SHELL = /^(?:ba|da|z|k|fi)?sh$/;
/** Interpreters, each with the flag whose argument is a program. */
const INTERPRETERS: [name: RegExp, flag: RegExp][] = [
  [SHELL, /^-[a-z]*c$/],
  [/^(?:python[\d.]*|su)$/, /^-[A-Za-z]*c$/],
  [/^(?:node|bun)$/, /^(?:-e|-p|-pe|--eval|--print)$/],
  [/^(?:perl|ruby|osascript|Rscript|lua)$/, /^-[a-z]*[eE]$/],
  [/^php$/, /^-r$/],
];
const READERS = /^(?:cat|wc|head|tail|ls|du|stat|file|diff|cmp|cd|sha\d*sum|md5sum|base64|source)$/;
const WRITES_EVERY_OPERAND = /^(?:mkdir|rm|rmdir|chmod|mv|truncate)$/;
const WRITES_LAST_OPERAND = /^(?:cp|ln|rsync|scp|install|ffmpeg|convert|magick)$/;
const OUTPUT_FLAG = /^(?:-o|-O|--out|--output(?:-\w+)?|--out-?(?:dir|file)|--dest(?:ination)?|of)(?:=|$)/;

export function wordUse(word: Word, parent: SyntaxNode): WordUse | undefined {
  switch (parent.type) {
    case 'Redirect':
      return parent.operator === '<' ? 'read' : 'write-file';
    case 'TestBinary':
      return /^-(?:eq|ne|lt|le|gt|ge)$/.test(parent.operator) ? 'arithmetic' : undefined;
    case 'TestUnary':
      return parent.operator === '-v' ? 'code' : undefined;
    case 'Slice':
      return 'arithmetic';
    case 'Assignment':
    case 'ParameterExpansion':
      // An index of an array is arithmetic, and of a map it is text.
      return parent.index === word ? 'code' : undefined;
    case 'Command':
      return parent.name === word ? 'command' : argumentUses(parent).get(word);
    default:
      return undefined;
  }
}

/** What stands before an argument in its command. */
interface Before {
  previous: string;
  operands: number;
  /** The flags of the interpreters among them. One may stand behind sudo, env, xargs or `kubectl exec`. */
  codeFlags: Set<RegExp>;
  isInPlace: boolean;
}

const usesByCommand = new WeakMap<Command, Map<Word, WordUse | undefined>>();

function argumentUses(command: Command): Map<Word, WordUse | undefined> {
  const known = usesByCommand.get(command);
  if (known) return known;
  const uses = new Map<Word, WordUse | undefined>();
  const [name, words] = [nameOf(command), wordsOf(command)];
  const before: Before = { previous: '', operands: 0, codeFlags: new Set(), isInPlace: false };
  for (const [index, word] of words.entries()) {
    const { value } = word;
    uses.set(word, argumentUse(name, value, before, index === words.length - 1));
    for (const [program, flag] of INTERPRETERS) if (program.test(basename(value))) before.codeFlags.add(flag);
    if (index > 0 && !value.startsWith('-')) before.operands++;
    before.isInPlace ||= /^(?:-i|--in-place)/.test(value);
    before.previous = value;
  }
  usesByCommand.set(command, uses);
  return uses;
}

function argumentUse(name: string, value: string, before: Before, isLast: boolean): WordUse | undefined {
  const { previous, operands, codeFlags, isInPlace } = before;
  if ([...codeFlags].some((flag) => flag.test(previous))) return 'code';
  if (/^(?:eval|trap|watch|declare|typeset|local|unset)$/.test(name) || (name === 'ssh' && operands > 0))
    return 'code';
  if (/^[gm]?awk$/.test(name) && !/^-[vFf]/.test(previous) && value.includes('{')) return 'code';
  if (name === 'let') return 'arithmetic';

  if (name === 'tee' || name === 'touch') return 'write-file';
  if (WRITES_EVERY_OPERAND.test(name) || (WRITES_LAST_OPERAND.test(name) && isLast)) return 'write';
  if (name === 'sed' && isInPlace) return 'write';
  if (name === 'tar' && /^-?[a-zA-Z]*c[a-zA-Z]*f$/.test(previous)) return 'write';
  // For grep, -o is "only matching".
  if (
    !name.endsWith('grep') &&
    (OUTPUT_FLAG.test(value) || (OUTPUT_FLAG.test(previous) && !previous.includes('=')))
  )
    return 'write';
  return READERS.test(name) ? 'read' : undefined;
}

/** An interpreter that is given no program, and so takes one from its input. */
export function runsItsInput(command: Command): boolean {
  const operands = wordsOf(command)
    .map(({ value }) => value)
    .filter((value) => value === '-' || !/^(?:-|sudo$)/.test(value));
  const [name = '', script] = operands;
  if (name === 'ssh') return operands.length <= 2;
  return (
    INTERPRETERS.some(([program]) => program.test(basename(name))) && (script === undefined || script === '-')
  );
}

/** `echo … | sh`. */
export function isCodeInput(command: Command, { commands }: Pipeline): boolean {
  const next = commands[commands.indexOf(command) + 1];
  return next?.type === 'Command' && /^(?:echo|printf|cat)$/.test(nameOf(command)) && runsItsInput(next);
}

function nameOf(command: Command): string {
  return basename(command.name?.value ?? '');
}

function wordsOf({ name, args }: Command): Word[] {
  return [...(name ? [name] : []), ...args.filter((argument) => argument.type === 'Word')];
}
