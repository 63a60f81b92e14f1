import { isDeepStrictEqual } from 'node:util';
import { entriesAt, valueAt } from '../../files/data.ts';
import { attempt } from '../../files/disk.ts';
import { nodeAt, parseDocument } from '../../files/json-document.ts';
import { removeValue, setValue } from '../../files/json-edit.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { Env } from '../../process/system.ts';
import { dotenv, dotenvy } from './env-files.ts';
import { looseJson, strictJson, type Format } from './settings-file.ts';

export type KeySyntax = 'dotenv' | 'dotenvy' | 'json' | 'sh' | 'fish';

/** The text with the key set, or taken out when it has no value. Undefined when that cannot be done safely. */
type Editor = (text: string, name: string, value?: string, keeps?: string[]) => string | undefined;

const MARK = ' # added by Skillbar';
// What stands before a line's value, the value, and a comment.
const ASSIGNMENT =
  /^([^=]*=(?:[ \t]+(?![ \t#]))?)((?:'[^']*'|"[^"]*"|`[^`]*`|\\.|[^\s'"`\\])*)([ \t]+(?:#.*)?)?$/;
const singleQuoted = (value: string): string => `'${value.replaceAll("'", `'\\''`)}'`;

export const KEY_EDITORS: Record<KeySyntax, Editor> = {
  // dotenv has no escape for a quote, so it takes the kind that the value lacks.
  dotenv: envFile(dotenv, (value) => [`'${value}'`, `\`${value}\``, `"${value}"`, value]),
  dotenvy: envFile(dotenvy('', {}), (value) => [singleQuoted(value)]),
  json(text, name, value, keeps) {
    if (text.trim() !== '' && attempt(() => strictJson(text)) === undefined) return undefined;
    const document = { ...parseDocument(text.trim() === '' ? '{}\n' : text, 'json'), keeps };
    if (value !== undefined) return setValue(document, ['env', name], value).text;
    return nodeAt(document, ['env', name]) ? removeValue(document, ['env', name]).text : text;
  },
  sh: profile((name) => `export ${name}=`, singleQuoted),
  fish: profile(
    (name) => `set -gx ${name} `,
    (value) => `'${value.replace(/['\\]/g, '\\$&')}'`,
  ),
};

/** The text with the key set, or without a value taken out. */
export function withKey(
  { path: file, syntax, keeps }: { path: string; syntax: KeySyntax; keeps?: string[] },
  text: string,
  name: string,
  value?: string,
): string {
  const result = attempt(() => KEY_EDITORS[syntax](text, name, value, keeps));
  if (result !== undefined) return result;
  const cause = msg(syntax === 'json' ? 'key.notJson' : 'key.unquotable', { file, name });
  throw new SkillbarError('ERR_AGENT_CONFIG_INVALID', cause, msg('key.mendFile', { name }));
}

/** The value that a file gives a key. Of a shell's file only Skillbar's own lines are read. */
export function keyIn(syntax: KeySyntax, text: string, name: string): string | undefined {
  if (syntax === 'sh' || syntax === 'fish') {
    const start = syntax === 'sh' ? `export ${name}=` : `set -gx ${name} `;
    const quoted = [...text.matchAll(new RegExp(`^${start}'?(.*?)'?${MARK}$`, 'gm'))].at(-1)?.[1];
    return syntax === 'sh' ? quoted?.replaceAll(`'\\''`, "'") : quoted?.replace(/\\(['\\])/g, '$1');
  }
  const read = (): unknown =>
    syntax === 'json'
      ? valueAt(looseJson(text), 'env')
      : readEnv(syntax === 'dotenv' ? dotenv : dotenvy('', {}), text);
  const value = valueAt(attempt(read), name);
  return value === undefined || typeof value === 'string' ? value : JSON.stringify(value);
}

export function hasAnyKey(syntax: KeySyntax, text: string): boolean {
  return syntax === 'json'
    ? entriesAt(
        attempt(() => looseJson(text)),
        'env',
      ).length > 0
    : !isBlank(text);
}

export function isBlank(text: string): boolean {
  return (
    text.trim() === '' ||
    isDeepStrictEqual(
      attempt(() => looseJson(text)),
      {},
    )
  );
}

/** An edit counts only if the file's own reader then finds that value, and every other as before. */
function envFile(format: Format<Env>, spellings: (value: string) => string[]): Editor {
  const read = (text: string): Env => readEnv(format, text);
  return (text, name, value) => {
    const { [name]: old, ...others } = read(text);
    const wanted = value === undefined ? others : { ...others, [name]: value };
    const start = `[ \\t]*(?:export[ \\t]+)?${name}[ \\t]*=[ \\t]*`;
    // A quoted value may run over several lines.
    const lines = `${start}${old?.includes('\n') ? `(?:'[^']*'|"(?:[^"\\\\]|\\\\[^])*"|\`[^\`]*\`)?` : ''}.*`;
    const spelled =
      (spelling: string) =>
      (line = '') => {
        const [, head = `${name}=`, before, comment = ''] = ASSIGNMENT.exec(line) ?? [];
        // A plain value takes the line's own quotes, so that a placeholder comes back as it was.
        const quote =
          before !== undefined && /^[\w./:@+-]*$/.test(value ?? '') ? /^['"]?/.exec(before)?.[0] : undefined;
        return head + (quote === undefined ? spelling : `${quote}${value}${quote}`) + comment;
      };
    return (value === undefined ? [undefined] : spellings(value).map(spelled))
      .map((line) => withLine(text, lines, line))
      .find((edited) => isDeepStrictEqual({ ...read(edited) }, wanted));
  };
}

function readEnv(format: Format<Env>, text: string): Env {
  return format(text, { file: '', bytes: Buffer.from(text), warn: () => undefined });
}

// A shell's file is a program, so only our own line is ever replaced. It comes last, and so wins.
function profile(start: (name: string) => string, quoted: (value: string) => string): Editor {
  return (text, name, value) =>
    withLine(
      text,
      `${start(name)}.*${MARK}`,
      value === undefined ? undefined : () => start(name) + quoted(value) + MARK,
    );
}

/** Puts `line` in place of the lines that match, or else at the end, so that taking it out gives the text back. */
function withLine(text: string, pattern: string, line: ((old?: string) => string) | undefined): string {
  if (line === undefined)
    return text.replace(
      new RegExp(`(?:\\r\\n?|\\n)${pattern}(?![^])|^${pattern}$(?:\\r\\n?|\\n)?`, 'gm'),
      '',
    );
  const present = new RegExp(`^${pattern}$`, 'gm');
  if (present.test(text)) return text.replace(present, (old) => line(old));
  const newline = /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');
  return text === '' || text.endsWith(newline.slice(-1)) ? text + line() + newline : text + newline + line();
}
