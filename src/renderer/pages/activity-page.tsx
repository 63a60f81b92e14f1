import { useEffect, type ReactNode } from 'react';
import { someOf } from '../../core/messages/message.ts';
import { lossTitle } from '../../shared/words.ts';
import type { JobView, LossView } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { useAgo } from '../parts/ago.ts';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { Row } from '../parts/rows.tsx';
import { act, useWords, useStore } from '../state/store.ts';
import { FailuresLine } from './failures-page.tsx';

export function ActivityPage(): ReactNode {
  const t = useWords();
  const jobs = useStore((state) => state.jobs);
  const losses = useStore((state) => state.inventory?.losses) ?? [];
  // The CLI may have installed something since.
  useEffect(() => act(() => request('job:history', undefined)), []);
  return (
    <PageFrame title={t('window.activity')}>
      <FailuresLine />
      <Section title={t('window.losses')}>
        {losses.map((loss) => (
          <LossLine key={`${loss.at} ${loss.tool}`} loss={loss} />
        ))}
        {losses.length === 0 && <Notes notes={[t('window.noLosses')]} />}
      </Section>
      <Section title={t('window.jobs')}>
        {jobs.map((job) => (
          <JobLine key={job.id} job={job} />
        ))}
        {jobs.length === 0 && <Notes notes={[t('window.noJobs')]} />}
      </Section>
    </PageFrame>
  );
}

function LossLine({ loss }: { loss: LossView }): ReactNode {
  const t = useWords();
  return (
    <Row
      mark={<Mark of={loss.restored ? 'ok' : loss.state} />}
      title={lossTitle(loss)}
      details={[loss.restored ? t('window.restored') : t('window.breaks', { names: someOf(loss.skills) })]}
      aside={useAgo(loss.at)}
      opens={{ page: 'tool', id: loss.need }}
    />
  );
}

function JobLine({ job }: { job: JobView }): ReactNode {
  const t = useWords();
  return (
    <Row
      mark={<Mark of={job.state} />}
      title={job.subject}
      details={[t(`window.action.${job.action}`), t(`window.job.${job.state}`)]}
      aside={useAgo(job.queuedAt)}
      opens={{ page: 'job', id: job.id }}
    />
  );
}
