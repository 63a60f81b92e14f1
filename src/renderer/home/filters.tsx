import { List, Search, Wrench } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { STATUSES } from '../../core/health/report.ts';
import type { Inventory } from '../state/inventory.ts';
import { listsFixes, TABS, withQuery, withTab } from '../state/filter.ts';
import type { Listing } from '../state/listing.ts';
import { IconButton } from '../parts/buttons.tsx';
import { setFilter, useWords, useStore } from '../state/store.ts';

const NARROWINGS = [...STATUSES, 'muted'] as const;

export function Filters({
  counts,
  inventory,
}: {
  counts: Listing['counts'];
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const filter = useStore((state) => state.filter);
  const { agents } = inventory;
  const hasFixes = listsFixes(filter.tab);

  return (
    <div className="filters">
      <div className="spread">
        <label className="search grow">
          <Search size={14} />
          <input
            type="search"
            aria-label={t('window.search')}
            placeholder={t('window.search')}
            value={filter.query}
            onChange={({ target }) => setFilter((old) => withQuery(old, target.value))}
            onKeyDown={enterList}
          />
        </label>
        <select
          aria-label={t('window.agentFilter')}
          value={filter.agent ?? ''}
          onChange={(event) =>
            setFilter(() => ({ agent: agents.find(({ id }) => id === event.target.value)?.id }))
          }
        >
          <option value="">{t('window.allAgents')}</option>
          {agents.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <div className="spread">
        <fieldset className="tabs grow" aria-label={t('window.filter')}>
          {TABS.map((tab) => (
            <button
              key={tab}
              type="button"
              aria-pressed={filter.tab === tab}
              onClick={() => setFilter((old) => withTab(old, tab))}
            >
              {t(`window.tab.${tab}`)}{' '}
              <span className={counts[tab] > 0 ? `count ${tab}` : 'count'}>{counts[tab]}</span>
            </button>
          ))}
        </fieldset>
        <IconButton
          icon={hasFixes ? List : Wrench}
          label={t(hasFixes ? 'window.bySkill' : 'window.byTool')}
          pressed={filter.flipped}
          onClick={() => setFilter(({ flipped }) => ({ flipped: !flipped }))}
        />
      </div>
      {filter.tab === 'all' && (
        <select
          aria-label={t('window.filter')}
          value={filter.status ?? ''}
          onChange={(event) =>
            setFilter(() => ({ status: NARROWINGS.find((status) => status === event.target.value) }))
          }
        >
          <option value="">{t('window.anyStatus')}</option>
          {NARROWINGS.map((status) => (
            <option key={status} value={status}>
              {status === 'muted' ? t('window.muted') : t(`window.status.${status}`)}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** ↓ enters the list, and Enter opens the first match. */
function enterList(event: KeyboardEvent<HTMLInputElement>): void {
  const opens = event.key === 'Enter' && event.currentTarget.value !== '';
  if (event.nativeEvent.isComposing || (!opens && event.key !== 'ArrowDown')) return;
  // The page that opens takes the focus, and must not get this key too.
  event.preventDefault();
  const first = document.querySelector<HTMLElement>('.list .row');
  if (opens) first?.click();
  else first?.focus();
}
