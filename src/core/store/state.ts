import { join } from 'node:path';
import type { ZodType } from 'zod';
import { msg, type Text } from '../messages/message.ts';
import { readText } from '../files/read-text.ts';
import { codeOf, messageOf, SkillbarError } from '../messages/errors.ts';
import type { Places } from './places.ts';
import type * as Zod from './state-schema.ts';

/** A JSON file of things that cannot be worked out again, such as approvals. */
export interface StateFile<Value extends object> {
  name: string;
  /** Its format version. Raising it takes a migration. */
  version: number;
  empty: Value;
  /** Gets zod as an argument, so that a command that finds no file never loads it. */
  schema(z: typeof Zod): ZodType<Value>;
}

const MAX_BYTES = 256 * 1024 * 1024;

export async function readState<Value extends object>(
  places: Places,
  file: StateFile<Value>,
): Promise<Value> {
  const path = stateFile(places, file);
  let text: string;
  try {
    text = readText(path, MAX_BYTES).text;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return structuredClone(file.empty);
    throw damaged(path, messageOf(error));
  }
  return parseState(path, text, file);
}

export async function updateState<Value extends object>(
  places: Places,
  file: StateFile<Value>,
  update: (value: Value) => Value,
): Promise<void> {
  const path = stateFile(places, file);
  const { editFile } = await import('../files/edit-file.ts');
  await editFile(path, async (text) => {
    const value = text === undefined ? structuredClone(file.empty) : await parseState(path, text, file);
    return `${JSON.stringify({ version: file.version, ...update(value) }, null, 1)}\n`;
  });
}

export function stateFile(places: Places, file: { name: string }): string {
  return join(places.state, `${file.name}.json`);
}

async function parseState<Value extends object>(
  path: string,
  text: string,
  file: StateFile<Value>,
): Promise<Value> {
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? text.length);
    throw damaged(
      `${path}:${text.slice(0, position).split('\n').length}`,
      msg('files.jsonInvalid', { syntax: 'JSON' }),
    );
  }
  const z = await import('./state-schema.ts');
  const header = z.looseObject({ version: z.number() }).safeParse(stored);
  if (!header.success) throw damaged(`${path}:1`, msg('state.noVersion'));
  const { version, ...rest } = header.data;
  if (version > file.version) {
    throw new SkillbarError(
      'ERR_STATE_TOO_NEW',
      msg('state.tooNew', { path, found: version, known: file.version }),
      msg('state.tooNew.next'),
    );
  }
  const parsed = file.schema(z).safeParse(rest);
  if (!parsed.success) throw damaged(path, z.prettifyError(parsed.error));
  return parsed.data;
}

function damaged(path: string, cause: Text): SkillbarError {
  return new SkillbarError(
    'ERR_STATE_DAMAGED',
    msg('files.unreadable', { path, cause }),
    msg('state.damaged.next'),
  );
}
