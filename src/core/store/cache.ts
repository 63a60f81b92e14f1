import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { msg } from '../messages/message.ts';
import { attempt, entriesOf } from '../files/disk.ts';
import { readBytes } from '../files/read-text.ts';
import { swapFile } from '../files/swap-file.ts';
import { noteExpiry, unnoted } from '../files/witness.ts';
import { codeOf, messageOf, type Problem } from '../messages/errors.ts';
import { asAscii, jsonItems } from '../text/json.ts';

/** Results that can be worked out again. A stored one counts only while its `stamp` is the same. */
export interface Cache<Value> {
  get(key: string, stamp: string, maxAgeSeconds?: number): Value | undefined;
  set(key: string, stamp: string, value: Value): void;
}

export interface Caches {
  /** `code` is the id of the code that fills it, by default the whole core's. No other code reads what it wrote. */
  open<Value>(name: string, code?: string): Cache<Value>;
  /** Writes those that changed. A failure is only a warning. */
  save(): Problem[];
  /** From now on, no earlier answer with an age limit counts. What rests on files' identities still holds. */
  expire(): void;
  /** When that last was. */
  expiredAt(): number;
}

type Entry = [stamp: string, storedAt: number, value: unknown];

interface Table {
  code: string;
  entries: Map<string, Entry>;
  used: Set<string>;
  changed: boolean;
}

// Entries that this process did not use are kept, up to this many, so that scans of different folders share a file.
const MAX_UNUSED = 5000;

/** The stored snapshots, which lie among the caches. */
export function snapshotFiles(folder: string): string[] {
  const names = unnoted(folder, () => entriesOf(folder));
  return names.filter((name) => /^snapshot-.*\.json$/.test(name)).map((name) => join(folder, name));
}

export function openCaches(folder: string, fresh: boolean): Caches {
  const tables = new Map<string, Table>();
  const problems: Problem[] = [];
  let expiredAt = 0;
  const fileOf = (name: string): string => join(folder, `${name}.json`);

  const expire = (): void => {
    expiredAt = Date.now();
    // Other callers' snapshots hold such answers too.
    for (const file of snapshotFiles(folder)) attempt(() => rmSync(file));
  };
  if (fresh) expire();

  const tableOf = (name: string, code: string): Table => {
    const table = tables.get(name) ?? {
      code,
      entries: fresh ? new Map<string, Entry>() : readEntries(fileOf(name), code, problems),
      used: new Set<string>(),
      changed: false,
    };
    tables.set(name, table);
    return table;
  };

  return {
    open: <Value>(name: string, code = __BUILD_ID__): Cache<Value> => ({
      get(key, stamp, maxAgeSeconds) {
        const table = tableOf(name, code);
        const entry = table.entries.get(key);
        if (maxAgeSeconds !== undefined) {
          const [now, storedAt] = [Date.now(), entry?.[0] === stamp ? entry[1] : 0];
          const counts = storedAt > expiredAt && storedAt <= now && now - storedAt < maxAgeSeconds * 1000;
          noteExpiry((counts ? storedAt : now) + maxAgeSeconds * 1000);
          if (!counts) return undefined;
        }
        if (entry?.[0] !== stamp) return undefined;
        table.used.add(key);
        return entry[2] as Value;
      },
      set(key, stamp, value) {
        const table = tableOf(name, code);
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
    expire,
    expiredAt: () => expiredAt,
  };
}

// A cache that is damaged, or that another build wrote, is an empty one.
function readEntries(path: string, code: string, problems: Problem[]): Map<string, Entry> {
  try {
    const stored = JSON.parse(unnoted(path, () => readBytes(path, Infinity)).toString('latin1')) as {
      build: string;
      entries: [string, Entry][];
    };
    return new Map(stored.build === code ? stored.entries.filter((pair) => Array.isArray(pair[1])) : []);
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

function* piecesOf({ code, entries }: Table): Generator<string, void, void> {
  yield `{"version":1,"build":"${code}","entries":[`;
  for (const piece of jsonItems([...entries])) yield asAscii(piece);
  yield ']}';
}
