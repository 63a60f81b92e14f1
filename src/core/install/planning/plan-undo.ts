import { isAbsolute } from 'node:path';
import { existsSync } from '../../files/witness.ts';
import { allRows, isInUse, type Dependency } from '../../health/report.ts';
import type { Scan } from '../../health/scanned.ts';
import { msg, type Text } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { shortHash } from '../../text/short-hash.ts';
import { describeTask } from '../describe-task.ts';
import { debianPackageOf } from '../fixes/python.ts';
import { describeUndo } from '../journal/describe-undo.ts';
import { listChanges, neededBy, type Change } from '../journal/journal.ts';
import { isLeftovers, packagesIn } from '../journal/leftovers.ts';
import { nameIn, neededAmong, ownersOf, packageGraph } from '../journal/packages.ts';
import { ownEffects, someOf } from '../journal/undo-effects.ts';
import type { Argv, CommandTask, Step, UndoTask } from '../plan.ts';

export interface UndoSelection {
  /** The skills whose changes go too, unless another skill needs them. */
  skills?: readonly string[];
  all?: boolean;
}

/** One manager's call for all the changes that are undone together, since only it knows the order. */
interface Removal {
  /** The change whose step runs it. */
  carrier?: Change;
  task?: CommandTask;
  names: string[];
  notes: Text[];
}

/** The steps that take these changes back, newest first. What only served others goes with the last tool or library. */
export async function planUndo(
  scan: Scan,
  ids: readonly string[],
  selection: UndoSelection = {},
): Promise<Step[]> {
  const { skills = [], all: isAll = false } = selection;
  const all = (await listChanges(scan.session.places))
    .filter(({ kind }) => kind !== 'connection')
    .toReversed();
  const named = all.filter(({ id }) => ids.includes(id));
  const isForSkills = (change: Change): boolean =>
    (change.needs.length > 0 || change.kind === 'repair') &&
    change.skills.some((name) => skills.includes(name));
  const asked = all.filter((change) => isAll || named.includes(change) || isForSkills(change));

  const stays = new Map<Change, Text>();
  for (const change of isAll ? [] : asked.filter((each) => !named.includes(each))) {
    const users = neededBy(scan.report, change).filter((name) => !skills.includes(name));
    if (users.length > 0) stays.set(change, msg('undo.keptFor', { name: change.name, users: someOf(users) }));
  }
  const going = asked.filter((change) => !stays.has(change));
  const inUse = isAll ? [] : dependenciesInUse(scan, skills, going);
  const isLast = going.some(isInstall) && all.filter(isInstall).every((change) => going.includes(change));
  const along = all.filter(
    (change) =>
      isLast && serves(change) && !asked.includes(change) && !inUse.some(({ name }) => name === change.name),
  );

  // A system's packages, such as Python, outlast what is removed with their help. The PATH comes last of all.
  const rank = (change: Change): number =>
    change.kind === 'path' ? 3 : change.via === 'apt' || change.via === 'brew' ? 2 : Number(serves(change));
  const chosen = [...asked, ...along].sort((a, b) => rank(a) - rank(b));
  const removals = new Map<string, Removal>();
  for (const { store } of packagesIn(chosen.flatMap(({ effects }) => effects)))
    if (!removals.has(store))
      removals.set(store, await planRemoval(scan, store, { all, chosen, named, inUse }, stays));

  const steps = new Map<Change, Step>();
  let remaining = all;
  for (const change of chosen) {
    const mine = packagesIn(change.effects).flatMap(({ store }) => removals.get(store) ?? []);
    const carried = mine.find(({ carrier }) => carrier === change);
    if (along.includes(change) && (stays.has(change) || (isLeftovers(change) && !carried?.task))) continue;
    if (!stays.has(change)) remaining = remaining.filter((each) => each !== change);
    const effects = stays.has(change) ? [] : ownEffects(change.effects, remaining);
    const commands = effects.flatMap((effect) => (effect.kind === 'command' ? effect.task : []));
    const ifUnused = change.kind === 'path' && serves(change) && !named.includes(change);
    const withOthers = (stays.has(change) ? [] : mine).flatMap(({ carrier, task: call }) =>
      call && carrier && carrier !== change ? msg('undo.goesWith', { name: carrier.name }) : [],
    );
    const task: UndoTask = {
      kind: 'undo',
      change: change.id,
      needs: change.needs,
      tasks: [...(carried?.task ? [carried.task] : []), ...commands],
      packages: carried?.names,
      summary: [...withOthers, ...describeUndo(effects, scan.host.home, ifUnused)],
      stays: stays.get(change),
      isNamed: named.includes(change),
      ifUnused,
    };
    const first =
      serves(change) && !named.includes(change) ? [...steps.keys()] : mine.map(({ carrier }) => carrier);
    const notes = task.stays ? [task.stays] : change.effects.length === 0 ? [msg('undo.noWayBack')] : [];
    steps.set(change, {
      id: shortHash(JSON.stringify(task)).toString(36),
      tool: change.name,
      action: 'remove',
      task,
      command: describeTask(task, scan.host),
      via: change.via ?? 'file',
      source: 'catalog',
      sourceText: 'Skillbar',
      needsRoot: task.tasks.some(({ argv }) => ['sudo', 'doas'].includes(argv[0])),
      needsConfirmation: false,
      inInstallAll: false,
      notes: [...notes, ...(carried?.notes ?? [])],
      // A tool that could not be removed keeps what it relies on.
      prerequisites: first.flatMap((each) => (each && steps.get(each)?.id) ?? []),
      needs: [],
      skills: [],
      unblocks: [],
      followUps: [],
      alternatives: [],
      choices: [],
      warnings: [],
    });
  }
  return [...steps.values()];
}

