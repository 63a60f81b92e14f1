import type { ReactNode } from 'react';
import { useWords } from '../state/store.ts';

interface SelectAllProps<Item> {
  all: Item[];
  ticked: readonly Item[];
  onChange(this: void, ticked: Item[]): void;
}

/** Heads a checklist. */
export function SelectAll<Item>({ all, ticked, onChange }: SelectAllProps<Item>): ReactNode {
  const t = useWords();
  return (
    <div className="spread select-all">
      <span className="note grow">{t('window.ticked', { ticked: ticked.length, count: all.length })}</span>
      <button type="button" className="link" onClick={() => onChange(all)}>
        {t('window.selectAll')}
      </button>
      <button type="button" className="link" onClick={() => onChange([])}>
        {t('window.selectNone')}
      </button>
    </div>
  );
}
