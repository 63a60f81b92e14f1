import { existsSync, rmdirSync, rmSync } from 'node:fs';
import { attempt, statOf } from '../files/disk.ts';
import { isInUse, type Report, type SkillReport } from '../health/report.ts';
import { needKey } from '../skills/need.ts';
import type { Places } from '../store/places.ts';
import { readState, updateState, type StateFile } from '../store/state.ts';
import { listPathFixes } from './path-fixes.ts';
import type { Step, Task } from './plan.ts';

/** Something that Skillbar did to this machine. It holds no secret. */
export interface Change {
  id: string;
  name: string;
  kind: (typeof KINDS)[number];
  /** Absent for a PATH fix from before changes were recorded. */
  at?: string;
  /** The names of the skills that it was for. */
  skills: string[];
  /** As `needKey` gives them. Empty for one that only serves others. */
  needs: string[];
  /** Empty when there is no way back, as after an upgrade in place. */
  undo: Task[];
  command?: string;
  via?: Step['via'];
  package?: string;
  /** As a step has them. */
  fills?: string[];
  followUps?: string[];
}

const KINDS = ['tool', 'library', 'path', 'repair', 'key', 'setting'] as const;

/** `made` are the files and folders that were not there before Skillbar needed them. */
const CHANGES: StateFile<{ changes: Change[]; made: string[] }> = {
  name: 'changes',
  version: 1,
  empty: { changes: [], made: [] },
  schema(z) {
    const texts = z.array(z.string());
    const change = z.object({
      id: z.string(),
      name: z.string(),
      kind: z.enum(KINDS),
      at: z.string().optional(),
      skills: texts,
      needs: texts,
      undo: z.array(z.looseObject({ kind: z.string() }).transform((task) => task as Task)),
      command: z.string().optional(),
      via: z
        .string()
        .transform((via) => via as Step['via'])
        .optional(),
      package: z.string().optional(),
      fills: texts.optional(),
      followUps: texts.optional(),
    });
    return z.object({ changes: z.array(change), made: texts });
  },
};

/** Oldest first. */
export async function listChanges(places: Places): Promise<Change[]> {
  const [{ changes }, fixes] = await Promise.all([readState(places, CHANGES), listPathFixes(places)]);
  // The PATH fixes' own file, which `--undo-path` works on, says which of them are in place.
  const folders = new Set(fixes.map(({ folder }) => folder));
  const current = changes.filter(
    ({ undo: [task] }) => task?.kind !== 'unpath' || folders.delete(task.folder),
  );
  const older = [...folders].map((folder): Change => ({
    id: folder,
    name: folder,
    kind: 'path',
    skills: [],
    needs: [],
    undo: [{ kind: 'unpath', folder }],
  }));
  return [...older, ...current];
}

/** Adds to the change with the same id, if there is one. A link that finishes an install is part of that one. */
export function recordChange(places: Places, change: Change, made: string[] = []): Promise<void> {
  return updateState(places, CHANGES, (state) => {
    const isLink = change.kind === 'tool' && change.needs.length === 0;
    const leader = state.changes.findLast(({ followUps }) => isLink && followUps?.includes(change.id));
    const old = leader ?? state.changes.find(({ id }) => id === change.id);
    const undo = new Map([...change.undo, ...(old?.undo ?? [])].map((task) => [JSON.stringify(task), task]));
    return {
      changes: [
        ...state.changes.filter((each) => each !== old),
        { ...(leader ?? change), undo: [...undo.values()] },
      ],
      made: [...new Set([...state.made, ...made])],
    };
  });
}

/** Also removes the files and folders that Skillbar made and that are now empty. */
export function forgetChange(places: Places, id: string): Promise<void> {
  return updateState(places, CHANGES, ({ changes, made }) => {
    for (const path of made.toSorted((a, b) => b.length - a.length)) {
      const stats = statOf(path);
      if (stats?.isFile() && stats.size === 0) rmSync(path);
      else attempt(() => rmdirSync(path));
    }
    const left = changes.filter((change) => change.id !== id);
    const filled = changes.flatMap(({ fills = [] }) => fills);
    // A manager may make its own files again while it removes the next package.
    const mayReturn = (path: string): boolean => left.length > 0 && !filled.includes(path);
    return { changes: left, made: made.filter((path) => existsSync(path) || mayReturn(path)) };
  });
}

export async function madePaths(places: Places): Promise<Set<string>> {
  return new Set((await readState(places, CHANGES)).made);
}

/** The names of the skills in use that need it now. */
export function neededBy({ skills }: Report, change: Change): string[] {
  const needs = (row: SkillReport): boolean =>
    // A script that works has no line in its skill's row.
    change.kind === 'repair' && change.needs.some((need) => need.startsWith('file:'))
      ? change.skills.includes(row.name)
      : row.dependencies.some((each) => each.required && change.needs.includes(needKey(each)));
  return skills.filter((row) => isInUse(row) && needs(row)).map(({ name }) => name);
}
