import { Search, Wrench } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { IconButton } from '../parts/buttons.tsx';
import { TABS, withQuery } from '../state/filter.ts';
import type { Inventory } from '../state/inventory.ts';
import type { Listing } from '../state/listing.ts';
import { setFilter, useWords, useStore } from '../state/store.ts';

export function Filters({
  counts,
  inventory: { agents },
}: {
  counts: Listing['counts'];
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const filter = useStore((state) => state.filter);
  const tone = useStore(({ pulse }) => (pulse?.isSevere ? 'severe' : 'mild'));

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
        {agents.length > 1 && (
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
        )}
      </div>
      <div className="spread">
        <fieldset className="tabs grow" aria-label={t('window.filter')}>
          {TABS.map((tab) => (
            <button
              key={tab}
              type="button"
              aria-pressed={filter.tab === tab}
              onClick={() => setFilter(() => ({ tab }))}
            >
              {t(`window.tab.${tab}`)}{' '}
              <span className={tab === 'attention' && counts[tab] > 0 ? `count ${tone}` : 'count'}>
                {counts[tab]}
              </span>
            </button>
          ))}
        </fieldset>
        <IconButton
          icon={Wrench}
          label={t('window.byTool')}
          pressed={filter.byTool}
          onClick={() => setFilter(({ byTool }) => ({ byTool: !byTool }))}
        />
      </div>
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
