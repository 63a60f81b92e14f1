import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useRef, type ReactNode } from 'react';
import type { Inventory } from '../state/inventory.ts';
import type { ListItem } from '../state/listing.ts';
import { useStore, useWords } from '../state/store.ts';
import { Item } from './list-item.tsx';
import { useListKeys } from './use-list-keys.ts';

const ROW_HEIGHT = 44;

/** Only the rows in view exist, so thousands scroll as smoothly as ten. */
export function List({ items, inventory }: { items: ListItem[]; inventory: Inventory }): ReactNode {
  const t = useWords();
  const scroller = useRef<HTMLDivElement>(null);
  const isSelecting = useStore(({ selected }) => selected.size > 0);
  const { cursor, ...keys } = useListKeys(scroller, items);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    // The row with the focus would lose it if it were scrolled out of existence.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([cursor, ...defaultRangeExtractor(range)])].sort((a, b) => a - b),
      [cursor],
    ),
    overscan: 6,
  });

  return (
    <div className={isSelecting ? 'list selecting' : 'list'} ref={scroller} {...keys}>
      <ul aria-label={t('window.results')} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start, size }) => (
          <li
            key={key}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start, height: size }}
          >
            {items[index] && <Item item={items[index]} inventory={inventory} />}
          </li>
        ))}
      </ul>
    </div>
  );
}
