import { BellOff, CircleCheck, FolderSearch, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../parts/notices.tsx';
import { addFolder } from '../state/actions.ts';
import { NO_FILTER, type Filter } from '../state/filter.ts';
import type { Inventory } from '../state/inventory.ts';
import type { Listing } from '../state/listing.ts';
import { act, setFilter, showExamples, useStore, useWords } from '../state/store.ts';

export function NothingListed({
  inventory,
  filter,
  counts,
}: {
  inventory: Inventory;
  filter: Filter;
  counts: Listing['counts'];
}): ReactNode {
  const t = useWords();
  const hasFailed = useStore(({ pulse }) => pulse?.failure !== undefined);
  if (inventory.skills.every(({ example }) => example) && !filter.query) {
    return (
      <Empty icon={FolderSearch} title={t('window.noSkills')} hint={t('window.noSkillsHint')}>
        <div className="wrap">
          <button type="button" onClick={showExamples}>
            {t('window.seeExamples')}
          </button>
          <button type="button" className="primary" onClick={() => act(addFolder)}>
            {t('window.addFolder')}
          </button>
        </div>
      </Empty>
    );
  }
  if (filter.tab === 'muted' && !filter.query)
    return <Empty icon={BellOff} title={t('window.noneMuted')} hint={t('window.noneMutedHint')} />;
  if (filter.tab !== 'attention' || filter.query || filter.agent || counts.attention > 0) {
    return (
      <Empty icon={SearchX} title={t('window.noMatch')} hint={t('window.noMatchHint')}>
        <button type="button" onClick={() => setFilter(() => ({ ...NO_FILTER, agent: undefined }))}>
          {t('window.clearFilter')}
        </button>
      </Empty>
    );
  }
  // What the last good scan found is no reason for a tick.
  if (hasFailed) return null;
  return (
    <Empty
      icon={CircleCheck}
      tone="good"
      title={t('window.working', { count: counts.working })}
      hint={t('window.allWellHint')}
    />
  );
}
