import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt, statOf } from '../../files/disk.ts';
import { clearLeftovers } from '../../files/edit-file.ts';
import type { ScanContext } from '../../host/session.ts';
import { codeOf, messageOf, SkillbarError } from '../../messages/errors.ts';
import { msg, type Text } from '../../messages/message.ts';
import { runningFolder, type Places } from '../../store/places.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import type { Effect } from './effect.ts';
import {
  readJournal,
  updateJournal,
  withChange,
  withoutEmptyPaths,
  type Change,
  type OpenChange,
  type Recording,
} from './journal.ts';
import { endWatch } from './watch-manager.ts';
import { releaseFiles } from './trees.ts';
import { filesOf, holdsKey, undoEffects } from './undo-effects.ts';

// The process touches a file this often, so that the next one knows whether it lives, and else when it died.
const BEAT_MS = 250;
// A process id can come round again, and a busy process can miss many beats.
const SILENCE_MS = 60_000;

const live = new Set<string>();
let closing: Promise<unknown> = Promise.resolve();

/** Makes a change through the journal. If the work fails, all of it is taken back. */
export async function recordChange<Result>(
  context: ScanContext,
  change: Omit<Change, 'at' | 'effects'>,
  work: (recording: Recording) => Promise<Result>,
): Promise<Result> {
  const recording = startRecording(context, change);
  try {
    const result = await work(recording);
    await recording.commit();
    return result;
  } catch (error) {
    // The first failure is the one to report. What cannot be taken back now stays open, for the next start.
    await recording.abort().catch(() => undefined);
    throw error;
  }
}

export function startRecording(context: ScanContext, change: Omit<Change, 'at' | 'effects'>): Recording {
  const run = randomBytes(6).toString('hex');
  const open = { run, pid: process.pid, change: { ...change, at: new Date().toISOString(), effects: [] } };
  const marker = join(runningFolder(context.session.places), run);
  try {
    mkdirSync(dirname(marker), { recursive: true });
    writeFileSync(marker, '');
  } catch (error) {
    const cause = msg('files.notWritten', { path: marker, cause: messageOf(error) });
    throw new SkillbarError('ERR_WRITE_FAILED', cause, msg('files.notWritten.next'));
  }
  live.add(run);
  const beat = setInterval(() => attempt(() => utimesSync(marker, new Date(), new Date())), BEAT_MS).unref();
  return resumeRecording(context, open, () => {
    clearInterval(beat);
    live.delete(run);
  });
}

/** When the process of an open change was last known to live. Undefined while it does. */
export function timeOfDeath(places: Places, { run, pid }: OpenChange): number | undefined {
  const lastBeat = statOf(join(runningFolder(places), run))?.mtimeMs ?? 0;
  const isAlive = pid === process.pid ? live.has(run) : exists(pid) && Date.now() - lastBeat < SILENCE_MS;
  return isAlive ? undefined : lastBeat;
}

export function resumeRecording(context: ScanContext, start: OpenChange, onEnd?: () => void): Recording {
  const { places } = context.session;
  const { run } = start;
  let open = start;
  let isClosed = false;
  const without = (all: OpenChange[]): OpenChange[] => all.filter((each) => each.run !== run);

  const update = async (fields: Partial<OpenChange>, paths: string[] = []): Promise<void> => {
    const next = { ...open, ...fields };
    await updateJournal(places, (journal) => ({
      open: [...without(journal.open), next],
      made: [...new Set([...journal.made, ...paths.flatMap(absentFrom)])],
    }));
    open = next;
  };

  const release = async (): Promise<Text[]> => {
    const left: string[] = [];
    for (const { tree, copy } of open.held ?? []) if (await releaseFiles(places, tree, copy)) left.push(copy);
    if (open.held) await update({ held: undefined });
    return left.map((copy) => msg('undo.earlierCopy', { path: abbreviateHome(copy, context.host.home) }));
  };

  // One at a time: of two that share a tree, each would leave it to the other.
  const close = (effectsToList: () => Promise<Effect[] | undefined>): Promise<void> => {
    const closed = closing.then(async () => {
      if (isClosed) return;
      try {
        const effects = await effectsToList();
        for (const folder of open.scratch ?? []) rmSync(folder, { recursive: true, force: true });
        await updateJournal(places, (journal) => {
          const rest = { ...journal, open: without(journal.open) };
          if (!effects) return withoutEmptyPaths(rest);
          return { ...rest, changes: withChange(journal.changes, { ...open.change, effects }) };
        });
        isClosed = true;
        rmSync(join(runningFolder(places), run), { force: true });
      } finally {
        onEnd?.();
      }
    });
    closing = closed.catch(() => undefined);
    return closed;
  };

  const recording: Recording = {
    context,
    get open() {
      return open;
    },
    update,
    release,
    add: (effects, paths = [], fields = {}) =>
      update({ ...fields, change: { ...open.change, effects: [...open.change.effects, ...effects] } }, [
        ...paths,
        ...effects.flatMap((effect) => ('path' in effect ? dirname(effect.path) : [])),
      ]),
    commit: (always) =>
      close(async () => (always || open.change.effects.length > 0 ? open.change.effects : undefined)),
    abort: () =>
      close(async () => {
        await endWatch(recording, { succeeded: false });
        const { effects } = open.change;
        for (const path of [...filesOf(effects), ...(open.edits ?? [])])
          await clearLeftovers(path).catch(() => undefined);
        const journal = await readJournal(places);
        const others = [...journal.changes, ...without(journal.open).map(({ change }) => change)];
        // The value that a key replaced is gone, so the new one is all that the user has.
        const isListed = effects.some(
          (each) =>
            each.kind === 'command' || each.kind === 'packages' || (each.kind === 'key' && holdsKey(each)),
        );
        // No key came about, so no line has one to guard.
        const rest = effects.flatMap((each): Effect | [] =>
          each.kind === 'key' ? [] : each.kind === 'line' ? { ...each, guards: undefined } : each,
        );
        // What cannot be taken back now is listed, so that it holds up nothing else and can be undone later.
        const stuck: Effect[] = [];
        for (const effect of isListed ? [] : rest.toReversed())
          await undoEffects(context, [effect], others).catch(() => stuck.unshift(effect));
        await release();
        return isListed ? effects : stuck.length > 0 ? stuck : undefined;
      }),
  };
  return recording;
}

function absentFrom(path: string): string[] {
  return existsSync(path) || dirname(path) === path ? [] : [path, ...absentFrom(dirname(path))];
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
