import { resolve } from 'node:path';
import { textOf } from '../files/disk.ts';
import type { Symptom } from '../process/failure-forms.ts';
import type { Env } from '../process/system.ts';
import type { CommandPart } from './command-parts.ts';
import type { ToolEvent } from './tool-event.ts';

const NAME = /^@?[A-Za-z][\w.+/-]{0,59}$/;
// Letters, then perhaps a short number and an ending, as in `python3`, `pdf2image` and `libGL`.
const WORD =
  /^(?:(?:[A-Za-z][a-z]{0,19}(?:[A-Z][a-z]{2,12}){0,2}|(?:lib)?[A-Z]{2,6})?\d{0,3}[a-z]{0,10}\d?)$/;
const KEY_PREFIX = /^(?:[spr]k|gh[pousr]|github_pat|glpat|xox[a-z]|hf|npm|pypi)[-_]/;
const SETTINGS_FILE = /(?:env(?:\.\w+)?|rc|profile|secrets?|credentials)$/i;
const SHELL = /(?:^|\/)-?(?:ba|da|z|fi)?sh$|^\(eval\)$/;

/**
 * A shell runs a password that is pasted or quoted wrongly, and then names it as a command that was not found.
 * This is for a name that the catalog does not know, which is neither kept nor repeated when in doubt.
 */
export function mayBeSecret({ kind, name, from }: Symptom, { command, cwd }: ToolEvent, env: Env): boolean {
  if (!NAME.test(name) || !name.split(/[@_.+/-]/).every((word) => WORD.test(word))) return true;
  if (kind !== 'command') return false;
  const isValue = Object.entries(env).some(
    ([variable, value]) =>
      !/^(?:EDITOR|VISUAL|BROWSER|(?:\w+_)?PAGER|CC|CXX)$/.test(variable) && value.split(/\s/).includes(name),
  );
  if (isValue || KEY_PREFIX.test(name) || SETTINGS_FILE.test(from ?? '')) return true;

  const script = from && !SHELL.test(from) ? textOf(resolve(cwd, from)) : undefined;
  const source = script ?? command;
  // It is written nowhere, so it came out of a variable or of another command's output.
  if (!source.includes(name))
    return (script !== undefined || SHELL.test(from ?? '')) && /[$`]|\beval\b/.test(source);
  const word = `(?<![\\w-])${name.replace(/[.+]/g, '\\$&')}(?![\\w-])`;
  const asValue = [
    // KEY=name, KEY= name and KEY="a name".
    `=(?: ?|["'][^"'\\n$]{0,80})`,
    // --token name, and a password with a space in it.
    `(?:key|token|secret|passw(?:or)?d)["':]* +["']?`,
    `pass\\w*=[^\\s;&|]+ `,
  ];
  return new RegExp(`(?:${asValue.join('|')})${word}`, 'i').test(source);
}

/**
 * A password that is typed as a command looks like any tool's name, so a name in the command's own text is taken for
 * a tool only where it starts a command and an option or a file follows it. `-pab;cd -h db` is one word cut in two.
 */
export function mayBeTypedSecret(
  name: string,
  { command, parts }: ToolEvent & { parts: CommandPart[] },
): boolean {
  const hasArguments = ({ program, words }: CommandPart): boolean =>
    program === name && words.slice(1).some((word) => /^--?[a-z]|\w[./]\w/i.test(word));
  const isCut = [';', '&', '|'].some((mark) => command.includes(`${mark}${name}`));
  return command.includes(name) && (isCut || !parts.some(hasArguments));
}
