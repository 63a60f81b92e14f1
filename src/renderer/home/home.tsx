import { CircleCheck, FolderSearch, History, LoaderCircle, RefreshCw, SearchX, Settings } from 'lucide-react';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { isUsable } from '../../core/health/report.ts';
import { hasEnded } from '../../core/install/install-job.ts';
import { headline } from '../../shared/words.ts';
import { request } from '../state/bridge.ts';
import type { Inventory } from '../state/inventory.ts';
import { listing, type Filter } from '../state/list-items.ts';
import { IconButton } from '../parts/buttons.tsx';
import { Empty, FailureNotice } from '../parts/notices.tsx';
import { act, go, setFilter, useWords, useStore } from '../state/store.ts';
import { Filters } from './filters.tsx';
import { Footer } from './footer.tsx';
import { List } from './list.tsx';
import { ScanNotices } from './scan-notices.tsx';
import { useHomeFocus } from './use-home-focus.ts';

export function Home({ covered }: { covered: boolean }): ReactNode {
  const t = useWords();
  const pulse = useStore((state) => state.pulse);
  const inventory = useStore((state) => state.inventory);
  const failure = useStore((state) => (covered ? undefined : state.failure));
  const isWorking = useStore(({ jobs }) => jobs.some((job) => !hasEnded(job)));
  const filter = useDeferredValue(useStore((state) => state.filter));
  const list = useMemo(() => inventory && listing(inventory, filter), [inventory, filter]);
  const focus = useHomeFocus(covered, inventory !== undefined);

  return (
    <div className={covered ? 'page covered' : 'page'} inert={covered} {...focus}>
      <header className="bar">
        <h1 aria-live="polite">{t.say(headline(pulse))}</h1>
        <IconButton
          icon={RefreshCw}
          label={t('window.rescan')}
          spinning={pulse?.checking}
          onClick={() => act(() => request('state:rescan', { fresh: true }))}
        />
        <IconButton
          icon={isWorking ? LoaderCircle : History}
          label={t('window.activity')}
          spinning={isWorking}
          onClick={() => go({ page: 'activity' })}
        />
        <IconButton icon={Settings} label={t('window.settings')} onClick={() => go({ page: 'settings' })} />
      </header>
      <main className="home">
        {inventory && list && <Filters counts={list.counts} inventory={inventory} />}
        <FailureNotice failure={failure} />
        <ScanNotices />
        {!inventory && !pulse?.failure && (
          <Empty icon={LoaderCircle} tone="quiet spinning" title={t('window.checking')} />
        )}
        {inventory && list?.items.length === 0 && <NothingListed inventory={inventory} filter={filter} />}
        {inventory && list && list.items.length > 0 && (
          <List key={JSON.stringify(filter)} items={list.items} inventory={inventory} />
        )}
      </main>
      {inventory && list && <Footer host={inventory.host} installAll={list.installAll} />}
    </div>
  );
}

function NothingListed({
  inventory: { skills },
  filter,
}: {
  inventory: Inventory;
  filter: Filter;
}): ReactNode {
  const t = useWords();
  if (skills.length === 0) {
    return (
      <Empty icon={FolderSearch} title={t('window.noSkills')} hint={t('window.noSkillsHint')}>
        <button type="button" onClick={() => go({ page: 'settings' })}>
          {t('window.settings')}
        </button>
      </Empty>
    );
  }
  const showAll = (
    <button
      type="button"
      onClick={() => setFilter({ tab: 'all', query: '', agent: undefined, status: undefined, byTool: false })}
    >
      {t('window.showAll')}
    </button>
  );
  if (filter.tab !== 'attention' || filter.query || filter.agent) {
    return (
      <Empty icon={SearchX} title={t('window.noMatch')} hint={t('window.noMatchHint')}>
        {showAll}
      </Empty>
    );
  }
  const usable = skills.filter(({ status }) => isUsable(status));
  return (
    <Empty
      icon={CircleCheck}
      tone="good"
      title={t('window.usable', { usable: usable.length, count: skills.length })}
      hint={t('window.allWellHint')}
    >
      {showAll}
    </Empty>
  );
}
