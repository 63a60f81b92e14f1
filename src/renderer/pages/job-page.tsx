import { lazy, Suspense, useEffect, useRef, type ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import type { JobView } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { Commands } from '../parts/commands.tsx';
import { FixAction } from '../parts/fix-action.tsx';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { act, go, goBack, useWords, useStore } from '../state/store.ts';

// xterm is most of the page's code, and most openings of the popover never need it.
const Terminal = lazy(() => import('./terminal.tsx'));

export function JobPage({ id }: { id: string }): ReactNode {
  const t = useWords();
  const job = useStore(({ jobs }) => jobs.find((each) => each.id === id));
  useFollowQueue(job);
  if (!job) return <PageFrame title={t('window.jobs')}>{t('window.gone')}</PageFrame>;

  const ended = hasEnded(job);
  const footer = (
    <>
      <output className="status grow">
        <Mark of={job.state} />
        <strong>{t(`window.job.${job.state}`)}</strong>
        <span className="note">
          {ended
            ? job.exitCode !== undefined && job.exitCode !== 0 && t('window.exitCode', { code: job.exitCode })
            : t('window.leaveTerminal')}
        </span>
      </output>
      <button type="button" onClick={ended ? goBack : () => act(() => request('job:cancel', { id }))}>
        {ended ? t('window.close') : t('window.cancel')}
      </button>
    </>
  );
  return (
    <PageFrame title={`${t(`window.action.${job.action}`)} · ${job.subject}`} footer={footer}>
      {job.action !== 'run' && <Commands lines={[job.command]} />}
      <div className="terminal-box">
        <Suspense>
          <Terminal id={id} live={!ended} />
        </Suspense>
      </div>
      <Notes notes={job.notes} />
      {job.next && (
        <Section title={t('window.tryNext')}>
          <FixAction fix={job.next} />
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
