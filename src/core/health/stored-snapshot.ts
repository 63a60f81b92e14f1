import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, statOf } from '../files/disk.ts';
import { packageFile } from '../files/package-files.ts';
import { readBytes } from '../files/read-text.ts';
import { swapFile } from '../files/swap-file.ts';
import { isUnchanged, unnoted, type Reads } from '../files/witness.ts';
import type { ScanContext, Session } from '../host/session.ts';
import { isLocationVariable, kindOfValue } from '../host/variables.ts';
import type { Subject } from '../skills/skill.ts';
import { snapshotFiles } from '../store/cache.ts';
import { asAscii, jsonItems } from '../text/json.ts';
import { shortHash } from '../text/short-hash.ts';
import type { Results } from './results.ts';

// A file has two lines of JSON: what the scan read, and then what it found, which is parsed only if all that still holds.

type Asker = Pick<ScanContext, 'session' | 'host'>;

/** Results name each finding and each fix by its place in `table`, so that those which are alike are stored once. */
interface Body extends Omit<Results, 'subjects'> {
  subjects: { checks: { findings: unknown[] }[]; fixes?: unknown[] }[];
  table: object[];
}

// Each project, agent and terminal may have its own.
const MOST_FILES = 24;
// Of a secret, and of what differs in every terminal or session, a check asks only whether it is set.
const BY_NAME =
  /^(?:_|(?:OLD)?PWD|SHLVL|COLUMNS|LINES|TMUX\w*|GPG_TTY|SSH_(?:TTY|CLIENT|CONNECTION)|WT_SESSION)$|(?:SESSION|WINDOW|PANE|THREAD|INVOCATION)_?ID$|_(?:PID|SOCK|SOCKET|SSE_PORT|TOKEN|KEY|SECRET|PASSWORD)$/;
// Agents name a session's own folders by its id, as in CLAUDE_ENV_FILE and GEMINI_PLANS_DIR.
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** The stored results, if all that their scan read is unchanged. A file that is damaged is as good as none. */
export async function readSnapshot(now: Asker): Promise<{ results: Results; reads: Reads } | undefined> {
  const file = fileOf(now.session);
  try {
    const bytes = unnoted(file, () => readBytes(file, Infinity));
    const end = bytes.indexOf('\n');
    const { key, reads } = JSON.parse(bytes.toString('latin1', 0, end)) as { key: string; reads: Reads };
    const isRecent = reads.startedAt > now.session.caches.expiredAt();
    if (key !== keyOf(now) || !isRecent || !(await isUnchanged(reads))) return undefined;

    const { table, ...body } = JSON.parse(bytes.toString('latin1', end)) as Body;
    const entryAt = (place: unknown): object | undefined => table[place as number];
    for (const result of body.subjects) {
      result.fixes &&= result.fixes.map(entryAt);
      for (const check of result.checks) check.findings = check.findings.map(entryAt);
    }
    return { results: { ...(body as unknown as Results), checkedAt: new Date().toISOString() }, reads };
  } catch {
    return undefined;
  }
}

/** A failure is one of the caches too, which report it. */
export function storeSnapshot(now: Asker, results: Results, reads: Reads): void {
  const head = { key: keyOf(now), reads: { ...reads, answers: undefined } };
  attempt(() => {
    swapFile(fileOf(now.session), piecesOf(head, results));
    const files = snapshotFiles(now.session.places.cache).map((file) => ({
      file,
      time: unnoted(file, () => statOf(file))?.mtimeMs ?? 0,
    }));
    for (const { file } of files.sort((a, b) => b.time - a.time).slice(MOST_FILES)) rmSync(file);
  });
}

function* piecesOf(head: object, { subjects, ...rest }: Results): Generator<string, void, void> {
  const table = new Map<string, number>();
  const placeOf = (entry: object | undefined): number => {
    if (!entry) return -1;
    const text = JSON.stringify(entry);
    if (!table.has(text)) table.set(text, table.size);
    return table.get(text) ?? -1;
  };
  const stored = subjects.map((result) => ({
    ...result,
    subject: withoutShellText(result.subject),
    fixes: result.fixes?.map(placeOf),
    checks: result.checks.map((check) => ({ ...check, findings: check.findings.map(placeOf) })),
  }));
  yield asAscii(`${JSON.stringify(head)}\n${JSON.stringify(rest).slice(0, -1)},"subjects":[`);
  for (const piece of jsonItems(stored)) yield asAscii(piece);
  yield asAscii(`],"table":[${[...table.keys()].join()}]}`);
}

// It may hold a password. Inference is done with it, and a run takes its template from the skill's file.
function withoutShellText({ program, ...subject }: Subject): Subject {
  return {
    ...subject,
    hints: [],
    program: program?.kind === 'template' ? { ...program, source: '' } : program,
  };
}

function fileOf({ places, caller, cwd, dirs, agent, ownEnvironment, offline, env }: Session): string {
  const variables = Object.keys(env)
    .sort()
    .map((name) => `${name}=${BY_NAME.test(name) ? kindOfValue(env[name]) : env[name]?.replace(UUID, '')}`);
  const asker = JSON.stringify([caller, cwd, dirs, agent, ownEnvironment, offline]);
  // Only this hash depends on the variables' values, and it is too short to give one away.
  const name = [asker, variables.join('\0')].map((part) => shortHash(part).toString(36)).join('-');
  return join(places.cache, `snapshot-${name}.json`);
}

/** The login shell's variables count as its cache holds them: locations by value, and the others by name. */
function keyOf({ host: { env, namedOnly, ...facts } }: Asker): string {
  const variables = Object.keys({ ...namedOnly, ...env })
    .sort()
    .flatMap((name) => {
      const value = isLocationVariable(name) ? env[name] : (kindOfValue(env[name]) ?? namedOnly[name]);
      return value ? `${name}=${value}` : [];
    });
  return `${__BUILD_ID__} ${shortHash(JSON.stringify([packageFile(), facts, variables]))}`;
}
