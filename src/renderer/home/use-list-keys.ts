import {
  useLayoutEffect,
  useRef,
  useState,
  type FocusEvent,
  type KeyboardEvent,
  type RefObject,
} from 'react';
import { flushSync } from 'react-dom';
import type { ListItem } from '../state/listing.ts';
import { toggleSelected } from '../state/store.ts';
import { focusSearch } from './use-home-focus.ts';

interface ListKeys {
  /** The item that has the focus, or had it last. */
  cursor: number;
  onFocus(event: FocusEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

const PAGE = 9;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Infinity,
  Home: -Infinity,
};

/** Moves by index, since the row to go to may not exist yet. → goes to a row's button, and Space selects the row. */
export function useListKeys(scroller: RefObject<HTMLElement | null>, items: readonly ListItem[]): ListKeys {
  const [wanted, setCursor] = useState(0);
  const focused = useRef<Element>(undefined);
  const within = (index: number): number => Math.max(0, Math.min(items.length - 1, index));
  const cursor = within(wanted);

  const controlsOf = (index: number): HTMLElement[] => [
    ...(scroller.current?.querySelectorAll<HTMLElement>(`[data-index="${index}"] button`) ?? []),
  ];

  // A row that was fixed or muted hands the focus to the one that takes its place.
  useLayoutEffect(() => {
    if (focused.current?.isConnected === false && document.activeElement === document.body)
      controlsOf(cursor)[0]?.focus({ preventScroll: true });
  });

  return {
    cursor,
    onFocus({ target }) {
      focused.current = target;
      setCursor(Number(target.closest('li')?.dataset.index ?? 0));
    },
    onKeyDown(event) {
      const step = STEPS[event.key];
      const [row, ...buttons] = controlsOf(cursor);
      const item = items[cursor];
      // The main button is the last, and is reached first.
      const stops = [row, ...buttons.toReversed()];
      const at = stops.findIndex((stop) => stop === event.target);
      if (step === -1 && cursor === 0) focusSearch();
      else if (step) {
        const next = within(cursor + step);
        flushSync(() => setCursor(next));
        const [target] = controlsOf(next);
        target?.focus({ preventScroll: true });
        target?.scrollIntoView({ block: 'nearest' });
      } else if (event.key === 'ArrowRight') stops[at + 1]?.focus();
      else if (event.key === 'ArrowLeft') stops[at - 1]?.focus();
      else if (event.key === ' ' && at === 0 && item && item.kind !== 'group') toggleSelected(item.key);
      else return;
      event.preventDefault();
    },
  };
}
