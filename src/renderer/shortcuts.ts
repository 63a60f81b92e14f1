import { useEffect } from 'react';
import { request } from './state/bridge.ts';
import { act, go, goBack, setFilter, useStore } from './state/store.ts';

/** With Ctrl, or ⌘ on macOS. */
const SHORTCUTS: Record<string, () => void> = {
  f: () => document.querySelector<HTMLElement>('input[type=search]')?.focus(),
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
  const action = event.key === 'Escape' ? stepOut : (event.ctrlKey || event.metaKey) && SHORTCUTS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function stepOut(): void {
  const { pages, filter } = useStore.getState();
  if (pages.length > 0) goBack();
  else if (filter.query) setFilter({ query: '' });
  else act(() => request('window:hide', undefined));
}
