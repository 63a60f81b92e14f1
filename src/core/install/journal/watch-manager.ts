import { join } from 'node:path';
import { isInside } from '../../files/disk.ts';
import { findExecutable } from '../../host/find-executable.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import type { Text } from '../../messages/message.ts';
import type { CommandEffect, Effect, PackagesEffect } from './effect.ts';
import { readJournal, type Recording } from './journal.ts';
import { packagesIn } from './leftovers.ts';
import { neededAmong, packageGraph, type PackageGraph } from './packages.ts';
import { FOLDER, programStamp } from './stamps.ts';
import { endFilling, holdFiles, startFilling } from './trees.ts';

// A package manager cannot say beforehand what it will leave. So the journal gets what was there before, and when the
// manager has ended, or Skillbar starts again after a kill, the difference is what it did.

/** Comes before a manager works on these trees. Where `holds`, the user's files in them outlast what it deletes. */
export async function watchTrees(
  recording: Recording,
  trees: string[],
  holds: (tree: string) => boolean,
): Promise<void> {
  const { places } = recording.context.session;
  const backups = join(places.data, 'backups');
  await recording.update({ watch: { ...recording.open.watch, trees } });
  for (const [at, tree] of trees.entries()) {
    const users = await startFilling(places, tree);
    if (!holds(tree) || users.every(({ stamp }) => stamp === FOLDER)) continue;
    const copy = join(backups, `${recording.open.run}-${at}`);
    await recording.update({ held: [...(recording.open.held ?? []), { tree, copy }] }, [backups]);
    holdFiles(tree, users, copy);
  }
}

/** Records what the manager did. `diedAt` is when Skillbar was killed, after which the user may have been at work too. */
export async function endWatch(
  recording: Recording,
  { succeeded, diedAt }: { succeeded: boolean; diedAt?: number },
): Promise<Text[]> {
  const { context, open } = recording;
  const { places } = context.session;
  if (!open.watch) return [];
  const remarks = await recording.release();
  for (const tree of open.watch.trees) {
    // A manager may outlive Skillbar, and nobody else writes to Skillbar's own folder.
    await endFilling(places, tree, isInside(tree, places.data) ? Infinity : (diedAt ?? Infinity));
  }
  const effects: Effect[] = [];
  for (const effect of open.change.effects) {
    if (effect.kind === 'packages') {
      const graph = await packageGraph(context, effect.store);
      if (graph) effects.push(...(await packagesLeft(recording, effect, graph, diedAt !== undefined)));
      else if (succeeded) effects.push(effect);
    } else if (effect.kind === 'command') {
      const now = withProgram(context, effect);
      const isNew = now.stamp !== undefined && now.stamp !== effect.stamp;
      // With nothing to look at, an install that was cut short is listed: it may have gone through.
      if (isNew) effects.push(now);
      else if (succeeded || (!effect.leaves && diedAt !== undefined))
        effects.push({ kind: 'command', task: effect.task });
    } else effects.push(effect);
  }
  await recording.update({ watch: undefined, change: { ...open.change, effects } });
  return remarks;
}

/** With the program that its command leads to now. A version manager's shim says nothing of the program behind it. */
export function withProgram(context: ScanContext, effect: CommandEffect): CommandEffect {
  const { command, folder } = effect.leaves ?? {};
  const found =
    command && (folder ? findExecutable(command, [folder], context.host) : toolboxFor(context).find(command));
  const program = found && !/shims|volta/i.test(found) ? found : undefined;
  return { ...effect, program, stamp: program && programStamp(program) };
}

async function packagesLeft(
  { context, open }: Recording,
  effect: PackagesEffect,
  graph: PackageGraph,
  wasKilled: boolean,
): Promise<PackagesEffect[]> {
  const journal = await readJournal(context.session.places);
  const siblings = journal.open.filter(({ run }) => run !== open.run);
  const listed = packagesIn(
    [...journal.changes, ...siblings.map(({ change }) => change)].flatMap(({ effects }) => effects),
    effect.store,
  );
  const before = new Set(open.watch?.packages);
  const broughtEarlier = new Set(listed.flatMap(({ brought }) => brought));
  const taken = new Set([...broughtEarlier, ...listed.flatMap(({ names }) => names), ...effect.names]);

  const names = effect.names.filter(
    (name) => graph.has(name) && (!before.has(name) || broughtEarlier.has(name)),
  );
  const others = [...graph].filter(([name]) => !before.has(name) && !taken.has(name));
  const brought = others.flatMap(([name, { isManual }]) => (isManual ? [] : name));
  // Some count as asked for: a package under another name, and all that an interrupted apt had not yet marked.
  // After a kill the user may have installed more, so only what the rest depends on is taken.
  const needed = neededAmong(graph, new Set(others.map(([name]) => name)));
  for (const [name, { isManual, isUnfinished }] of others)
    if (isManual && (!wasKilled || isUnfinished || needed.has(name))) names.push(name);
  return names.length + brought.length > 0 ? [{ ...effect, names, brought }] : [];
}
