import { useEffect, useRef, useState, type ReactNode } from 'react';
import { isBroken } from '../../core/health/report.ts';
import { hasEnded } from '../../core/install/install-job.ts';
import { msg, someOf } from '../../core/messages/message.ts';
import { causeOfJob, countedJobs, nowWorking, resultOf } from '../../shared/job-news.ts';
import type { JobView, StepView } from '../../shared/views.ts';
import { Commands } from '../parts/commands.tsx';
import { StepDetail } from '../parts/fix-button.tsx';
import { CopyLog, JobTerminal } from '../parts/job-terminal.tsx';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { install } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { namesOf, rowsOf } from '../state/inventory.ts';
import { act, go, goBack, useStore, useWords } from '../state/store.ts';
import { QuestionCard, useQuestions } from './questions.tsx';

/** All the jobs of one Fix: their progress and terminal, then their result, and then what only the user can supply. */
export function BatchPage({ id, first }: { id: string; first?: string }): ReactNode {
  const t = useWords();
  const jobs = useStore((state) => state.jobs)
    .filter(({ batch }) => batch === id)
    .reverse();
  const inventory = useStore((state) => state.inventory);
  const target = useStore(({ targets }) => targets[id]);
  const questions = useQuestions(target, jobs);
  const [pickedId, pick] = useState(() => jobs.find((job) => job.id === first && job.state === 'failed')?.id);
  const open = jobs.filter((job) => !hasEnded(job));
  const isOver = open.length === 0;
  const question = isOver ? questions.next : undefined;
  const close = useRef<HTMLButtonElement>(null);
  const isFinished = isOver && !question;
  useEffect(() => (isFinished ? close.current?.focus() : undefined), [isFinished]);
  if (jobs.length === 0) return <PageFrame title={t('window.jobs')}>{t('window.gone')}</PageFrame>;

  const counted = countedJobs(jobs);
  const failed = jobs.filter(({ state }) => state === 'failed');
  const retries = failed.flatMap(({ retry }) => retry ?? []);
  const shown =
    open.find(({ asking }) => asking) ??
    jobs.find((job) => job.id === pickedId) ??
    open.find(({ state }) => state === 'running') ??
    open.find(({ state }) => state === 'checking') ??
    open[0] ??
    (question ? undefined : (failed[0] ?? counted.at(-1)));
  const skills = inventory && target ? rowsOf(inventory, target.skills) : [];
  const start = (steps: StepView[]): void => {
    pick(undefined);
    act(() => install(steps, { confirmed: true, batch: id }));
  };

  const footer = (
    <>
      {shown?.state === 'failed' && <CopyLog job={shown} />}
      <span className="note grow">{!isOver && t('window.leaveTerminal')}</span>
      {retries.length > 0 && (
        <button type="button" className={isFinished ? 'primary' : undefined} onClick={() => start(retries)}>
          {retries.length > 1 ? t('window.retryCount', { count: retries.length }) : t('window.retry')}
        </button>
      )}
      {isOver ? (
        <button key="close" ref={close} type="button" onClick={goBack}>
          {t('window.close')}
        </button>
      ) : (
        <button
          type="button"
          className="plain"
          onClick={() => act(() => request('job:cancel', { ids: open.map((job) => job.id) }))}
        >
          {t('window.cancel')}
        </button>
      )}
    </>
  );
  const names = skills.length > 0 ? namesOf(skills) : counted.map(({ subject }) => subject);
  const title =
    skills.length > 1
      ? t('window.fixThem', { count: skills.length })
      : t('window.fixNamed', { names: someOf(names, 2) });
  const ended = counted.filter(hasEnded).length;
  const left = namesOf(skills.filter(isBroken));
  const ready = namesOf(skills.filter(({ status }) => status === 'ready'));
  const isGood = counted.every(({ state }) => state === 'succeeded');
  return (
    <PageFrame title={title} footer={footer}>
      <output
        className={isOver ? `notice ${isGood ? 'good' : failed.length > 0 ? 'bad' : 'quiet'}` : 'stack'}
      >
        <strong>
          {t.say(isOver ? resultOf(jobs) : msg('window.progress', { ended, count: counted.length }))}
        </strong>
        {isOver ? (
          <>
            <span>{t.say(nowWorking([...jobs, { nowReady: ready }], 20) ?? '')}</span>
            <span>
              {left.length > 0 && t('window.stillBroken', { names: someOf(left, 5), count: left.length })}
            </span>
          </>
        ) : (
          <progress aria-hidden max={counted.length} value={ended} />
        )}
      </output>
      <ul className="group jobs" aria-label={t('window.jobs')}>
        {[
          ...failed,
          ...open.toSorted((a, b) => Number(a.state === 'queued') - Number(b.state === 'queued')),
          ...counted.filter((job) => hasEnded(job) && job.state !== 'failed'),
        ].map((job) => (
          <JobLine
            key={job.id}
            job={job}
            isShown={job === shown}
            onClick={() => pick(job.id === pickedId ? undefined : job.id)}
          />
        ))}
      </ul>
      {!shown && <Notes notes={failed.slice(0, 1).map(causeOfJob)} />}
      {question && !shown && <QuestionCard {...questions} next={question} batch={id} />}
      {shown && (
        <>
          {hasEnded(shown) && <Notes notes={shown.state === 'failed' ? [causeOfJob(shown)] : shown.notes} />}
          <JobTerminal job={shown} />
          <details>
            <summary className="note">{t('window.showCommand')}</summary>
            <Commands lines={[shown.command]} />
          </details>
        </>
      )}
      {shown?.next && <NextRecipe step={shown.next} batch={id} start={start} />}
    </PageFrame>
  );
}

function JobLine({
  job,
  isShown,
  onClick,
}: {
  job: JobView;
  isShown: boolean;
  onClick(this: void): void;
}): ReactNode {
  const t = useWords();
  return (
    <li>
      <button type="button" className="row" aria-pressed={isShown} onClick={onClick}>
        <Mark of={job.state} />
        <Prose className="title grow" text={job.subject} />
        <span className="note aside">{t(`window.job.${job.state}`)}</span>
      </button>
    </li>
  );
}

function NextRecipe({
  step,
  batch,
  start,
}: {
  step: StepView;
  batch: string;
  start(this: void, steps: StepView[]): void;
}): ReactNode {
  const t = useWords();
  return (
    <Section title={t('window.tryNext')}>
      <StepDetail step={step}>
        <button
          type="button"
          className="tinted"
          onClick={() => (step.review ? go({ page: 'review', steps: [step], batch }) : start([step]))}
        >
          {t('window.tryIt')}
          {step.review && '…'}
        </button>
      </StepDetail>
    </Section>
  );
}
