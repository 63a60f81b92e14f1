import type { Places } from '../../store/places.ts';
import type { Effect, PackagesEffect } from './effect.ts';
import { updateJournal, type Change } from './journal.ts';
import type { PackageGraph } from './packages.ts';

const MAX_NAMED = 3;

export function packagesIn(effects: readonly Effect[], store?: string): PackagesEffect[] {
  return effects.filter(
    (each): each is PackagesEffect => each.kind === 'packages' && (store ?? each.store) === each.store,
  );
}

export function isLeftovers({ id }: Change): boolean {
  return id.startsWith('leftovers ');
}

/**
 * Keeps track of the packages of an undone change that something else still needs, so that they go when that does. They
 * pass to another change of the same store, or else are listed by themselves.
 */
export async function handOverPackages(
  places: Places,
  undone: Change,
  graphs: ReadonlyMap<string, PackageGraph | undefined>,
): Promise<void> {
  for (const [store, graph] of graphs) {
    const own = packagesIn(undone.effects, store);
    if (!graph || !own[0]) continue;
    // One that the user has since asked for by name is theirs.
    const pruned = (effect: PackagesEffect): PackagesEffect => ({
      ...effect,
      names: effect.names.filter((name) => graph.has(name)),
      brought: effect.brought.filter((name) => graph.get(name)?.isManual === false),
    });
    const left = pruned({
      ...own[0],
      names: own.flatMap(({ names }) => names),
      brought: own.flatMap(({ brought }) => brought),
    });
    const names = [...left.names, ...left.brought];
    await updateJournal(places, (journal) => {
      const changes = journal.changes
        .filter(({ id }) => id !== undone.id)
        .map((change) => ({
          ...change,
          effects: change.effects.map((each) =>
            each.kind === 'packages' && each.store === store ? pruned(each) : each,
          ),
        }))
        .filter(
          (change) =>
            !isLeftovers(change) ||
            packagesIn(change.effects).some((each) => each.names.length + each.brought.length > 0),
        );
      const heir = changes.find(({ effects }) => packagesIn(effects, store).length > 0);
      if (names.length === 0) return { changes };
      if (heir) heir.effects.push(left);
      const name = names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ', …' : '');
      const { kind, at, via } = undone;
      const listed: Change = {
        id: `leftovers ${store} ${name}`,
        name,
        kind,
        at,
        via,
        skills: [],
        needs: [],
        effects: [left],
      };
      return { changes: heir ? changes : [...changes, listed] };
    });
  }
}
