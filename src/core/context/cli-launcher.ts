import { join } from 'node:path';
import { selfCommand } from './self-command.ts';
import { replaceFile } from '../files/edit-file.ts';
import { launcherFiles } from '../host/launchers.ts';
import type { ScanContext } from '../host/session.ts';
import { SkillbarError } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import { makeRoom } from '../install/journal/file-changes.ts';
import { forgetChange, listChanges, type Change } from '../install/journal/journal.ts';
import { recordChange } from '../install/journal/recording.ts';
import { contentStamp, entryAt, hashOf } from '../install/journal/stamps.ts';
import { undoEffects } from '../install/journal/undo-effects.ts';

// A launcher gives the app's own CLI a name, on a machine that may have no Node.

export const LAUNCHER_MARK = 'Written by Skillbar, to start its command line';

export const LAUNCHER: Omit<Change, 'effects'> = {
  id: 'launcher',
  name: 'skillbar',
  kind: 'setting',
  skills: [],
  needs: [],
};

/** The first is the one that the system starts. */
export function cliLauncherFiles({
  host: { os, home },
  session,
}: ScanContext): { file: string; text: string }[] {
  // Windows puts this folder on every user's PATH.
  const path = join(home, os === 'win32' ? 'AppData/Local/Microsoft/WindowsApps' : '.local/bin', 'skillbar');
  return launcherFiles(path, { ...selfCommand(session.env), mark: LAUNCHER_MARK }, os);
}

/** Whether the file is a launcher as Skillbar left it. */
export async function isCliLauncher(context: ScanContext, file: string): Promise<boolean> {
  return (await effectsOf(context)).some(
    (effect) => effect.kind === 'file' && effect.path === file && effect.stamp === contentStamp(file),
  );
}

export async function addCliLauncher(context: ScanContext): Promise<void> {
  const { temporary } = selfCommand(context.session.env);
  if (temporary) throw new SkillbarError('ERR_TEMPORARY_LOCATION', msg('window.noLastingPath'), temporary);
  const files = cliLauncherFiles(context);
  for (const { file } of files)
    if (entryAt(file) && !(await isCliLauncher(context, file)))
      throw new SkillbarError('ERR_FILE_EXISTS', msg('window.notOurFile', { file }), msg('window.moveAway'));
  await removeCliLauncher(context);
  await recordChange(context, LAUNCHER, async (recording) => {
    for (const { file, text } of files) {
      await makeRoom(recording, file, hashOf(text), () => undefined);
      await replaceFile(file, Buffer.from(text), 0o755);
    }
  });
}

export async function removeCliLauncher(context: ScanContext): Promise<void> {
  await undoEffects(context, await effectsOf(context), []);
  await forgetChange(context.session.places, LAUNCHER.id);
}

async function effectsOf({ session }: ScanContext): Promise<Change['effects']> {
  return (await listChanges(session.places)).find(({ id }) => id === LAUNCHER.id)?.effects ?? [];
}
