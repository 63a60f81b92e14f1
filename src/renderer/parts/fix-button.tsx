import { useId, type ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import { msg } from '../../core/messages/message.ts';
import { distinct } from '../../core/messages/speaker.ts';
import { causeOfJob } from '../../shared/job-news.ts';
import type { FixTarget, JobView, StepView } from '../../shared/views.ts';
import { startFix } from '../state/actions.ts';
import { fixesFor, isUnattended, jobFor, type Fixes } from '../state/fixes.ts';
import { go, useStore, useWords } from '../state/store.ts';
import { Commands } from './commands.tsx';
import { labelOf, whatStepDoes } from './fix-words.ts';
import { Mark } from './mark.tsx';
import { Notes, Warnings } from './notices.tsx';
import { Prose } from './prose.tsx';

// The skill's page shows them all.
const MOST_IN_TIP = 4;

/** What can be done for a target, and the job that is doing it or that failed to. */
export function useFixes(target: FixTarget): Fixes & { job?: JobView } {
  const inventory = useStore((state) => state.inventory);
  const fixes = inventory ? fixesFor(inventory, target) : { steps: [], tools: [] };
  return { ...fixes, job: useStore(({ jobs }) => jobFor(jobs, fixes.steps)) };
}

interface FixButtonProps {
  target: FixTarget;
  /** What it fixes, for a screen reader. */
  name: string;
  /** Its commands show while it is pointed at or has the focus. */
  tip?: boolean;
  primary?: boolean;
  /** Stands in its place when nothing can be done. */
  children?: ReactNode;
}

/** The one button that does all that a skill or a tool needs. */
export function FixButton({ target, name, tip, primary, children }: FixButtonProps): ReactNode {
  const t = useWords();
  const tipId = useId();
  const { job, ...fixes } = useFixes(target);
  const usual = labelOf(fixes, target.need !== undefined);
  if (!usual) return children;

  const isRunning = job && !hasEnded(job);
  const isRetry = job && fixes.steps.length === 1 && (job.step ?? fixes.steps[0]?.id) === fixes.steps[0]?.id;
  const label = t.say(isRunning ? msg('window.showProgress') : isRetry ? msg('window.retry') : usual);
  const steps = isRunning ? [] : fixes.steps.filter(isUnattended);
  const commands = distinct(steps.flatMap((step) => step.commands));
  const hasTip = tip && commands.length > 0;
  return (
    <span className="with-tip">
      <button
        type="button"
        className={primary ? 'primary' : 'tinted'}
        aria-label={`${label} ${name}`}
        aria-describedby={hasTip ? tipId : undefined}
        onClick={() => (isRunning ? go({ page: 'job', id: job.id }) : startFix(target))}
      >
        {label}
        {steps.some(({ review }) => review) && '…'}
      </button>
      {hasTip && (
        <div id={tipId} role="tooltip" className="tip stack">
          <Commands lines={commands.slice(0, MOST_IN_TIP)} />
          <Notes
            notes={[
              commands.length > MOST_IN_TIP
                ? t('window.moreCommands', { count: commands.length - MOST_IN_TIP })
                : undefined,
              ...steps.map(({ source }) => t(`window.source.${source}`)),
            ]}
          />
        </div>
      )}
    </span>
  );
}

/** What a step would run, and where that came from. `children` are its buttons. */
export function StepDetail({ step, children }: { step: StepView; children?: ReactNode }): ReactNode {
  const t = useWords();
  return (
    <div className="stack">
      <Commands lines={step.commands} />
      <Warnings warnings={step.warnings} />
      <Notes notes={step.notes} />
      <div className="spread">
        <span className="note grow">
          <Prose text={whatStepDoes(step)} /> · {t(`window.source.${step.source}`)}
        </span>
        {children}
      </div>
    </div>
  );
}

/** On a page: the fix for one need, in full, with its button and its last failure. */
export function FixDetail({ target, name }: { target: FixTarget; name: string }): ReactNode {
  const t = useWords();
  const { steps, tools, job } = useFixes(target);
  const [tool] = tools;
  const button = <FixButton target={target} name={name} />;
  if (steps.length === 0 && !tool) return null;
  return (
    <div className="stack fix-detail">
      {job?.state === 'failed' && (
        <div className="status">
          <Mark of="failed" />
          <Prose className="note grow" text={causeOfJob(job)} />
          <button type="button" className="link" onClick={() => go({ page: 'job', id: job.id })}>
            {t('window.showLog')}
          </button>
        </div>
      )}
      {steps.map((step) => (
        <StepDetail key={step.id} step={step}>
          {step === steps.at(-1) && button}
        </StepDetail>
      ))}
      {steps.length === 0 && (
        <div className="spread">
          <span className="note">{tool?.remedy === 'locate' && t('window.noRecipe')}</span>
          {button}
        </div>
      )}
    </div>
  );
}
