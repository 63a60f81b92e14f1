import { basename, join } from 'node:path';
import type { Manager } from '../../catalog/managers/list.ts';
import { checkContext, inspect } from '../../health/inspection.ts';
import { installedPackages } from '../../health/programs/installed-packages.ts';
import type { Scan } from '../../health/scanned.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import type { Text } from '../../messages/message.ts';
import { english } from '../../messages/speaker.ts';
import { rulesOf } from '../calls.ts';
import type { Effect } from '../journal/effect.ts';
import type { Change, Recording } from '../journal/journal.ts';
import { packageGraph, packagesEffect, storeOf, type PackageGraph } from '../journal/packages.ts';
import { startRecording } from '../journal/recording.ts';
import { entryAt } from '../journal/stamps.ts';
import { sortTree } from '../journal/trees.ts';
import { endWatch, watchTrees, withProgram } from '../journal/watch-manager.ts';
import type { Step } from '../plan.ts';

/** Runs steps that share a call through the journal. `run` gets the first one's recording, and says whether it succeeded. */
export async function recordSteps(
  scan: Scan,
  [first, ...others]: [Step, ...Step[]],
  run: (recording: Recording) => Promise<boolean>,
): Promise<Text[]> {
  const begin = (step: Step): { step: Step; recording: Recording; hadCommand: boolean } => ({
    step,
    recording: startRecording(scan, changeOf(step)),
    hadCommand: hasCommand(scan, step),
  });
  const leader = begin(first);
  const all = [leader, ...others.map(begin)];
  const remarks: Text[] = [];
  let succeeded = false;
  try {
    if (first.task.kind === 'command' || first.task.kind === 'shell')
      await announce(scan, all, leader.recording);
    succeeded = await run(leader.recording);
    for (const { step, recording, hadCommand } of all) {
      const isThere = !hadCommand && hasCommand(scan, step);
      remarks.push(...(await endWatch(recording, { succeeded: succeeded || isThere })));
    }
    for (const { step, recording } of succeeded ? all : [])
      await recording.commit(
        step.action === 'upgrade' || (step.action === 'install' && step.needs.length > 0),
      );
  } finally {
    // What cannot be taken back now stays open, for the next start.
    for (const { recording } of all) await recording.abort().catch(() => undefined);
  }
  return remarks;
}

/** Tells the journal what a program is about to work on, and how things are before it does. */
async function announce(
  scan: Scan,
  all: { step: Step; recording: Recording }[],
  leader: Recording,
): Promise<void> {
  const graphs = new Map<string, PackageGraph | undefined>();
  const trees = new Set<string>();
  for (const { step, recording } of all) {
    const effects: Effect[] = [];
    let packages: string[] | undefined;
    for (const task of step.undo ?? []) {
      if (task.kind === 'mode') effects.push({ kind: 'mode', path: task.file, was: task.mode });
      if (task.kind !== 'command') continue;
      const store = storeOf(step.via, task);
      if (store && !graphs.has(store)) graphs.set(store, await packageGraph(scan, store));
      const graph = store && graphs.get(store);
      if (graph && step.package) {
        packages = [...graph.keys()];
        effects.push(packagesEffect(store, task, [step.package.name, ...(step.package.with ?? [])]));
      } else if (!(await hadPackage(scan, step))) {
        // A system's manager upgrades its programs as a matter of course, which does not make them the user's.
        const leaves = rulesOf(step)?.registry && step.leaves;
        effects.push(withProgram(scan, { kind: 'command', task, leaves }));
      }
    }
    for (const path of await treesOf(scan, step)) {
      trees.add(path);
      effects.push({ kind: 'tree', path, isWhole: true });
    }
    const folders = [...(step.touches ?? []), ...(step.leaves?.folder ? [step.leaves.folder] : [])];
    await recording.add(effects, folders, { watch: { trees: [], packages } });
  }
  // npm prunes whatever a package.json does not list.
  if (trees.size > 0) await watchTrees(leader, [...trees], (tree) => basename(tree) === 'node_modules');
}

function changeOf({
  id,
  tool,
  action,
  needs,
  followUps,
  skills,
  command,
  via,
  package: item,
}: Step): Omit<Change, 'effects'> {
  const isLibrary = needs.some((need) => /^(python|node):/.test(need));
  return {
    id,
    name: tool,
    kind: action === 'path' || action === 'repair' ? action : isLibrary ? 'library' : 'tool',
    skills: skills.map(({ name }) => name),
    needs,
    command: english(command),
    via,
    package: item?.name,
    followUps,
  };
}

async function treesOf({ session }: Scan, step: Step): Promise<string[]> {
  const { fills = [], via, leaves, undo } = step;
  const isGlobal = via === 'npm' && undo && fills.length === 0 && leaves?.folder && step.package;
  const paths = isGlobal
    ? [join(leaves.folder ?? '', '../lib/node_modules', step.package?.name ?? '')]
    : fills;
  const trees: string[] = [];
  for (const path of paths) {
    const isUsersFile = entryAt(path)?.isFile() && (await sortTree(session.places, path)).ours.length === 0;
    if (!isUsersFile) trees.push(path);
  }
  return trees;
}

function hasCommand(scan: Scan, { leaves }: Step): boolean {
  return leaves !== undefined && toolboxFor(scan).find(leaves.command) !== undefined;
}

// A system's package may be there under a name that no need has.
async function hadPackage(scan: Scan, step: Step): Promise<boolean> {
  const [subject] = scan.subjects;
  if (!step.package || !subject || rulesOf(step)?.registry) return false;
  const at = inspect(checkContext(scan, scan.subjects), subject, true);
  const listed = await installedPackages(at, step.via as Manager);
  return listed instanceof Map && listed.has(basename(step.package.name).toLowerCase());
}
