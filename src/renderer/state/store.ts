import { create } from 'zustand';
import type { Text } from '../../core/messages/message.ts';
import { failureOf } from '../../shared/outcome.ts';
import type { Failure, Frame, JobView, Page, Pulse } from '../../shared/views.ts';
import { ENGLISH, type Words } from '../../shared/words.ts';
import { NO_FILTER, type Filter } from './filter.ts';
import type { Inventory } from './inventory.ts';

/** The result of what the user last did, and the way to take it back or see more. */
export interface Toast {
  tone: 'succeeded' | 'failed' | 'muted';
  title: Text;
  body?: Text;
  undo?(this: void): Promise<unknown>;
  job?: string;
}

interface State {
  // What main sends.
  frame?: Frame;
  words: Words;
  pulse?: Pulse;
  inventory?: Inventory;
  jobs: JobView[];
  // What only the window knows.
  pages: Page[];
  filter: Filter;
  /** Keys of the list's items. */
  selected: ReadonlySet<string>;
  toast?: Toast;
  /** Of the last thing that the user asked for. */
  failure?: Failure;
}

export const useStore = create<State>(() => ({
  words: ENGLISH,
  jobs: [],
  pages: [],
  filter: NO_FILTER,
  selected: new Set(),
}));

export function useWords(): Words {
  return useStore((state) => state.words);
}

/** Does what the user asked, and shows its failure. */
export function act(work: () => Promise<unknown>): void {
  useStore.setState({ failure: undefined, toast: undefined });
  work().catch((error: unknown) => useStore.setState({ failure: failureOf(error) }));
}

export function showToast(toast: Toast | undefined): void {
  useStore.setState({ toast });
}

export function go(page: Page): void {
  setPages([...useStore.getState().pages, page]);
}

export function goBack(): void {
  setPages(useStore.getState().pages.slice(0, -1));
}

export function setPages(pages: Page[]): void {
  useStore.setState({ pages, failure: undefined, toast: undefined });
}

export function setFilter(change: (filter: Filter) => Partial<Filter>): void {
  useStore.setState(({ filter }) => ({ filter: { ...filter, ...change(filter) }, selected: new Set() }));
}

export function toggleSelected(key: string): void {
  const selected = new Set(useStore.getState().selected);
  if (!selected.delete(key)) selected.add(key);
  useStore.setState({ selected });
}

export function clearSelection(): void {
  useStore.setState({ selected: new Set() });
}
