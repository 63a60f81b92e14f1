import { useEffect } from 'react';
import { focusSearch } from './home/use-home-focus.ts';
import { request } from './state/bridge.ts';
import { withQuery } from './state/filter.ts';
import { act, clearSelection, go, goBack, setFilter, useStore } from './state/store.ts';

/** With Ctrl, or ⌘ on macOS. */
const SHORTCUTS: Record<string, () => void> = {
  f: focusSearch,
  r: () => act(() => request('state:rescan', { fresh: true })),
  ',': () => go({ page: 'settings' }),
  j: () => go({ page: 'activity' }),
  w: () => act(() => request('window:hide', undefined)),
  q: () => act(() => request('app:quit', undefined)),
};

export function useShortcuts(): void {
  useEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
}

// The terminal stops the keys that it takes, and an input method needs its Escape.
function onKey(event: KeyboardEvent): void {
  if (event.isComposing) return;
  // The key itself then arrives in the search box.
  if (isTyping(event) && useStore.getState().pages.length === 0) return focusSearch();
  const action = event.key === 'Escape' ? stepOut : (event.ctrlKey || event.metaKey) && SHORTCUTS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function isTyping({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || target instanceof HTMLSelectElement) return false;
  return /^(?:\S|Backspace|Process)$/u.test(key);
}

function stepOut(): void {
  const { pages, filter, selected } = useStore.getState();
  if (pages.length > 0) goBack();
  else if (selected.size > 0) clearSelection();
  else if (filter.query) setFilter((old) => withQuery(old, ''));
  else act(() => request('window:hide', undefined));
}
