import { join } from 'node:path';
import { keyIn, type KeySyntax } from '../agents/formats/key-files.ts';
import { isInside, statOf, textOf } from '../files/disk.ts';
import type { ScanContext } from '../host/session.ts';
import type { PastJob } from '../install/install-job.ts';
import type { Effect, LineEffect } from '../install/journal/effect.ts';
import type { Change } from '../install/journal/journal.ts';
import { keyStamp } from '../install/journal/stamps.ts';
import type { CommandTask } from '../install/plan.ts';
import type { Places } from '../store/places.ts';
import { readState, type StateFile } from '../store/state.ts';
import { oldPackage, oldTree, type Period } from './job-times.ts';

// `changes.json` and `path-fixes.json`, both of version 1.

type OldUndo =
  | CommandTask
  | { kind: 'restore'; path: string; stamp?: string; backup?: string }
  | { kind: 'mode'; file: string; mode: number }
  | { kind: 'unpath'; folder: string }
  | { kind: 'service-path'; file: string; folder: string }
  | { kind: 'unset-key'; file: string; syntax: KeySyntax; name: string; made?: boolean }
  | { kind: 'setting'; file: string; path: string[]; value?: false };

type OldChange = Omit<Change, 'effects'> & { undo: OldUndo[]; fills?: string[] };

interface OldPathFix {
  folder: string;
  profile?: string;
  line: string;
  before: LineEffect['before'];
}

export interface OldRecords {
  changes: OldChange[];
  made: string[];
  fixes: OldPathFix[];
}

const CHANGES: StateFile<Omit<OldRecords, 'fixes'>> = {
  name: 'changes',
  version: 1,
  empty: { changes: [], made: [] },
  schema(z) {
    const texts = z.array(z.string());
    const undo = z.array(z.looseObject({ kind: z.string() }));
    const change = z.looseObject({
      id: z.string(),
      name: z.string(),
      kind: z.string(),
      skills: texts,
      needs: texts,
      undo,
    });
    return z.object({ changes: z.array(change.transform((each) => each as OldChange)), made: texts });
  },
};

const PATH_FIXES: StateFile<Pick<OldRecords, 'fixes'>> = {
  name: 'path-fixes',
  version: 1,
  empty: { fixes: [] },
  schema: (z) =>
    z.object({
      fixes: z.array(
        z.object({
          folder: z.string(),
          profile: z.string().optional(),
          line: z.string(),
          before: z.enum(['absent', 'unterminated', 'whole']),
        }),
      ),
    }),
};

// The history keeps only the latest jobs. An older one is taken to have run for this long.
const USUAL_JOB_MS = 10 * 60_000;
// `connect` wrote its backup a moment before the file itself.
const WRITE_MS = 1000;

export async function readOldRecords(places: Places): Promise<OldRecords> {
  return { ...(await readState(places, CHANGES)), ...(await readState(places, PATH_FIXES)) };
}

export function periodOf({ queuedAt, endedAt = queuedAt }: PastJob): Period {
  return [Date.parse(queuedAt), Date.parse(endedAt)];
}

export async function changesOf(
  context: ScanContext,
  records: OldRecords,
  jobs: PastJob[],
): Promise<Change[]> {
  const known = jobs.map(periodOf);
  const unknown = records.changes
    .filter(({ kind }) => kind === 'tool' || kind === 'library' || kind === 'repair')
    .map(({ at = '' }) => Date.parse(at))
    .filter((at) => !known.some(([from, to]) => at >= from && at <= to));
  const periods = [...known, ...unknown.map((at): Period => [at - USUAL_JOB_MS, at])];

  const fixes = new Set(records.fixes);
  const changes: Change[] = [];
  for (const { undo, fills = [], ...change } of records.changes) {
    const effects: Effect[] = [];
    for (const path of fills.filter((each) => records.made.includes(each) && change.kind !== 'path'))
      effects.push(await oldTree(context, path, periods, change.via !== 'download'));
    for (const task of undo.toReversed()) {
      if (task.kind === 'command') {
        const command = change.needs.find((need) => need.startsWith('command:'))?.slice('command:'.length);
        effects.push(
          ...(await oldPackage(context, task, { via: change.via, name: change.package, command }, periods)),
        );
      } else if (task.kind === 'unpath')
        effects.push(
          ...[...fixes].filter((fix) => fix.folder === task.folder && fixes.delete(fix)).map(pathEffect),
        );
      else effects.push(effectOf(context, task, records));
    }
    // `--undo-path` took a fix out of its own file alone.
    if (effects.length > 0 || undo[0]?.kind !== 'unpath') changes.push({ ...change, effects });
  }
  const older = [...fixes].map((fix): Change => ({
    id: fix.folder,
    name: fix.folder,
    kind: 'path',
    skills: [],
    needs: [],
    effects: [pathEffect(fix)],
  }));
  return [...older, ...changes];
}

function pathEffect({ folder, profile, line, before }: OldPathFix): Effect {
  return profile ? { kind: 'line', path: profile, line, before, folder } : { kind: 'user-path', folder };
}

function effectOf(
  { session }: ScanContext,
  task: Exclude<OldUndo, { kind: 'command' | 'unpath' }>,
  { changes }: OldRecords,
): Effect {
  switch (task.kind) {
    case 'restore':
      return {
        ...task,
        kind: 'file',
        isRepair: isInside(task.backup ?? '', join(session.places.data, 'backups')),
      };
    case 'mode':
      return { kind: 'mode', path: task.file, was: task.mode };
    case 'service-path':
      return { kind: 'service-path', path: task.file, folder: task.folder };
    case 'setting':
      return { kind: 'setting', path: task.file, keys: task.path, was: task.value };
    case 'unset-key': {
      const { file: path, syntax, name, made } = task;
      const value = keyIn(syntax, textOf(path) ?? '', name);
      const writes = changes
        .filter(({ undo }) => undo.some((each) => 'file' in each && each.file === path))
        .map(({ at = '' }) => Date.parse(at) + 1);
      const lastWrite = Math.max(...writes, (statOf(`${path}.skillbar-backup`)?.mtimeMs ?? 0) + WRITE_MS);
      // In a file that has changed since, the user may have rotated it.
      const isOurs = value !== undefined && (statOf(path)?.mtimeMs ?? 0) <= lastWrite;
      return { kind: 'key', path, syntax, name, made, stamp: isOurs ? keyStamp(value) : undefined };
    }
  }
}
