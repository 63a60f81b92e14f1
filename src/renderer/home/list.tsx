import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useRef, type ReactNode } from 'react';
import type { Inventory } from '../state/inventory.ts';
import type { ListItem } from '../state/list-items.ts';
import { SkillLine, ToolLine } from '../parts/rows.tsx';
import { useWords } from '../state/store.ts';
import { FixCard } from './fix-card.tsx';

const USUAL_HEIGHT: Record<ListItem['kind'], number> = { heading: 32, fix: 118, tool: 46, skill: 46 };

/** Only the rows in view exist, so thousands scroll as smoothly as ten. */
export function List({ items, inventory }: { items: ListItem[]; inventory: Inventory }): ReactNode {
  const t = useWords();
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => USUAL_HEIGHT[items[index]?.kind ?? 'skill'],
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    overscan: 6,
  });

  const draw = (item: ListItem | undefined): ReactNode => {
    switch (item?.kind) {
      case 'heading':
        return <h2 className="heading">{t(`window.${item.heading}`)}</h2>;
      case 'fix':
        return <FixCard fix={item.fix} inventory={inventory} />;
      case 'tool':
        return <ToolLine tool={item.tool} skills={item.skills} inventory={inventory} />;
      case 'skill':
        return <SkillLine skill={item.skill} />;
      case undefined:
        return null;
    }
  };

  return (
    <div className="list" ref={scroller}>
      <ul aria-label={t('window.results')} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <li
            key={key}
            ref={list.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start }}
          >
            {draw(items[index])}
          </li>
        ))}
      </ul>
    </div>
  );
}
