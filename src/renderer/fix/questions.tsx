import { useEffect, useRef, useState, type ReactNode } from 'react';
import { msg, someOf } from '../../core/messages/message.ts';
import type { FixTarget, JobView, StepView, ToolRow } from '../../shared/views.ts';
import { StepDetail } from '../parts/fix-button.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { install, showResult } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { questionsFor, type Question } from '../state/fixes.ts';
import { namesOf, rowsOf } from '../state/inventory.ts';
import { act, go, goBack, showToast, useStore, useWords } from '../state/store.ts';
import { VariableForm } from './variable-form.tsx';

interface Questions {
  next?: Question;
  /** How many there are after it. */
  more: number;
  /** With all that has been answered or skipped. */
  target: FixTarget;
  moveOn(this: void, needs: string[]): void;
}

export function useQuestions(given: FixTarget | undefined, jobs?: readonly JobView[]): Questions {
  const inventory = useStore((state) => state.inventory);
  const [passed, setPassed] = useState<string[]>([]);
  const target = { skills: [], ...given, skipped: [...(given?.skipped ?? []), ...passed] };
  const [next, ...rest] = inventory ? questionsFor(inventory, target, jobs) : [];
  return { next, more: rest.length, target, moveOn: (needs) => setPassed((old) => [...old, ...needs]) };
}

/** For a fix that begins with a question. It closes after the last. */
export function QuestionsPage({ target }: { target: FixTarget }): ReactNode {
  const t = useWords();
  const inventory = useStore((state) => state.inventory);
  const { next, ...questions } = useQuestions(target);
  useEffect(() => {
    if (next) return;
    const { toast } = useStore.getState();
    goBack();
    showToast(toast);
  }, [next]);
  const names = someOf(inventory ? namesOf(rowsOf(inventory, target.skills)) : [], 2);
  return (
    <PageFrame title={t('window.fixNamed', { names })}>
      {next && <QuestionCard {...questions} next={next} />}
    </PageFrame>
  );
}

export function QuestionCard({
  next,
  more,
  target,
  moveOn,
  batch,
}: Required<Questions> & { batch?: string }): ReactNode {
  const t = useWords();
  const inventory = useStore((state) => state.inventory);
  const needs = next.step ? next.step.needs : [next.tool.need];
  const waiting = (inventory ? rowsOf(inventory, target.skills) : []).filter(({ lacks }) =>
    needs.some((need) => lacks.includes(need)),
  );
  const done = (): void => moveOn(needs);
  const skip = (
    <>
      <span className="note grow">{more > 0 && t('window.moreQuestions', { count: more })}</span>
      <button type="button" className="plain" onClick={done}>
        {t('window.skip')}
      </button>
    </>
  );
  return (
    <section key={next.step?.id ?? needs[0]} className="stack question">
      <h2>
        <Prose text={headingOf(next)} />
      </h2>
      {waiting.length > 0 && <Notes notes={[t('window.neededBy', { names: someOf(namesOf(waiting)) })]} />}
      {next.step ? (
        <StepQuestion step={next.step} target={target} batch={batch} skip={skip} />
      ) : next.tool.remedy === 'setting' ? (
        <SettingQuestion tool={next.tool} skip={skip} done={done} />
      ) : (
        <VariableForm tool={next.tool} skip={skip} done={done} />
      )}
    </section>
  );
}

function headingOf({ step, tool }: Question): ReturnType<typeof msg> {
  if (tool) return msg(tool.remedy === 'setting' ? 'window.switchOn' : `window.add.${tool.holds ?? 'key'}`);
  return msg(step.action === 'sign-in' ? 'window.signInTo' : 'window.oneMoreStep', { tool: step.tool });
}

function StepQuestion({
  step,
  target,
  batch,
  skip,
}: {
  step: StepView;
  target: FixTarget;
  batch?: string;
  skip: ReactNode;
}): ReactNode {
  const t = useWords();
  const start = (): void =>
    step.review
      ? go({ page: 'review', steps: [step], target, batch })
      : act(() => install([step], { target, batch }));
  return (
    <>
      <StepDetail step={step} />
      <Answer
        skip={skip}
        label={t(`window.action.${step.action}`) + (step.review ? '…' : '')}
        onClick={start}
      />
    </>
  );
}

function SettingQuestion({
  tool: { need, name, file = '' },
  skip,
  done,
}: {
  tool: ToolRow;
  skip: ReactNode;
  done(this: void): void;
}): ReactNode {
  const t = useWords();
  const turnOn = async (): Promise<void> => {
    const { nowReady, change } = await request('setting:enable', { need });
    showResult(msg('window.switchedOn', { name }), nowReady, () => request('changes:undo', { ids: change }));
    done();
  };
  return (
    <>
      <p>
        <Prose text={msg('window.settingIn', { name, file })} />
      </p>
      <Answer skip={skip} label={t('window.switchOn')} onClick={() => act(turnOn)} />
    </>
  );
}

function Answer({
  skip,
  label,
  onClick,
}: {
  skip: ReactNode;
  label: string;
  onClick(this: void): void;
}): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus(), []);
  return (
    <div className="spread">
      {skip}
      <button ref={button} type="button" className="primary" onClick={onClick}>
        {label}
      </button>
    </div>
  );
}
