import { hasEnded } from '../core/install/install-job.ts';
import { msg, type Message, type Text } from '../core/messages/message.ts';
import type { JobView } from './views.ts';
import { someOf } from './words.ts';

export interface JobNews {
  kind: 'asking' | 'failed' | 'done';
  job: JobView;
  title: Message;
  body?: Text;
}

/**
 * Given each new list of jobs, says what the user should hear: a password prompt, a failure, and the end. A queue of
 * installs has one end, which names all the skills that now work.
 */
export function followJobs(): (jobs: readonly JobView[]) => JobNews[] {
  let open = new Map<string, JobView>();
  let done: JobView[] = [];

  return (jobs) => {
    const news: JobNews[] = [];
    for (const job of jobs) {
      const { id, subject, state, asking } = job;
      const before = open.get(id);
      if (asking && !hasEnded(job) && !before?.asking)
        news.push({
          kind: 'asking',
          job,
          title: msg('window.jobAsks', { subject }),
          body: msg('window.typePassword'),
        });
      if (before && state === 'failed')
        news.push({
          kind: 'failed',
          job,
          title: msg('window.jobFailed', { subject }),
          body: causeOfJob(job),
        });
      if (!before || state !== 'succeeded') continue;
      if (job.action === 'run') news.push(endOf(job, [job]));
      else done.push(job);
    }
    open = new Map(jobs.filter((job) => !hasEnded(job)).map((job) => [job.id, job]));
    if ([...open.values()].some(({ action }) => action !== 'run')) return news;
    const wanted = done.filter(({ serves }) => !serves);
    const last = wanted.at(-1);
    if (last) news.push({ ...endOf(last, wanted), body: nowWorking(done) });
    done = [];
    return news;
  };
}

function endOf(job: JobView, all: JobView[]): JobNews {
  const subjects = someOf([...new Set(all.map(({ subject }) => subject))]);
  return {
    kind: 'done',
    job,
    title: msg(job.action === 'remove' ? 'window.undone' : 'window.jobDone', { subjects }),
  };
}

export function causeOfJob({ notes, exitCode }: JobView): Text | undefined {
  return notes[0] ?? (exitCode ? msg('window.exitCode', { code: exitCode }) : undefined);
}

export function nowWorking(jobs: readonly Pick<JobView, 'nowReady'>[]): Message | undefined {
  const names = [...new Set(jobs.flatMap(({ nowReady = [] }) => nowReady))];
  return names.length > 0
    ? msg('window.nowWorks', { names: someOf(names, 5), count: names.length })
    : undefined;
}
