import type { ScanContext } from '../../host/session.ts';
import { msg } from '../../messages/message.ts';
import { shortHash } from '../../text/short-hash.ts';
import { listChanges, madePaths, type Change } from '../changes.ts';
import { describeTask } from '../describe-task.ts';
import type { Step, Task } from '../plan.ts';

/** The steps that take these changes back, newest first. What only served others goes with the last tool or library. */
export async function planUndo({ session, host }: ScanContext, ids: readonly string[]): Promise<Step[]> {
  const [all, made] = await Promise.all([listChanges(session.places), madePaths(session.places)]);
  const named = all.filter(({ id }) => ids.includes(id));

  const isInstall = ({ kind, needs }: Change): boolean =>
    needs.length > 0 && (kind === 'tool' || kind === 'library');
  const isLast = named.some(isInstall) && all.filter(isInstall).every((change) => named.includes(change));
  const goesAlong = ({ kind, needs, at }: Change): boolean =>
    isLast && needs.length === 0 && at !== undefined && (kind === 'tool' || kind === 'path');

  const left = new Set(all);
  const steps: Step[] = [];
  for (const change of [
    ...named.toReversed(),
    ...all.filter((each) => goesAlong(each) && !named.includes(each)).toReversed(),
  ]) {
    left.delete(change);
    const unused = (change.fills ?? []).filter(
      (path) => made.has(path) && ![...left].some(({ fills }) => fills?.includes(path)),
    );
    const tasks = [...change.undo, ...unused.map((path): Task => ({ kind: 'restore', path }))];
    const task: Task = { kind: 'undo', change: change.id, tasks };
    const isRoots = (each: Task): boolean =>
      each.kind === 'command' && ['sudo', 'doas'].includes(each.argv[0]);
    steps.push({
      id: shortHash(JSON.stringify(task)).toString(36),
      tool: change.name,
      action: 'remove',
      task,
      command: describeTask(task, host),
      via: change.via ?? 'file',
      source: 'catalog',
      sourceText: 'Skillbar',
      needsRoot: tasks.some(isRoots),
      needsConfirmation: false,
      inInstallAll: false,
      notes: tasks.length === 0 && !change.fills ? [msg('install.noWayBack')] : [],
      // A tool that could not be removed keeps what it relies on.
      prerequisites: named.includes(change) ? [] : steps.map(({ id }) => id),
      needs: [],
      skills: [],
      unblocks: [],
      followUps: [],
      alternatives: [],
      choices: [],
      warnings: [],
    });
  }
  return steps;
}
