import type { ReactNode } from 'react';
import type { SkillRow } from '../../shared/views.ts';
import { useAgo } from '../parts/ago.ts';
import { mute } from '../state/actions.ts';
import { listsFixes } from '../state/filter.ts';
import type { Inventory } from '../state/inventory.ts';
import type { Listing } from '../state/listing.ts';
import { act, clearSelection, useStore, useWords } from '../state/store.ts';

export function Footer({
  inventory: { host, skills },
  list,
}: {
  inventory: Inventory;
  list: Listing;
}): ReactNode {
  const t = useWords();
  const ago = useAgo(useStore((state) => state.pulse?.checkedAt));
  const tab = useStore((state) => state.filter.tab);
  const selected = useStore((state) => state.selected);
  const chosen = [
    ...new Set(list.items.filter(({ key }) => selected.has(key)).flatMap((item) => item.skills)),
  ];
  if (chosen.length > 0) return <Selection skills={chosen} />;

  const shell = host.pathSource === 'process' ? undefined : host.shell?.split(/[\\/]/).at(-1);
  const canMute = listsFixes(tab) && list.skills.length > 0;
  return (
    <footer className="bar slim">
      <p className="note grow">
        {t('window.checked', { when: ago })} ·{' '}
        {shell ? t('window.pathFrom', { shell }) : t('window.pathOfApp')}
        {host.container && <span className="note">{t('window.inContainer')}</span>}
      </p>
      {(canMute || skills.some(({ muted }) => muted)) && (
        <button
          // Two buttons, so that a double click on one is not a click on the other.
          key={String(canMute)}
          type="button"
          className="link"
          onClick={() => act(() => mute(canMute ? list.skills : skills, canMute))}
        >
          {t(canMute ? 'window.muteAll' : 'window.unmuteAll')}
        </button>
      )}
    </footer>
  );
}

function Selection({ skills }: { skills: SkillRow[] }): ReactNode {
  const t = useWords();
  const isMuted = skills.every(({ muted }) => muted);
  return (
    <footer className="bar slim">
      <p className="grow">{t('window.selected', { count: skills.length })}</p>
      <button type="button" onClick={clearSelection}>
        {t('window.cancel')}
      </button>
      <button type="button" className="primary" onClick={() => act(() => mute(skills, !isMuted))}>
        {t(isMuted ? 'window.unmute' : 'window.mute')}
      </button>
    </footer>
  );
}
