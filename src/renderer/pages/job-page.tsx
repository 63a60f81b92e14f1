import type { ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import { causeOfJob } from '../../shared/job-news.ts';
import { BatchPage } from '../fix/batch-page.tsx';
import { Commands } from '../parts/commands.tsx';
import { CopyLog, JobTerminal } from '../parts/job-terminal.tsx';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { request } from '../state/bridge.ts';
import { act, goBack, useWords, useStore } from '../state/store.ts';

/** A run, an undo, or a job from the history. A fix of this session is shown with its batch. */
export function JobPage({ id }: { id: string }): ReactNode {
  const t = useWords();
  const job = useStore(({ jobs }) => jobs.find((each) => each.id === id));
  if (!job) return <PageFrame title={t('window.jobs')}>{t('window.gone')}</PageFrame>;
  if (job.batch) return <BatchPage id={job.batch} first={id} />;

  const ended = hasEnded(job);
  const cause = job.state === 'failed' ? causeOfJob(job) : undefined;
  const footer = (
    <>
      <output className="status grow">
        <Mark of={job.state} />
        <strong>{t(`window.job.${job.state}`)}</strong>
        {!ended && <span className="note">{t('window.leaveTerminal')}</span>}
      </output>
      {job.state === 'failed' && <CopyLog job={job} />}
      <button type="button" onClick={ended ? goBack : () => act(() => request('job:cancel', { ids: [id] }))}>
        {ended ? t('window.close') : t('window.cancel')}
      </button>
    </>
  );
  return (
    <PageFrame title={`${t(`window.action.${job.action}`)} · ${job.subject}`} footer={footer}>
      {cause && (
        <p className="notice bad">
          <span>
            <Prose text={cause} />
          </span>
        </p>
      )}
      {job.action !== 'run' && <Commands lines={[job.command]} />}
      <JobTerminal job={job} />
      <Notes notes={job.notes.filter((note) => note !== cause)} />
    </PageFrame>
  );
}
