import { create } from 'zustand';
import type { Text } from '../core/messages/message.ts';
import { english } from '../core/messages/speaker.ts';
import type { Messages } from '../shared/i18n/en.ts';
import { MESSAGES } from '../shared/i18n/language.ts';
import { translate } from '../shared/i18n/translate.ts';
import { failureOf } from '../shared/outcome.ts';
import type { Failure, Frame, JobView, Overview, Page, Pulse } from '../shared/views.ts';
import { request } from './bridge.ts';
import { indexOverview, type Inventory } from './inventory.ts';
import { NO_FILTER, type Filter } from './list-items.ts';

interface State {
  // What main sends.
  frame?: Frame;
  pulse?: Pulse;
  inventory?: Inventory;
  jobs: JobView[];
  // What only the window knows.
  pages: Page[];
  filter: Filter;
  /** Of the last thing that the user asked for. */
  failure?: Failure;
}

export const useStore = create<State>(() => ({ jobs: [], pages: [], filter: NO_FILTER }));

export function mirrorMain(): void {
  const { skillbar } = window;
  skillbar.on('frame', (frame) => useStore.setState({ frame }));
  skillbar.on('pulse', (pulse) => useStore.setState({ pulse }));
  skillbar.on('jobs', (jobs) => useStore.setState({ jobs }));
  skillbar.on('overview', (json) =>
    useStore.setState({ inventory: indexOverview(JSON.parse(json) as Overview) }),
  );
  skillbar.on('navigate', (page) => setPages(page.page === 'home' ? [] : [page]));
  act(async () => {
    useStore.setState({ frame: await request('window:read', undefined) });
    await request('state:resend', undefined);
  });
}

export function useMessages(): Messages {
  return MESSAGES[useStore((state) => state.frame?.language ?? 'en')];
}

/** For the reasons, advice and errors that main sends, which are English. */
export function useTranslate(): (message: Text) => string {
  const language = useStore((state) => state.frame?.language ?? 'en');
  return (message) => translate(english(message), language);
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
