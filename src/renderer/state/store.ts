import { create } from 'zustand';
import type { Text } from '../../core/messages/message.ts';
import { failureOf } from '../../shared/outcome.ts';
import type { Failure, FixTarget, Frame, JobView, Page, Pulse } from '../../shared/views.ts';
import { ENGLISH, type Words } from '../../shared/words.ts';
import { NO_FILTER, type Filter } from './filter.ts';
import type { Inventory } from './inventory.ts';
import type { Group } from './listing.ts';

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
  opened: Group[];
  /** What each batch is for, by its id. */
  targets: Record<string, FixTarget | undefined>;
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
  opened: [],
  targets: {},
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

/** Whether the page on show is this job's, or its batch's. */
export function isShown({ pages, jobs }: State, job: JobView): boolean {
  const page = pages.at(-1);
  if (page?.page === 'batch') return page.id === job.batch;
  if (page?.page !== 'job') return false;
  return (
    page.id === job.id ||
    (job.batch !== undefined && jobs.some(({ id, batch }) => id === page.id && batch === job.batch))
  );
}

export function toggleGroup(group: Group): void {
  useStore.setState(({ opened }) => ({
    opened: opened.includes(group) ? opened.filter((each) => each !== group) : [...opened, group],
  }));
}

export function showExamples(): void {
  useStore.setState({ filter: { ...NO_FILTER, tab: 'working' }, opened: ['examples'] });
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
