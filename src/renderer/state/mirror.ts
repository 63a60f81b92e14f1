import { followJobs, type JobNews } from '../../shared/job-news.ts';
import type { Frame, Overview } from '../../shared/views.ts';
import { loadWords } from '../../shared/words.ts';
import { showWork } from './actions.ts';
import { request } from './bridge.ts';
import { NO_FILTER } from './filter.ts';
import { indexOverview } from './inventory.ts';
import { act, isShown, setPages, showToast, useStore } from './store.ts';

let newestFrame: Frame | undefined;

/** Keeps the store as main has it. */
export function mirrorMain(): void {
  const { skillbar } = window;
  const newsIn = followJobs();
  skillbar.on('frame', (frame) => void showFrame(frame));
  skillbar.on('pulse', (pulse) => useStore.setState({ pulse }));
  skillbar.on('jobs', (jobs) => {
    useStore.setState({ jobs });
    newsIn(jobs).forEach(tell);
  });
  skillbar.on('overview', (json) =>
    useStore.setState({ inventory: indexOverview(JSON.parse(json) as Overview) }),
  );
  skillbar.on('navigate', (page) => {
    setPages(page.page === 'home' ? [] : [page]);
    if (page.page === 'home' && page.tab) useStore.setState({ filter: NO_FILTER });
  });
  act(async () => {
    await showFrame(await request('window:read', undefined));
    await request('state:resend', undefined);
  });
}

/** A frame is shown together with the words of its language. */
async function showFrame(frame: Frame): Promise<void> {
  if (newestFrame?.visible && !frame.visible) showToast(undefined);
  newestFrame = frame;
  const words = await loadWords(frame.language);
  if (frame === newestFrame) useStore.setState({ frame, words });
}

function tell({ kind, job, title, body }: JobNews): void {
  if (isShown(useStore.getState(), job)) return;
  if (kind !== 'asking')
    showToast({ tone: kind === 'done' ? 'succeeded' : 'failed', title, body, job: job.id });
  // Keys that were meant for a form must not reach the prompt. The toast then offers the way to it.
  else if (!isFillingIn()) showWork({ page: 'job', id: job.id });
}

function isFillingIn(): boolean {
  const field = document.activeElement;
  const isInTerminal = field?.matches('.xterm textarea:not([readonly])') ?? false;
  return isInTerminal || (field?.matches('form :is(input, textarea)') ?? false);
}
