import { create } from 'zustand';
import { ENGLISH, loadWords, type Words } from '../../shared/words.ts';
import { failureOf } from '../../shared/outcome.ts';
import type { Failure, Frame, JobView, Overview, Page, Pulse } from '../../shared/views.ts';
import { request } from './bridge.ts';
import { indexOverview, type Inventory } from './inventory.ts';
import { NO_FILTER, type Filter } from './list-items.ts';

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
  /** Of the last thing that the user asked for. */
  failure?: Failure;
}

export const useStore = create<State>(() => ({ words: ENGLISH, jobs: [], pages: [], filter: NO_FILTER }));

let newestFrame: Frame | undefined;

export function mirrorMain(): void {
  const { skillbar } = window;
  skillbar.on('frame', (frame) => void showFrame(frame));
  skillbar.on('pulse', (pulse) => useStore.setState({ pulse }));
  skillbar.on('jobs', (jobs) => useStore.setState({ jobs }));
  skillbar.on('overview', (json) =>
    useStore.setState({ inventory: indexOverview(JSON.parse(json) as Overview) }),
  );
  skillbar.on('navigate', (page) => setPages(page.page === 'home' ? [] : [page]));
  act(async () => {
    await showFrame(await request('window:read', undefined));
    await request('state:resend', undefined);
  });
}

export function useWords(): Words {
  return useStore((state) => state.words);
}

/** A frame is shown together with the words of its language. */
async function showFrame(frame: Frame): Promise<void> {
  newestFrame = frame;
  const words = await loadWords(frame.language);
  if (frame === newestFrame) useStore.setState({ frame, words });
}

/** Does what the user asked, and shows its failure. */
export function act(work: () => Promise<unknown>): void {
  useStore.setState({ failure: undefined });
  work().catch((error: unknown) => useStore.setState({ failure: failureOf(error) }));
}

export function go(page: Page): void {
  setPages([...useStore.getState().pages, page]);
}

export function goBack(): void {
  setPages(useStore.getState().pages.slice(0, -1));
}

export function setFilter(change: Partial<Filter>): void {
  useStore.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}

function setPages(pages: Page[]): void {
  useStore.setState({ pages, failure: undefined });
}
