import { existsSync } from 'node:fs';
import { join } from 'node:path';
import JSON5 from 'json5';
import { entriesOf } from '../../files/disk.ts';
import { msg } from '../../messages/message.ts';
import { codeOf, messageOf, type Problem } from '../../messages/errors.ts';
import { readText } from '../../files/read-text.ts';
import { valueAt } from '../../files/data.ts';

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
    const cause = codeOf(error)
      ? messageOf(error)
      : line
        ? msg('agents.badSyntaxAt', { line })
        : msg('agents.badSyntax');
    const message = msg('agents.settingsUnread', { file, cause });
    problems.push({ code: 'WARN_AGENT_SETTINGS', severity: 'warning', message, file, line });
    return undefined;
  }
}

/** The paths of a folder's visible entries. None when it cannot be read. */
export function pathsIn(dir: string): string[] {
  return entriesOf(dir)
    .filter((name) => !name.startsWith('.'))
    .sort()
    .map((name) => join(dir, name));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}
