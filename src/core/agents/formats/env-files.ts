import { parse } from 'dotenv';
import type { Env } from '../../host/host.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Format, Source } from './settings-file.ts';

// No two of these readers agree on quotes, spaces or `export`, so each file is read as its own program reads it.

/** As Node's dotenv: OpenClaw and Gemini CLI. It takes the bytes for UTF-8, whatever they are. */
export const dotenv: Format<Env> = (_, { bytes }) => parse(bytes);

// A line goes on while a quotation is open, to the end of the file if need be.
const SHELL_LINE = /[ \t]*#.*|(?:[^\n'"\\ \t]|[ \t]+(?:#.*)?|\\[^]?|'[^']*'?|"(?:[^"\\]|\\[^])*"?)+/g;
const SHELL_ASSIGNMENT =
  /^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.]*)[ \t]*=[ \t]*((?!#)(?:[^\s'"\\]|\\[\\'"$ n]|'[^']*'|"(?:[^"\\]|\\[\\'"$ n])*")*|)(?:[ \t]*|[ \t]*(?<=[ \t=])#.*)$/;
const SHELL_PART = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|(?:[^'"\\]|\\[^])+/g;

/** As Rust's dotenvy, which is Codex's: the shell's quoting, and `$NAME` from `outer` or from a line above. */
export function dotenvy(reader: Text, outer: Env): Format<Env> {
  return (_, source) => {
    const env = new Map<string, string>();
    const expand = (text: string): string =>
      text.replace(
        /\\([^])|\$\{([^}]*)\}|\$([A-Za-z0-9]*)/g,
        (_all, escaped?: string, braced?: string, bare?: string) => {
          const name = braced ?? bare ?? '';
          return (
            escaped?.replace('n', '\n') ?? (Object.hasOwn(outer, name) ? outer[name] : env.get(name)) ?? ''
          );
        },
      );
    const text = source.bytes.toString().replaceAll('\r\n', '\n');
    const skip = skipper(reader, text, source);
    for (const { 0: line, index } of text.matchAll(SHELL_LINE)) {
      const [, name, value = ''] = SHELL_ASSIGNMENT.exec(line) ?? [];
      if (name)
        env.set(
          name,
          value.replace(
            SHELL_PART,
            (part, single?: string, double?: string) => single ?? expand(double ?? part),
          ),
        );
      else if (/^[^#]*[=:]/.test(line)) skip(index);
    }
    return Object.fromEntries(env);
  };
}

// Quotes count only at the start of a value, and # only at the start of a line.
const SYSTEMD_ASSIGNMENT =
  /^[ \t]*([^\s#;=][^\n=]*)=((?:[ \t]*(?:'[^']*'?|"(?:[^"\\]|\\[^])*"?))*)((?:[^\n\\]|\\[^])*)/gm;

/** As systemd reads an `EnvironmentFile`: no `export`, and no `$NAME`. */
export const systemdEnv: Format<Env> = (_, source) => {
  const text = source.bytes.toString().replaceAll('\r\n', '\n');
  const skip = skipper('systemd', text, source);
  const unescape = (part: string, escaped: RegExp): string =>
    part.replaceAll('\\\n', '').replace(escaped, '$1');
  const env = new Map<string, string>();
  for (const { 1: name = '', 2: quoted = '', 3: rest = '', index } of text.matchAll(SYSTEMD_ASSIGNMENT)) {
    const start = quoted.replace(
      /[ \t]*(?:'([^']*)'?|"((?:[^"\\]|\\[^])*)"?)/g,
      (_all, single?: string, double?: string) => single ?? unescape(double ?? '', /\\(["\\`$])/g),
    );
    if (/^[A-Za-z_]\w*[ \t]*$/.test(name)) env.set(name.trim(), start + unescape(rest.trim(), /\\(.)/g));
    else skip(index);
  }
  return Object.fromEntries(env);
};

/** Only the first such line is told, since one fault often spoils every line. */
function skipper(reader: Text, text: string, source: Source): (index: number) => void {
  let isTold = false;
  return (index) => {
    if (isTold) return;
    isTold = true;
    const line = text.slice(0, index).split('\n').length;
    source.warn(line, msg('agents.lineSkipped', { reader, line, file: source.file }));
  };
}
