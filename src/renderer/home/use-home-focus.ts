import { useEffect, useRef, type FocusEvent, type KeyboardEvent, type RefObject } from 'react';
import { useStore } from '../state/store.ts';

interface HomeFocus {
  ref: RefObject<HTMLDivElement | null>;
  onFocus(event: FocusEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

/**
 * The search box has the focus when the window opens, and a row gets it back after its page. From the box, ↓ enters
 * the list, and Enter opens the first match.
 */
export function useHomeFocus(covered: boolean, loaded: boolean): HomeFocus {
  const ref = useRef<HTMLDivElement>(null);
  const last = useRef<HTMLElement>(undefined);
  const visible = useStore((state) => state.frame?.visible);

  useEffect(() => {
    if (!visible) last.current = undefined;
    else if (loaded && !covered)
      (last.current?.isConnected ? last.current : ref.current?.querySelector('input'))?.focus();
  }, [covered, loaded, visible]);

  return {
    ref,
    onFocus({ target }) {
      if (target instanceof HTMLElement) last.current = target;
    },
    onKeyDown(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const stops = [...(ref.current?.querySelectorAll<HTMLElement>('input, .list button') ?? [])];
      const from = stops.findIndex((stop) => stop === event.target);
      if (from === -1 || event.nativeEvent.isComposing) return;
      const isSearch = event.target instanceof HTMLInputElement && event.target.value !== '';
      if (event.key === 'Enter' && isSearch) {
        // The page that opens takes the focus, and must not get this key too.
        event.preventDefault();
        ref.current?.querySelector<HTMLElement>('.list .row')?.click();
      }
      if (!step) return;
      event.preventDefault();
      const next = stops[from + step];
      next?.focus({ preventScroll: true });
      next?.scrollIntoView({ block: 'nearest' });
    },
  };
}
