import { resolve } from 'node:path';
import { expandHome } from '../../files/home-path.ts';
import type { ScanContext } from '../../host/session.ts';
import { causeOf, SkillbarError } from '../../messages/errors.ts';
import { commaList, msg } from '../../messages/message.ts';
import { forgetChange, listChanges, pathFixOf } from './journal.ts';
import { recordChange } from './recording.ts';
import { filesOf, undoEffects } from './undo-effects.ts';

/** Takes back the PATH fix for one folder, or every one. Returns those that it took back. */
export async function undoPathFix(
  context: ScanContext,
  folder?: string,
): Promise<{ folder: string; profile?: string }[]> {
  const { places, cwd = context.host.home } = context.session;
  const names =
    folder === undefined ? undefined : [folder, resolve(cwd, expandHome(folder, context.host.home))];
  const all = (await listChanges(places)).flatMap((change) => {
    const fix = pathFixOf(change);
    return fix ? [{ change, fix }] : [];
  });
  const chosen = all.filter(({ fix }) => names?.includes(fix.folder) ?? true).reverse();
  if (names && chosen.length === 0) {
    throw new SkillbarError(
      'ERR_PATH_FIX_NOT_FOUND',
      msg('install.pathNotAdded', { folder: `${folder}` }),
      all.length > 0
        ? msg('install.pathsAdded', { folders: commaList(all.map(({ fix }) => fix.folder)) })
        : msg('install.nothingToUndo'),
    );
  }
  for (const { change, fix } of chosen) {
    await recordChange(context, change, async (recording) => {
      await recording.update({ edits: filesOf(change.effects) });
      await undoEffects(context, change.effects, []).catch((error: unknown) => {
        throw new SkillbarError(
          'ERR_WRITE_FAILED',
          msg('install.notChanged', { file: fix.profile ?? msg('install.yourPath'), cause: causeOf(error) }),
          msg('install.takeOutByHand', { folder: fix.folder }),
        );
      });
    });
    await forgetChange(places, change.id);
  }
  return chosen.map(({ fix }) => fix);
}
