import { join } from 'node:path';
import { msg } from '../messages/message.ts';
import { readBytes } from '../files/read-text.ts';
import { swapFile } from '../files/swap-file.ts';
import { codeOf, messageOf, type Problem } from '../messages/errors.ts';
import { jsonItems } from '../text/json-items.ts';

/** Results that can be worked out again. A stored one counts only while its `stamp` is the same. */
export interface Cache<Value> {
  get(key: string, stamp: string, maxAgeSeconds?: number): Value | undefined;
  set(key: string, stamp: string, value: Value): void;
}

export interface Caches {
  open<Value>(name: string): Cache<Value>;
  /** Writes those that changed. A failure is only a warning. */
  save(): Problem[];
  /** From now on, no earlier answer with an age limit counts. What rests on files' identities still holds. */
  expire(): void;
}

type Entry = [stamp: string, storedAt: number, value: unknown];

interface Table {
  entries: Map<string, Entry>;
  used: Set<string>;
  changed: boolean;
}

// Entries that this process did not use are kept, up to this many, so that scans of different folders share a file.
const MAX_UNUSED = 5000;

export function openCaches(folder: string, fresh: boolean): Caches {
  const tables = new Map<string, Table>();
  const problems: Problem[] = [];
  let expiredAt = 0;
  const fileOf = (name: string): string => join(folder, `${name}.json`);

  const tableOf = (name: string): Table => {
    let table = tables.get(name);
    if (!table) {
      table = {
        entries: fresh ? new Map<string, Entry>() : readEntries(fileOf(name), problems),
        used: new Set(),
        changed: false,
      };
      tables.set(name, table);
    }
    return table;
  };

  return {
    open: <Value>(name: string): Cache<Value> => ({
      get(key, stamp, maxAgeSeconds) {
        const table = tableOf(name);
        const entry = table.entries.get(key);
        if (entry?.[0] !== stamp) return undefined;
        if (maxAgeSeconds !== undefined) {
          const age = Date.now() - entry[1];
          if (age < 0 || age >= maxAgeSeconds * 1000 || entry[1] <= expiredAt) return undefined;
        }
        table.used.add(key);
        return entry[2] as Value;
      },
      set(key, stamp, value) {
        const table = tableOf(name);
        table.entries.set(key, [stamp, Date.now(), value]);
        table.used.add(key);
        table.changed = true;
      },
    }),
    save() {
      try {
        for (const [name, table] of tables) if (table.changed) writeTable(fileOf(name), table);
      } catch (error) {
        const message = msg('cache.notSaved', { folder, cause: messageOf(error) });
        problems.push({ code: 'WARN_CACHE_NOT_SAVED', severity: 'warning', message });
      }
      return problems.splice(0);
    },
    expire() {
      expiredAt = Date.now();
    },
  };
}

// A cache that is damaged, or that another build wrote, is an empty one.
function readEntries(path: string, problems: Problem[]): Map<string, Entry> {
  try {
    const stored = JSON.parse(readBytes(path, Infinity).toString('latin1')) as {
      build: string;
      entries: [string, Entry][];
    };
    return new Map(
      stored.build === __BUILD_ID__ ? stored.entries.filter((pair) => Array.isArray(pair[1])) : [],
    );
  } catch (error) {
    if (codeOf(error) === 'ENOTFILE')
      problems.push({
        code: 'WARN_CACHE_NOT_READ',
        severity: 'warning',
        message: msg('cache.notFile', { path }),
      });
    return new Map();
  }
}

function writeTable(file: string, table: Table): void {
  const unused = [...table.entries].filter(([key]) => !table.used.has(key)).sort((a, b) => b[1][1] - a[1][1]);
  for (const [key] of unused.slice(MAX_UNUSED)) table.entries.delete(key);
  swapFile(file, piecesOf(table));
  table.changed = false;
}

function* piecesOf({ entries }: Table): Generator<string, void, void> {
  yield `{"version":1,"build":"${__BUILD_ID__}","entries":[`;
  for (const piece of jsonItems([...entries])) yield asAscii(piece);
  yield ']}';
}

// It is then read back without decoding, and into strings of half the size.
function asAscii(json: string): string {
  return json.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
