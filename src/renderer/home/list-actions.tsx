import type { ReactNode } from 'react';
import { isBroken } from '../../core/health/report.ts';
import { mute, startFix } from '../state/actions.ts';
import { questionsFor, targetOf } from '../state/fixes.ts';
import type { Inventory } from '../state/inventory.ts';
import type { Listing } from '../state/listing.ts';
import { act, clearSelection, useStore, useWords } from '../state/store.ts';

/** The buttons above the list, for all its rows or for those that are selected. */
export function ListActions({ inventory, list }: { inventory: Inventory; list: Listing }): ReactNode {
  const t = useWords();
  const tab = useStore((state) => state.filter.tab);
  const selected = useStore((state) => state.selected);
  const chosen = [
    ...new Set(list.items.filter(({ key }) => selected.has(key)).flatMap((item) => item.skills)),
  ];
  const isAll = chosen.length === 0;
  if (isAll && ((tab !== 'attention' && tab !== 'muted') || list.skills.length === 0)) return null;

  const skills = isAll ? list.skills : chosen;
  const isMuted = skills.every(({ muted }) => muted);
  // What came with an agent is fixed only when it is chosen.
  const target = targetOf((isAll ? list.ungrouped : chosen).filter(isBroken));
  const canFix = (!isAll || !isMuted) && questionsFor(inventory, target).length > 0;
  return (
    <div className="list-actions">
      {!isAll && (
        <>
          <span>{t('window.selected', { count: chosen.length })}</span>
          <button type="button" className="link" onClick={clearSelection}>
            {t('window.selectNone')}
          </button>
        </>
      )}
      <span className="grow" />
      <button type="button" className="link" onClick={() => act(() => mute(skills, !isMuted))}>
        {t(
          isAll
            ? isMuted
              ? 'window.unmuteAll'
              : 'window.muteAll'
            : isMuted
              ? 'window.unmute'
              : 'window.mute',
        )}
      </button>
      {canFix && (
        <button type="button" className="primary" onClick={() => startFix(target, { asList: true })}>
          {t(isAll ? 'window.fixAll' : 'window.fix')}…
        </button>
      )}
    </div>
  );
}
