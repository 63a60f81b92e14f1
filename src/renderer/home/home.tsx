import {
  CircleCheck,
  FolderSearch,
  History,
  LoaderCircle,
  RefreshCw,
  SearchX,
  Settings,
  TriangleAlert,
  Undo2,
} from 'lucide-react';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { isUsable } from '../../core/health/report.ts';
import { hasEnded } from '../../core/install/install-job.ts';
import { headline } from '../../shared/words.ts';
import { request } from '../state/bridge.ts';
import type { Inventory } from '../state/inventory.ts';
import { addFolder } from '../state/actions.ts';
import { NO_FILTER, type Filter } from '../state/filter.ts';
import { listing } from '../state/listing.ts';
import { Toast } from '../parts/toast.tsx';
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
  const onFocus = useHomeFocus(covered, inventory !== undefined);

  return (
    <div className={covered ? 'page covered' : 'page'} inert={covered} onFocus={onFocus}>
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
        <IconButton icon={Undo2} label={t('window.changes')} onClick={() => go({ page: 'changes' })} />
        <IconButton icon={Settings} label={t('window.settings')} onClick={() => go({ page: 'settings' })} />
      </header>
      <main className="home">
        {inventory && list && <Filters counts={list.counts} inventory={inventory} />}
        <FailureNotice failure={failure} />
        <ScanNotices />
        {filter.tab === 'at-risk' && (
          <p className="at-risk-hint">
            <TriangleAlert size={14} className="warn" />
            {t('window.atRiskHint')}
          </p>
        )}
        {!inventory && !pulse?.failure && (
          <Empty icon={LoaderCircle} tone="quiet spinning" title={t('window.checking')} />
        )}
        {inventory && list?.items.length === 0 && (
          <NothingListed inventory={inventory} filter={filter} atRisk={list.counts['at-risk']} />
        )}
        {inventory && list && list.items.length > 0 && (
          <List key={JSON.stringify(filter)} items={list.items} />
        )}
      </main>
      {!covered && <Toast />}
      {inventory && list && <Footer inventory={inventory} list={list} />}
    </div>
  );
}

function NothingListed({
  inventory,
  filter,
  atRisk,
}: {
  inventory: Inventory;
  filter: Filter;
  atRisk: number;
}): ReactNode {
  const t = useWords();
  const skills = inventory.skills.filter(({ example }) => !example);
  const show = (tab: Filter['tab'], label: string): ReactNode => (
    <button
      type="button"
      onClick={() => setFilter(() => ({ ...NO_FILTER, tab, agent: undefined, status: undefined }))}
    >
      {label}
    </button>
  );
  if (skills.length === 0 && !filter.query) {
    return (
      <Empty icon={FolderSearch} title={t('window.noSkills')} hint={t('window.noSkillsHint')}>
        <div className="wrap">
          {show('all', t('window.seeExamples'))}
          <button type="button" className="primary" onClick={() => act(addFolder)}>
            {t('window.addFolder')}
          </button>
        </div>
      </Empty>
    );
  }
  if (filter.tab !== 'attention' || filter.query || filter.agent) {
    return (
      <Empty icon={SearchX} title={t('window.noMatch')} hint={t('window.noMatchHint')}>
        {show('all', t('window.showAll'))}
      </Empty>
    );
  }
  const usable = skills.filter(({ status }) => isUsable(status)).length;
  return (
    <Empty
      icon={CircleCheck}
      tone="good"
      title={t('window.usable', { usable, count: skills.length })}
      hint={t('window.allWellHint')}
    >
      {atRisk > 0
        ? show('at-risk', t('window.atRiskCount', { count: atRisk }))
        : show('all', t('window.showAll'))}
    </Empty>
  );
}
