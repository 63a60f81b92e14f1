import { join } from 'node:path';
import JSON5 from 'json5';
import { valueAt } from '../../files/data.ts';
import { attempt, entriesOf } from '../../files/disk.ts';
import { decodeText, readBytes } from '../../files/read-text.ts';
import { existsSync } from '../../files/witness.ts';
import { causeOf, codeOf, SkillbarError, type Problem } from '../../messages/errors.ts';
import { msg, type Text } from '../../messages/message.ts';
import { lineAt } from '../../skills/code-blocks.ts';

export interface Source {
  file: string;
  bytes: Buffer;
  /** For a line that the file's own reader passes over. */
  warn: (line: number, message: Text) => void;
}

/** Throws for a file that cannot be read at all. */
export type Format<Data> = (text: string, source: Source) => Data;

/** Other programs' files, each read once. They hold secrets: never store, log or show what is read. */
export interface Settings {
  /** As JSON with comments, unless `format` says otherwise. Undefined when absent or damaged. */
  <Data = unknown>(file: string, format?: Format<Data>): Data | undefined;
  /** For ~/.claude.json, which grows to megabytes. */
  large(file: string): unknown;
  problems: Problem[];
  /** Why each damaged file cannot be read. */
  faults: Map<string, Text>;
  warn(file: string, line: number | undefined, message: Text): void;
}

const MAX_LARGE_BYTES = 64 * 1024 * 1024;

export function openSettings(): Settings {
  const known = new Map<string, Map<Format<unknown>, unknown>>();
  const problems: Problem[] = [];
  const faults = new Map<string, Text>();
  const warn: Settings['warn'] = (file, line, message) =>
    void problems.push({ code: 'WARN_AGENT_SETTINGS', severity: 'warning', message, file, line });

  const read = (file: string, format: Format<unknown>, maxBytes?: number): unknown => {
    if (!existsSync(file)) return undefined;
    try {
      const bytes = readBytes(file, maxBytes);
      const { text } = decodeText(bytes);
      return text.trim() === ''
        ? undefined
        : format(text, { file, bytes, warn: (...at) => warn(file, ...at) });
    } catch (error) {
      const at = valueAt(error, 'locator') ?? error;
      const line = Number(valueAt(at, 'lineNumber') ?? valueAt(at, 'line')) || undefined;
      // A parser's message quotes the file.
      const syntax = line ? msg('agents.badSyntaxAt', { line }) : msg('agents.badSyntax');
      const message = msg('agents.settingsUnread', { file, cause: codeOf(error) ? causeOf(error) : syntax });
      faults.set(file, message);
      warn(file, line, message);
      return undefined;
    }
  };
  const once = <Data>(
    file: string,
    format: Format<unknown> = looseJson,
    maxBytes?: number,
  ): Data | undefined => {
    const readings = known.get(file) ?? new Map<Format<unknown>, unknown>();
    known.set(file, readings);
    if (!readings.has(format)) readings.set(format, read(file, format, maxBytes));
    return readings.get(format) as Data | undefined;
  };
  const large = (file: string): unknown => once(file, strictJson, MAX_LARGE_BYTES);
  return Object.assign(once, { large, problems, faults, warn });
}

export function looseJson(text: string): unknown {
  return attempt((): unknown => JSON.parse(text)) ?? JSON5.parse(text);
}

export function strictJson(text: string): unknown {
  const data = attempt((): unknown => JSON.parse(text));
  if (data !== undefined) return data;
  // JSON.parse gives no line. JSON5 gives that of a real fault, and else the fault is one of its extensions.
  JSON5.parse(text);
  const bare = text.replace(/"(?:[^"\\\n]|\\.)*"/g, '""');
  const line = lineAt(bare, Math.max(0, bare.search(/[/']|,\s*[}\]]|[\w$]\s*:/)));
  throw Object.assign(
    new SkillbarError('ERR_AGENT_CONFIG_INVALID', msg('agents.notStrictJson', { line }), ''),
    { line },
  );
}

/** The parser is loaded only for a file that exists. */
export async function readToml(settings: Settings, file: string): Promise<unknown> {
  if (!existsSync(file)) return settings(file);
  const { parse } = await import('smol-toml');
  return settings(file, (text) => parse(text));
}

/** The paths of a folder's visible entries. None when it cannot be read. */
export function pathsIn(dir: string): string[] {
  return entriesOf(dir)
    .filter((name) => !name.startsWith('.'))
    .sort()
    .map((name) => join(dir, name));
}
