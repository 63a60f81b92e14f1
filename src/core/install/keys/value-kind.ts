import { isAbsolute } from 'node:path';
import { statOf } from '../../files/disk.ts';
import { expandHome } from '../../files/home-path.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';

/** What a variable holds, which decides how it is asked for. A `path` may be a file or a folder. */
export type ValueKind = 'key' | 'folder' | 'file' | 'path' | 'url' | 'text';

// By the last word of the name. A name that says nothing is taken for a key, so that its value is never shown.
const ENDINGS: [ValueKind, RegExp][] = [
  ['key', /(WEBHOOK|DATABASE|DB|REDIS|MONGO(DB)?|POSTGRES|MYSQL|AMQP|RPC)_UR[LI]$/],
  ['folder', /(^|_)(DIR|DIRECTORY|FOLDER|HOME|ROOT)$/],
  ['file', /(^|_)(FILE|APPLICATION_CREDENTIALS)$/],
  ['path', /_PATH$/],
  ['url', /(^|_)(URL|URI|API_BASE)$/],
  [
    'text',
    /(^|_)(HOST|ENDPOINT|PORT|DOMAIN|SERVER|ID|USER|USERNAME|EMAIL|NAME|REGION|PROJECT|ORG|MODEL|PROFILE)$/,
  ],
];

export function valueKindOf(name: string): ValueKind {
  return ENDINGS.find(([, ending]) => ending.test(name.toUpperCase()))?.[0] ?? 'key';
}

/** The value to write for what was typed. An agent's file expands no `~`. */
export function typedValue(name: string, typed: string, home: string): string {
  // A pasted value often brings a space along.
  const value = typed.trim();
  const kind = valueKindOf(name);
  if (kind === 'url' && !(value.includes('://') && URL.canParse(value)))
    throw new SkillbarError('ERR_KEY_INVALID', msg('window.notAUrl', { name }), msg('window.giveUrl'));
  if (kind !== 'folder' && kind !== 'file' && kind !== 'path') return value;
  const path = expandHome(value, home);
  if (kind === 'folder' && isAbsolute(path) && statOf(path)?.isFile())
    throw new SkillbarError(
      'ERR_KEY_INVALID',
      msg('window.notAFolder', { path: value }),
      msg('window.checkPath'),
    );
  return path;
}
