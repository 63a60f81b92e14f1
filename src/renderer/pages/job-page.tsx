import { lazy, Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import { causeOfJob, nowWorking } from '../../shared/job-news.ts';
import { hasEnded } from '../../core/install/install-job.ts';
import type { JobView } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { Commands } from '../parts/commands.tsx';
import { FixDetail } from '../parts/todo-action.tsx';
import { Prose } from '../parts/prose.tsx';
import { install } from '../state/actions.ts';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { act, go, goBack, useWords, useStore } from '../state/store.ts';

// xterm is most of the page's code, and most openings of the popover never need it.
const Terminal = lazy(() => import('./terminal.tsx'));

export function JobPage({ id }: { id: string }): ReactNode {
  const t = useWords();
  const job = useStore(({ jobs }) => jobs.find((each) => each.id === id));
  const [copied, setCopied] = useState(false);
  useFollowQueue(job);
  if (!job) return <PageFrame title={t('window.jobs')}>{t('window.gone')}</PageFrame>;

  const ended = hasEnded(job);
  const { retry, state, terminal = id } = job;
  const outcome =
    state === 'failed' ? causeOfJob(job) : state === 'succeeded' ? nowWorking([job]) : undefined;
  const footer = (
    <>
      <output className="status grow">
        <Mark of={job.state} />
        <strong>{t(`window.job.${job.state}`)}</strong>
        {!ended && <span className="note">{t('window.leaveTerminal')}</span>}
      </output>
      {state === 'failed' && (
        <button
          type="button"
          onClick={() => act(() => request('copy:log', { id: terminal }).then(() => setCopied(true)))}
        >
          {t(copied ? 'window.copied' : 'window.copyLog')}
        </button>
      )}
      {retry && (
        <button type="button" className="primary" onClick={() => act(() => install([retry], true))}>
          {t('window.retry')}
        </button>
      )}
      <button type="button" onClick={ended ? goBack : () => act(() => request('job:cancel', { id }))}>
        {ended ? t('window.close') : t('window.cancel')}
      </button>
    </>
  );
  return (
    <PageFrame title={`${t(`window.action.${job.action}`)} · ${job.subject}`} footer={footer}>
      {outcome && (
        <p className={state === 'failed' ? 'notice bad' : 'notice good'}>
          <span>
            <Prose text={outcome} />
          </span>
        </p>
      )}
      {job.action !== 'run' && <Commands lines={[job.command]} />}
      <div className="terminal-box">
        <Suspense>
          <Terminal id={terminal} live={!ended} />
        </Suspense>
      </div>
      <Notes notes={job.notes.filter((note) => note !== outcome)} />
      {job.next && (
        <Section title={t('window.tryNext')}>
          <FixDetail fix={job.next} />
        </Section>
      )}
    </PageFrame>
  );
}

/** When the install on show succeeds and another is waiting, shows that one: it may be about to ask for a password. */
function useFollowQueue(job: JobView | undefined): void {
  const wasLive = useRef(false);
  useEffect(() => {
    const next = useStore.getState().jobs.findLast((other) => other.action !== 'run' && !hasEnded(other));
    if (wasLive.current && job?.state === 'succeeded' && job.action !== 'run' && next) {
      goBack();
      go({ page: 'job', id: next.id });
    }
    wasLive.current = job !== undefined && !hasEnded(job);
  }, [job]);
}
