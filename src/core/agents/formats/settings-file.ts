import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import JSON5 from 'json5';
import { codeOf, messageOf, type Problem } from '../../messages/errors.ts';
import { readText } from '../../files/read-text.ts';
import { isMapping } from '../../skills/syntax/scalar.ts';

/** Another program's settings, as JSON with comments unless `parse` says otherwise. Undefined when absent or damaged. */
export function readSettings(
  file: string,
  problems: Problem[],
  parse: (text: string) => unknown = parseJson,
): unknown {
  if (!existsSync(file)) return undefined;
  try {
    const { text } = readText(file);
    return text.trim() === '' ? undefined : parse(text);
  } catch (error) {
    // A parser's message quotes the file, which holds keys.
    const line = Number(valueAt(error, 'lineNumber') ?? valueAt(error, 'line')) || undefined;
    const cause = codeOf(error) ? messageOf(error) : `its syntax is wrong${line ? ` on line ${line}` : ''}`;
    const message = `Cannot read ${file}: ${cause}. What it says of skills is ignored until that is mended.`;
    problems.push({ code: 'WARN_AGENT_SETTINGS', severity: 'warning', message, file, line });
    return undefined;
  }
}

export function valueAt(data: unknown, ...path: string[]): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

export function textAt(data: unknown, ...path: string[]): string | undefined {
  const value = valueAt(data, ...path);
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

/** A list's strings, or one string. */
export function textsAt(data: unknown, ...path: string[]): string[] {
  return listAt(data, ...path).flatMap((item) => textAt(item) ?? []);
}

export function listAt(data: unknown, ...path: string[]): unknown[] {
  return [valueAt(data, ...path) ?? []].flat();
}

export function entriesAt(data: unknown, ...path: string[]): [string, unknown][] {
  const value = valueAt(data, ...path);
  return isMapping(value) ? Object.entries(value) : [];
}

/** The paths of a folder's visible entries. None when it cannot be read. */
export function pathsIn(dir: string): string[] {
  try {
    return readdirSync(dir)
      .filter((name) => !name.startsWith('.'))
      .sort()
      .map((name) => join(dir, name));
  } catch {
    return [];
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}