function isInstall({ kind, needs }: Change): boolean {
  return needs.length > 0 && (kind === 'tool' || kind === 'library');
}

function serves({ kind, needs, at }: Change): boolean {
  return needs.length === 0 && at !== undefined && (kind === 'tool' || kind === 'library' || kind === 'path');
}

/** What works now for the skills that stay, and is not what the user is taking away. */
function dependenciesInUse({ report }: Scan, skills: readonly string[], going: Change[]): Dependency[] {
  const needs = new Set(going.flatMap((change) => change.needs));
  return allRows(report)
    .filter((row) => isInUse(row) && !skills.includes(row.name))
    .flatMap(({ dependencies }) => dependencies)
    .filter((each) => each.required && each.state === 'ok' && !needs.has(needKey(each)));
}

/** All that Skillbar put into a store and that nothing else needs. A change whose own package must stay is put in `stays`. */
async function planRemoval(
  scan: Scan,
  store: string,
  { all, chosen, named, inUse }: { all: Change[]; chosen: Change[]; named: Change[]; inUse: Dependency[] },
  stays: Map<Change, Text>,
): Promise<Removal> {
  const going = (): Change[] =>
    chosen.filter((each) => !stays.has(each) && packagesIn(each.effects, store).length > 0);
  const namesOf = (changes: Change[]): string[] =>
    changes.flatMap(({ effects }) => packagesIn(effects, store).flatMap(({ names }) => names));
  const removal = (names: string[], notes: Text[] = [], options: string[] = []): Removal => {
    const carrier = going().find((each) => !isLeftovers(each)) ?? going()[0];
    const remove = packagesIn(carrier?.effects ?? [], store)[0]?.remove;
    const task = remove && { ...remove, argv: [...remove.argv, ...options, ...names] as Argv };
    return { carrier, task: names.length > 0 ? task : undefined, names, notes };
  };
  if (isAbsolute(store) && !existsSync(store)) return removal([]);
  const graph = await packageGraph(scan, store);
  if (!graph) return removal(namesOf(going()));

  const libraries = inUse.filter(({ kind, checkedAs }) => (checkedAs?.kind ?? kind) === 'python');
  const paths = inUse.flatMap(({ path }) => path ?? []);
  const pinned = new Set([
    ...(await ownersOf(scan, store, paths)),
    ...libraries.flatMap(({ name }) =>
      isAbsolute(store) ? nameIn(store, name) : (debianPackageOf(name) ?? []),
    ),
  ]);
  for (const name of namesOf(named)) pinned.delete(name);
  const brought = packagesIn(
    all.flatMap(({ effects }) => effects),
    store,
  )
    .flatMap((effect) => effect.brought)
    .filter((name) => graph.get(name)?.isManual === false);

  for (;;) {
    const wanted = new Set(namesOf(all.filter((each) => !going().includes(each) && !isLeftovers(each))));
    const ours = [...new Set([...namesOf(going()), ...brought])].filter(
      (name) => graph.has(name) && !wanted.has(name),
    );
    const needed = neededAmong(graph, new Set(ours.filter((name) => !pinned.has(name))));
    const isKept = (name: string): boolean => needed.has(name) || pinned.has(name);
    const mainOf = (change: Change): string => nameIn(store, change.package ?? '');
    const blocked = going().find((change) => ours.includes(mainOf(change)) && isKept(mainOf(change)));
    if (blocked) {
      const users = needed.get(mainOf(blocked)) ?? msg('undo.anotherSkill');
      stays.set(blocked, msg('undo.keptFor', { name: mainOf(blocked), users }));
      continue;
    }
    const own = going().flatMap(({ effects }) =>
      packagesIn(effects, store).flatMap((each) => [...each.names, ...each.brought]),
    );
    const kept = ours.filter((name) => isKept(name) && own.includes(name));
    const gone = ours.filter((name) => !isKept(name));
    return removal(
      gone,
      kept.length > 0 ? [msg('undo.keptPackages', { names: someOf(kept) })] : [],
      gone.some((name) => graph.get(name)?.isDamaged) ? ['--force-remove-reinstreq'] : [],
    );
  }
}
