import { useEffect, useRef, type FocusEvent } from 'react';
import { useStore } from '../state/store.ts';

export function focusSearch(): void {
  document.querySelector<HTMLElement>('input[type=search]')?.focus();
}

/** The search box has the focus when the window opens, and a row gets it back after its page. */
export function useHomeFocus(covered: boolean, loaded: boolean): (event: FocusEvent) => void {
  const last = useRef<HTMLElement>(undefined);
  const visible = useStore((state) => state.frame?.visible);

  useEffect(() => {
    if (!visible) last.current = undefined;
    else if (covered || !loaded) return;
    else if (last.current?.isConnected) last.current.focus();
    else focusSearch();
  }, [covered, loaded, visible]);

  return ({ target }) => {
    if (target instanceof HTMLElement) last.current = target;
  };
}
