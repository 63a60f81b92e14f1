import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { replaceFile } from '../files/edit-file.ts';
import { expandHome } from '../files/expand-home.ts';
import type { Env } from '../host/host.ts';
import { editUserPath } from '../host/registry.ts';
import type { ScanContext } from '../host/session.ts';
import { causeOf, codeOf, SkillbarError } from '../messages/errors.ts';
import { commaList, msg } from '../messages/message.ts';
import type { Places } from '../store/places.ts';
import { readState, updateState, type StateFile } from '../store/state.ts';
import { failure } from './failure.ts';
import type { PathTask } from './plan.ts';

export interface PathFix extends Omit<PathTask, 'kind'> {
  /** How the profile was before: what to take away again besides the line. */
  before: 'absent' | 'unterminated' | 'whole';
}

const PATH_FIXES: StateFile<{ fixes: PathFix[] }> = {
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

export async function listPathFixes(places: Places): Promise<PathFix[]> {
  return (await readState(places, PATH_FIXES)).fixes;
}

/** Adds the line, once. Returns what it did, in plain words. */
export async function applyPathFix(
  context: ScanContext,
  { folder, profile, line }: PathTask,
): Promise<string> {
  const { places } = context.session;
  const isSame = (fix: PathFix): boolean => fix.folder === folder && fix.profile === profile;
  const text = profile === undefined ? '' : readProfile(profile);
  const isThere = profile
    ? linesOf(text ?? '').includes(asBytes(line))
    : (await listPathFixes(places)).some(isSame);
  if (isThere) return `${profile ?? 'Your PATH'} has it already`;

  const before = text === undefined ? 'absent' : /[^\n]$/.test(text) ? 'unterminated' : 'whole';
  // The record comes first, so that there is never a line that cannot be undone.
  const record = (added: PathFix[]): Promise<void> =>
    updateState(places, PATH_FIXES, ({ fixes }) => ({
      fixes: [...fixes.filter((fix) => !isSame(fix)), ...added],
    }));
  await record([{ folder, profile, line, before }]);
  try {
    if (profile) {
      mkdirSync(dirname(profile), { recursive: true });
      appendFileSync(profile, `${before === 'unterminated' ? '\n' : ''}${line}\n`);
    } else await editUserPath(context.host.env, (entries) => [folder, ...entries]);
  } catch (error) {
    await record([]);
    throw error;
  }
  return profile ? `Added to ${profile}: ${line}` : `Added ${folder} to your PATH`;
}

/** Takes back the fix for one folder, or every fix. Returns those that it took back. */
export async function undoPathFix(context: ScanContext, folder?: string): Promise<PathFix[]> {
  const { places, cwd = context.host.home } = context.session;
  const names =
    folder === undefined ? undefined : [folder, resolve(cwd, expandHome(folder, context.host.home))];
  const all = await listPathFixes(places);
  const chosen = all.filter((fix) => names?.includes(fix.folder) ?? true).reverse();
  if (names && chosen.length === 0) {
    throw new SkillbarError(
      'ERR_PATH_FIX_NOT_FOUND',
      msg('install.pathNotAdded', { folder: `${folder}` }),
      all.length > 0
        ? msg('install.pathsAdded', { folders: commaList(all.map((fix) => fix.folder)) })
        : msg('install.nothingToUndo'),
    );
  }
  for (const fix of chosen) {
    try {
      await (fix.profile ? removeLine(fix, fix.profile) : removeEntry(fix, context.host.env));
    } catch (error) {
      const cause = msg('install.notChanged', {
        file: fix.profile ?? msg('install.yourPath'),
        cause: causeOf(error),
      });
      throw new SkillbarError(
        'ERR_WRITE_FAILED',
        cause,
        msg('install.takeOutByHand', { folder: fix.folder }),
      );
    }
    await updateState(places, PATH_FIXES, ({ fixes }) => ({
      fixes: fixes.filter((other) => other.folder !== fix.folder || other.profile !== fix.profile),
    }));
  }
  return chosen;
}

async function removeLine({ line, before }: PathFix, profile: string): Promise<void> {
  const text = readProfile(profile);
  if (text === undefined) return;
  const ours = asBytes(line);
  const isLast = before === 'unterminated' && text.endsWith(`\n${ours}\n`);
  const rest = isLast
    ? text.slice(0, -ours.length - 2)
    : text
        .split(/(?<=\n)/)
        .filter((each) => each.trimEnd() !== ours)
        .join('');
  if (rest === '' && before === 'absent') rmSync(profile);
  else if (rest !== text) await replaceFile(profile, Buffer.from(rest, 'latin1'));
}

// As Latin-1, in which every byte comes back as it was, whatever the file's real encoding.
function readProfile(profile: string): string | undefined {
  try {
    return existsSync(profile) ? readFileSync(profile, 'latin1') : undefined;
  } catch (error) {
    throw failure(msg('install.cannotRead', { file: profile, code: `${codeOf(error)}` }));
  }
}

function asBytes(line: string): string {
  return Buffer.from(line).toString('latin1');
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

// The first alone: a later one was there before.
function removeEntry({ folder }: PathFix, env: Env): Promise<void> {
  return editUserPath(env, (entries) => entries.filter((_entry, at) => at !== entries.indexOf(folder)));
}
