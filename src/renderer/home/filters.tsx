import { Search, Wrench } from 'lucide-react';
import { type ReactNode } from 'react';
import { STATUSES } from '../../core/health/report.ts';
import type { Inventory } from '../state/inventory.ts';
import { TABS, type Listing } from '../state/list-items.ts';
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
  // A search that is just starting looks through everything; the tabs then narrow it.
  const search = (query: string): void =>
    setFilter(query && !filter.query ? { query, tab: 'all' } : { query });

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
            onChange={(event) => search(event.target.value)}
          />
        </label>
        <select
          aria-label={t('window.agentFilter')}
          value={filter.agent ?? ''}
          onChange={(event) => setFilter({ agent: agents.find(({ id }) => id === event.target.value)?.id })}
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
              onClick={() => setFilter({ tab })}
            >
              {t(`window.tab.${tab}`)} <span className="count">{counts[tab]}</span>
            </button>
          ))}
        </fieldset>
        <IconButton
          icon={Wrench}
          label={t('window.byTool')}
          pressed={filter.byTool}
          onClick={() => setFilter({ byTool: !filter.byTool })}
        />
      </div>
      {filter.tab === 'all' && (
        <select
          aria-label={t('window.filter')}
          value={filter.status ?? ''}
          onChange={(event) =>
            setFilter({ status: NARROWINGS.find((status) => status === event.target.value) })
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
