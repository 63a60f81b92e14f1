import { hasEnded } from '../core/install/install-job.ts';
import { commaList, msg, sentences, someOf, type Message, type Text } from '../core/messages/message.ts';
import type { JobView } from './views.ts';

export interface JobNews {
  kind: 'asking' | 'failed' | 'done';
  job: JobView;
  title: Message;
  body?: Text;
}

/**
 * Given each new list of jobs, says what the user should hear: a password prompt, and the end. A queue of installs has
 * one end, which counts its failures and names all the skills that now work.
 */
export function followJobs(): (jobs: readonly JobView[]) => JobNews[] {
  let open = new Map<string, JobView>();
  let ended: JobView[] = [];

  return (jobs) => {
    const news: JobNews[] = [];
    for (const job of jobs) {
      const before = open.get(job.id);
      // Jobs that share a terminal share its prompt.
      if (job.asking && !job.terminal && !hasEnded(job) && !before?.asking) {
        const title = msg('window.jobAsks', { subject: job.subject });
        news.push({ kind: 'asking', job, title, body: msg('window.typePassword') });
      }
      if (!before || !hasEnded(job)) continue;
      if (job.action === 'run') news.push(...endOf([job]));
      else ended.push(job);
    }
    open = new Map(jobs.filter((job) => !hasEnded(job)).map((job) => [job.id, job]));
    if ([...open.values()].some(({ action }) => action !== 'run')) return news;
    news.push(...endOf(ended));
    ended = [];
    return news;
  };
}

function endOf(jobs: JobView[]): JobNews[] {
  const counted = countedJobs(jobs);
  const [failed, done] = ['failed', 'succeeded'].map((end) => counted.find(({ state }) => state === end));
  const body = nowWorking(jobs);
  if (failed && counted.length === 1)
    return [
      {
        kind: 'failed',
        job: failed,
        title: msg('window.jobFailed', { subject: failed.subject }),
        body: causeOfJob(failed),
      },
    ];
  const subjectsOf = (end: JobView['state']): Message =>
    someOf([...new Set(counted.filter(({ state }) => state === end).map(({ subject }) => subject))]);
  if (failed) {
    const which = msg('window.whichFailed', { subjects: subjectsOf('failed') });
    return [{ kind: 'failed', job: failed, title: resultOf(jobs), body: sentences(which, body) }];
  }
  if (!done) return [];
  const title = msg(done.action === 'remove' ? 'window.undone' : 'window.jobDone', {
    subjects: subjectsOf('succeeded'),
  });
  return [{ kind: 'done', job: done, title, body }];
}

/** The jobs that the user asked for, without those that only serve them. */
export function countedJobs(jobs: readonly JobView[]): readonly JobView[] {
  const asked = jobs.filter(({ serves }) => !serves);
  return asked.length > 0 ? asked : jobs;
}

/** "15 installed, 3 failed". */
export function resultOf(jobs: readonly JobView[]): Message {
  const counted = countedJobs(jobs);
  const areInstalls = counted.every(({ action }) => action === 'install' || action === 'upgrade');
  const ends = [
    ['succeeded', areInstalls ? 'window.result.installed' : 'window.result.done'],
    ['failed', 'window.result.failed'],
    ['cancelled', 'window.result.cancelled'],
  ] as const;
  return commaList(
    ends.flatMap(([end, id]) => {
      const count = counted.filter(({ state }) => state === end).length;
      return count > 0 ? msg(id, { count }) : [];
    }),
  );
}

export function causeOfJob({ notes, exitCode }: JobView): Text | undefined {
  return notes[0] ?? (exitCode ? msg('window.exitCode', { code: exitCode }) : undefined);
}

export function nowWorking(jobs: readonly Pick<JobView, 'nowReady'>[], most = 5): Message | undefined {
  const names = [...new Set(jobs.flatMap(({ nowReady = [] }) => nowReady))];
  return names.length > 0
    ? msg('window.nowWorks', { names: someOf(names, most), count: names.length })
    : undefined;
}
