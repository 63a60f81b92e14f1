import { existsSync, rmdirSync, rmSync } from 'node:fs';
import { attempt, statOf } from '../../files/disk.ts';
import { allRows, isInUse, type Report, type SkillReport } from '../../health/report.ts';
import type { ScanContext } from '../../host/session.ts';
import type { Text } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import type { Places } from '../../store/places.ts';
import { readState, updateState, type StateFile } from '../../store/state.ts';
import type { Step } from '../plan.ts';
import { identityOf, type Effect } from './effect.ts';

const KINDS = ['tool', 'library', 'path', 'repair', 'key', 'setting', 'connection'] as const;

/** Something that Skillbar did to this machine. It holds no secret. */
export interface Change {
  id: string;
  name: string;
  kind: (typeof KINDS)[number];
  /** Absent where an earlier release did not record it. */
  at?: string;
  /** The names of the skills that it was for. */
  skills: string[];
  /** As `needKey` gives them. Empty for one that only serves others. */
  needs: string[];
  /** Empty when there is no way back, as after an upgrade in place. */
  effects: Effect[];
  command?: string;
  via?: Step['via'];
  package?: string;
  followUps?: string[];
}

/** A change that is under way, or whose process was killed. */
export interface OpenChange {
  run: string;
  pid: number;
  change: Change;
  /** Files that it is replacing, beside which a kill leaves a lock and a half-written copy. */
  edits?: string[];
  /** Folders that go when it ends. */
  scratch?: string[];
  /** Copies of a tree's files, which go back there if they are missing when it ends. */
  held?: { tree: string; copy: string }[];
  /** Present while a package manager is at work, which cannot say beforehand what it will leave. */
  watch?: {
    trees: string[];
    /** The packages that were there before. */
    packages?: string[];
  };
}

/** A change that is being written to the journal. Whatever is about to be done is told to it first. */
export interface Recording {
  readonly context: ScanContext;
  readonly open: OpenChange;
  /** `paths` are the files and folders that are about to be made if they are absent. */
  add(effects: Effect[], paths?: string[], fields?: Partial<OpenChange>): Promise<void>;
  update(fields: Partial<OpenChange>, paths?: string[]): Promise<void>;
  /** Puts back the files that it holds. Returns what the user should know of them. */
  release(): Promise<Text[]>;
  /** Lists the change. One with no effect is listed only with `always`. */
  commit(always?: boolean): Promise<void>;
  /** Takes back all that it did, but for what only a manager can remove, and a key that is in place. */
  abort(): Promise<void>;
}

export interface Journal {
  /** Oldest first. */
  changes: Change[];
  open: OpenChange[];
  /** The files and folders that were not there before Skillbar needed them. They go once they are empty. */
  made: string[];
}

export const JOURNAL: StateFile<Journal> = {
  name: 'journal',
  version: 1,
  empty: { changes: [], open: [], made: [] },
  schema(z) {
    const texts = z.array(z.string());
    const change = z
      .looseObject({
        id: z.string(),
        name: z.string(),
        kind: z.enum(KINDS),
        skills: texts,
        needs: texts,
        effects: z.array(z.looseObject({ kind: z.string() })),
      })
      .transform((each) => each as unknown as Change);
    const open = z.looseObject({ run: z.string().regex(/^\w+$/), pid: z.number(), change });
    return z.object({ changes: z.array(change), open: z.array(open), made: texts });
  },
};

export function readJournal(places: Places): Promise<Journal> {
  return readState(places, JOURNAL);
}

export function updateJournal(places: Places, update: (journal: Journal) => Partial<Journal>): Promise<void> {
  return updateState(places, JOURNAL, (journal) => ({ ...journal, ...update(journal) }));
}

/** Oldest first. */
export async function listChanges(places: Places): Promise<Change[]> {
  return (await readJournal(places)).changes;
}

/** Adds to the change with the same id, if there is one. A link that finishes an install is part of that one. */
export function withChange(changes: readonly Change[], change: Change): Change[] {
  const isLink = change.kind === 'tool' && change.needs.length === 0;
  const leader = changes.findLast(({ followUps }) => isLink && followUps?.includes(change.id));
  const old = leader ?? changes.find(({ id }) => id === change.id);
  const effects = new Map(
    [...(old?.effects ?? []), ...change.effects].map((each) => [identityOf(each), each]),
  );
  return [
    ...changes.filter((each) => each !== old),
    { ...(leader ?? change), effects: [...effects.values()] },
  ];
}

export function forgetChange(places: Places, id: string): Promise<void> {
  return updateJournal(places, (journal) =>
    withoutEmptyPaths({ ...journal, changes: journal.changes.filter((change) => change.id !== id) }),
  );
}

/** Removes the files and folders that Skillbar made and that are now empty. */
export function withoutEmptyPaths(journal: Journal): Journal {
  // A change that is under way may be about to fill one.
  if (journal.open.length > 0) return journal;
  for (const path of journal.made.toSorted((a, b) => b.length - a.length)) {
    const stats = statOf(path);
    attempt(() => (stats?.isFile() && stats.size === 0 ? rmSync(path) : rmdirSync(path)));
  }
  // A manager may make its own files again while it removes the next package.
  const mayReturn = journal.changes.some(({ effects }) => effects.some(({ kind }) => kind === 'command'));
  return { ...journal, made: journal.made.filter((path) => mayReturn || existsSync(path)) };
}

/** The names of the skills in use that need it now. */
export function neededBy(report: Report, change: Change): string[] {
  const needs = (row: SkillReport): boolean =>
    // A script that works has no line in its skill's row.
    change.kind === 'repair' && change.needs.some((need) => need.startsWith('file:'))
      ? change.skills.includes(row.name)
      : row.dependencies.some((each) => each.required && change.needs.includes(needKey(each)));
  return allRows(report)
    .filter((row) => isInUse(row) && needs(row))
    .map(({ name }) => name);
}

/** The folder that it puts on the PATH of the user's shell. */
export function pathFixOf({ effects }: Change): { folder: string; profile?: string } | undefined {
  for (const effect of effects) {
    if (effect.kind === 'user-path') return { folder: effect.folder };
    if (effect.kind === 'line' && effect.folder) return { folder: effect.folder, profile: effect.path };
  }
  return undefined;
}
