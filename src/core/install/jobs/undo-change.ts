import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { entriesOf } from '../../files/disk.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { msg, sentences, type Text } from '../../messages/message.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { failure } from '../failure.ts';
import { forgetChange, listChanges, pathFixOf, type Change, type Recording } from '../journal/journal.ts';
import { packageGraph, type PackageGraph } from '../journal/packages.ts';
import { handOverPackages } from '../journal/leftovers.ts';
import { entryAt, programStamp } from '../journal/stamps.ts';
import { filesOf, someOf, undoEffects } from '../journal/undo-effects.ts';
import { endWatch, watchTrees } from '../journal/watch-manager.ts';
import type { CommandTask, Outcome, UndoTask } from '../plan.ts';

/** Takes a change back, as far as it is still as Skillbar left it, and forgets it. Run again, it goes on where it stopped. */
export async function undoChange(
  recording: Recording,
  task: UndoTask,
  run: (task: CommandTask) => Promise<Outcome>,
): Promise<Outcome> {
  const { context } = recording;
  const { places } = context.session;
  const short = (path: string): string => abbreviateHome(path, context.host.home);
  const kept = (remark: Text): Outcome => ({ code: 0, remark, isKept: true });
  const change = (await listChanges(places)).find(({ id }) => id === task.change);
  if (!change) return { code: 0, remark: msg('undo.done') };
  if (task.stays && task.isNamed) throw failure(task.stays);
  if (task.stays) return kept(task.stays);

  const { folder } = pathFixOf(change) ?? {};
  const users = folder && task.ifUnused ? entriesOf(folder) : [];
  if (folder && users.length > 0)
    return kept(msg('undo.keptPath', { folder: short(folder), names: someOf(users) }));
  const replaced = replacedProgram(change);
  if (replaced) {
    await forgetChange(places, change.id);
    return kept(msg('undo.keptProgram', { path: short(replaced) }));
  }

  const remarks: Text[] = [];
  const graphs = new Map<string, PackageGraph | undefined>();
  const trees = change.effects.flatMap((effect) => (effect.kind === 'tree' ? effect.path : []));
  if (task.tasks.length > 0) await watchTrees(recording, trees, () => true);
  for (const each of task.tasks) {
    const [program] = each.argv;
    const isThere = existsSync(resolve(each.pathFirst ?? '/', program)) || toolboxFor(context).find(program);
    const wasGone = isProgramGone(change);
    const { code } = isThere ? await run(each) : { code: 0 };
    if (!isThere) remarks.push(msg('undo.goneAlready', { name: program }));
    // Some managers fail on a package that the user has removed.
    if (code !== 0 && !wasGone) return { code };
  }
  // A new look decides whether the packages are gone, and not the manager's exit code.
  for (const effect of change.effects)
    if (effect.kind === 'packages') graphs.set(effect.store, await packageGraph(context, effect.store));
  const left = task.packages?.filter((name) => [...graphs.values()].some((graph) => graph?.has(name))) ?? [];
  if (left.length > 0) throw failure(msg('undo.stillInstalled', { names: someOf(left) }));
  remarks.push(...(await endWatch(recording, { succeeded: true })));

  await recording.update({ edits: filesOf(change.effects) });
  const others = (await listChanges(places)).filter(({ id }) => id !== change.id);
  const keptParts = await undoEffects(context, change.effects, others);
  const programs = change.effects.flatMap((effect) => (effect.kind === 'command' && effect.program) || []);
  const survivors = keptParts.length + remarks.length > 0 ? [] : programs.filter((path) => entryAt(path));
  if (task.tasks.length > 0 && survivors.length > 0)
    throw failure(msg('undo.stillInstalled', { names: someOf(survivors.map(short)) }));
  await handOverPackages(places, change, graphs);
  await forgetChange(places, change.id);
  const done = msg(keptParts.length > 0 || change.effects.length === 0 ? 'undo.forgotten' : 'undo.done');
  return { code: 0, remark: sentences(...keptParts, ...remarks, done), isKept: keptParts.length > 0 };
}

/** The command that the user has put in the place of the one that was installed. */
function replacedProgram({ effects }: Change): string | undefined {
  for (const effect of effects) {
    const now = effect.kind === 'command' && effect.program && programStamp(effect.program);
    if (now && now !== effect.stamp) return effect.program;
  }
  return undefined;
}

function isProgramGone({ effects }: Change): boolean {
  return effects.some((effect) => effect.kind === 'command' && effect.program && !entryAt(effect.program));
}
