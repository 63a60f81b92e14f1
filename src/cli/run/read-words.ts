import { msg, type Text } from '../../core/messages/message.ts';
import { isBooleanWord } from '../../core/run/bind-values.ts';
import { OWN_FLAGS } from '../../core/run/own-flags.ts';
import { parameterNamed } from '../../core/run/parameters.ts';
import type { Parameter, Program } from '../../core/skills/skill.ts';

/** What the words after `invoke` are taken for. Without it, they can only be guessed at. */
export interface Grammar {
  kind: Program['kind'] | 'command';
  parameters: Parameter[];
}

export interface Words {
  skill?: string;
  /** Skillbar's own flags, each with its values. */
  own: Map<string, string[]>;
  help: boolean;
  values: Map<string, string | boolean>;
  args: string[];
  /** The first of `args` stood before any `--`. */
  isForTool?: boolean;
  /** The first thing that is wrong with them. */
  fault?: { code: 'ERR_USAGE' | 'ERR_PARAMETER_MISSING' | 'ERR_PARAMETER_INVALID'; message: Text };
}

const OWN_WITH_VALUE = new Set(['dir', 'timeout']);

/**
 * Sorts the words into Skillbar's flags, the skill's parameters and its arguments. The word after a parameter is its
 * value, whatever it looks like. With no grammar, `greedy` says whether an unknown flag takes the next word.
 */
export function readWords(argv: readonly string[], grammar: Grammar | { greedy: boolean }): Words {
  const words: Words = { own: new Map(), help: false, values: new Map(), args: [] };
  const {
    kind = 'template',
    parameters = [],
    greedy = true,
  }: Partial<Grammar & { greedy: boolean }> = grammar;
  const ahead = [...argv];
  let ended = false;

  for (let word = ahead.shift(); word !== undefined; word = ahead.shift()) {
    const [, flag, joined] = /^--([^=]+)(?:=([\s\S]*))?$/.exec(word) ?? [];
    const parameter = flag === undefined ? undefined : parameterNamed(parameters, flag);
    const negated =
      flag?.startsWith('no-') && joined === undefined ? parameterNamed(parameters, flag.slice(3)) : undefined;

    if (words.args.length === 0) words.isForTool = !ended;
    if (!ended && word === '--') ended = true;
    else if (!ended && flag !== undefined && OWN_FLAGS.has(flag)) readOwn(words, flag, joined, ahead);
    else if (!ended && !parameter && words.args.length === 0 && asksHelp(word, words, kind))
      words.help = true;
    else if (parameter) {
      const value = joined ?? valueOf(parameter, ahead, kind);
      setValue(words, parameter.name, value);
      if (kind === 'entrypoint')
        words.args.push(
          ...(joined !== undefined || parameter.type === 'boolean' ? [word] : [word, String(value)]),
        );
    } else if (negated?.type === 'boolean') setValue(words, negated.name, false);
    else if (words.skill === undefined && flag === undefined) words.skill = word;
    else if (flag === undefined || (words.skill !== undefined && passesFlags(kind, parameters, ended)))
      words.args.push(word);
    else {
      const takesNext = joined === undefined && ahead.length > 0 && (greedy || !ahead[0]?.startsWith('--'));
      words.values.set(flag, joined ?? (takesNext ? (ahead.shift() ?? '') : true));
    }
  }
  return words;
}

// To many a program, -h is the host.
function asksHelp(word: string, { skill }: Words, kind: Grammar['kind']): boolean {
  return word === '--help' || (word === '-h' && (kind !== 'entrypoint' || skill === undefined));
}

// An entrypoint that declares its parameters gets other flags only after `--`, so that a misspelt one is caught.
function passesFlags(kind: Grammar['kind'], parameters: Parameter[], ended: boolean): boolean {
  return kind === 'command' || (kind === 'entrypoint' && (ended || parameters.length === 0));
}

function readOwn(words: Words, flag: string, joined: string | undefined, ahead: string[]): void {
  const takesValue = OWN_WITH_VALUE.has(flag);
  const value = takesValue ? (joined ?? ahead.shift()) : joined;
  if (takesValue === (value === undefined))
    words.fault ??= {
      code: 'ERR_USAGE',
      message: msg(takesValue ? 'cli.takesValue' : 'cli.takesNoValue', { flag }),
    };
  else words.own.set(flag, [...(words.own.get(flag) ?? []), value ?? '']);
}

function valueOf({ type }: Parameter, ahead: string[], kind: Grammar['kind']): string | boolean | undefined {
  if (type !== 'boolean') return ahead.shift();
  const [next = '-'] = ahead;
  // After an entrypoint's switch, `1` or `no` may well be an argument.
  const isValue = kind === 'entrypoint' ? /^(?:true|false)$/.test(next) : isBooleanWord(next);
  return isValue ? ahead.shift() : true;
}

function setValue(words: Words, name: string, value: string | boolean | undefined): void {
  if (value === undefined)
    words.fault ??= { code: 'ERR_PARAMETER_MISSING', message: msg('cli.needsValue', { name }) };
  else if (words.values.has(name))
    words.fault ??= { code: 'ERR_PARAMETER_INVALID', message: msg('cli.givenTwice', { name }) };
  words.values.set(name, value ?? '');
}
