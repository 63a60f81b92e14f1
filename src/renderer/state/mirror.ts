import { followJobs, type JobNews } from '../../shared/job-news.ts';
import type { Frame, Overview } from '../../shared/views.ts';
import { loadWords } from '../../shared/words.ts';
import { request } from './bridge.ts';
import { NO_FILTER } from './filter.ts';
import { indexOverview } from './inventory.ts';
import { act, go, setPages, showToast, useStore } from './store.ts';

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
    if (page.page === 'home' && page.tab) useStore.setState({ filter: { ...NO_FILTER, tab: page.tab } });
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
  const page = useStore.getState().pages.at(-1);
  if (page?.page === 'job' && page.id === job.id) return;
  // Only from the list: elsewhere the user may be typing, and those keys must not reach the prompt.
  if (kind === 'asking' && !page) go({ page: 'job', id: job.id });
  else showToast({ tone: kind === 'done' ? 'succeeded' : 'failed', title, body, job: job.id });
}
