import { History, LoaderCircle, RefreshCw, Settings, Undo2 } from 'lucide-react';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import { headline } from '../../shared/words.ts';
import { useAgo } from '../parts/ago.ts';
import { IconButton } from '../parts/buttons.tsx';
import { Empty, FailureNotice } from '../parts/notices.tsx';
import { Toast } from '../parts/toast.tsx';
import { request } from '../state/bridge.ts';
import { listing } from '../state/listing.ts';
import { act, go, useWords, useStore } from '../state/store.ts';
import { Filters } from './filters.tsx';
import { ListActions } from './list-actions.tsx';
import { List } from './list.tsx';
import { NothingListed } from './nothing-listed.tsx';
import { ScanNotices } from './scan-notices.tsx';
import { useHomeFocus } from './use-home-focus.ts';

export function Home({ covered }: { covered: boolean }): ReactNode {
  const t = useWords();
  const pulse = useStore((state) => state.pulse);
  const inventory = useStore((state) => state.inventory);
  const failure = useStore((state) => (covered ? undefined : state.failure));
  const isWorking = useStore(({ jobs }) => jobs.some((job) => !hasEnded(job)));
  const filter = useDeferredValue(useStore((state) => state.filter));
  const opened = useStore((state) => state.opened);
  const list = useMemo(() => inventory && listing(inventory, filter, opened), [inventory, filter, opened]);
  const ago = useAgo(pulse?.checkedAt);
  // The first scan sends what skills declare ahead of the rest. That can show a fault, but not that all is well.
  const isWhole = pulse?.checkedAt !== undefined;
  const onFocus = useHomeFocus(covered, isWhole);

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
        {isWhole && inventory && list && <Filters counts={list.counts} inventory={inventory} />}
        <FailureNotice failure={failure} />
        <ScanNotices />
        {isWhole && inventory && list && <ListActions inventory={inventory} list={list} />}
        {!isWhole && !list?.items.length && !pulse?.failure && (
          <Empty icon={LoaderCircle} tone="quiet spinning" title={t('window.checking')} />
        )}
        {isWhole && inventory && list?.items.length === 0 && (
          <NothingListed inventory={inventory} filter={filter} counts={list.counts} />
        )}
        {inventory && list && list.items.length > 0 && (
          <List key={JSON.stringify(filter)} items={list.items} inventory={inventory} />
        )}
      </main>
      {!covered && <Toast />}
      {isWhole && inventory && (
        <footer className="bar slim">
          <p className="note">{t('window.checked', { when: ago })}</p>
          {inventory.host.container && <p className="note grow end">{t('window.inContainer')}</p>}
        </footer>
      )}
    </div>
  );
}
