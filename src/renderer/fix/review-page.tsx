import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { sizeText } from '../../core/text/size.ts';
import type { Page, StepView } from '../../shared/views.ts';
import { someOf } from '../../shared/words.ts';
import { Commands } from '../parts/commands.tsx';
import { whatStepDoes } from '../parts/fix-words.ts';
import { Notes, Warnings } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { SelectAll } from '../parts/select-all.tsx';
import { install } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { namesOf, rowsOf, type Inventory } from '../state/inventory.ts';
import { act, goBack, useStore, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';

/** A checklist of many steps, a choice among the tools that would do for one, or one step to read before it runs. */
export function ReviewPage({
  page: { steps: given, target, batch },
  inventory,
}: {
  page: Page & { page: 'review' };
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const isList = given.length > 1;
  const [steps] = useState(() =>
    isList
      ? given.toSorted((a, b) => Number(startsTicked(b)) - Number(startsTicked(a)))
      : given.flatMap((step) => [step, ...(step.choices ?? [])]),
  );
  const [ticked, setTicked] = useState(isList ? steps.filter(startsTicked) : given);
  const { value: sizes = {} } = useAnswer(
    useCallback(() => request('install:sizes', { steps: steps.map(({ id }) => id) }), [steps]),
  );
  const size = useSize();
  const total = ticked.reduce((sum, { id }) => sum + (sizes[id] ?? 0), 0);
  const tick = (step: StepView): void =>
    setTicked(isList ? steps.filter((each) => ticked.includes(each) !== (each === step)) : [step]);

  // Enter starts what the catalog knows. What a skill chose takes a move of the focus as well.
  const start = useRef<HTMLButtonElement>(null);
  useEffect(
    () => (isList || given.every(startsTicked) ? start.current?.focus() : undefined),
    [isList, given],
  );
  const run = (): Promise<void> => {
    const unticked = isList
      ? steps.filter((step) => !ticked.includes(step)).flatMap(({ needs }) => needs)
      : [];
    const skipped = [...(target?.skipped ?? []), ...unticked];
    return install(ticked, { confirmed: true, batch, target: target && { ...target, skipped } });
  };

  const footer = (
    <>
      <span className="note grow">
        {total > 0 &&
          (ticked.every(({ id }) => sizes[id]) ? size(total) : t('window.atLeast', { size: size(total) }))}
      </span>
      <button type="button" onClick={goBack}>
        {t('window.cancel')}
      </button>
      <button
        ref={start}
        type="button"
        className="primary"
        disabled={ticked.length === 0}
        onClick={() => act(run)}
      >
        {isList ? t('window.runTicked', { count: ticked.length }) : t('window.runCommands')}
      </button>
    </>
  );
  return (
    <PageFrame
      title={t(
        isList ? 'window.checklistTitle' : steps.length > 1 ? 'window.chooseTitle' : 'window.confirmTitle',
      )}
      footer={footer}
    >
      {steps.some((step) => step.needsConfirmation) && (
        <p className="notice warn">{t(isList ? 'window.checklistHint' : 'window.confirmHint')}</p>
      )}
      {isList && <SelectAll all={steps} ticked={ticked} onChange={setTicked} />}
      <ul className="group checklist">
        {steps.map((step) => (
          <li key={step.id}>
            {steps.length > 1 && (
              <input
                type={isList ? 'checkbox' : 'radio'}
                name="step"
                aria-label={step.tool}
                checked={ticked.includes(step)}
                onChange={() => tick(step)}
              />
            )}
            <Entry
              step={step}
              size={size(sizes[step.id])}
              inventory={inventory}
              open={ticked.includes(step) && (!isList || step.needsConfirmation)}
            />
          </li>
        ))}
      </ul>
    </PageFrame>
  );
}

function startsTicked({ needsConfirmation, warnings }: StepView): boolean {
  return !needsConfirmation && warnings.length === 0;
}

/** Ticking what the catalog does not know unfolds it, so that its commands are seen before they run. */
function Entry({
  step,
  size,
  open,
  inventory,
}: {
  step: StepView;
  size?: string;
  open: boolean;
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const names = someOf(namesOf(rowsOf(inventory, step.skills).filter(({ example }) => !example)), 2);
  return (
    <div className="grow stack">
      <details open={open}>
        <summary>
          <span className="grow clipped">
            <span className="first-line">
              <span className="title">
                <Prose text={step.tool} />
              </span>
              <span className="note">{t('window.forSkills', { names })}</span>
            </span>
            <span className={step.needsConfirmation ? 'note warn' : 'note'}>
              <Prose
                text={
                  step.needsConfirmation
                    ? t(`window.source.${step.source}`)
                    : (step.about ?? whatStepDoes(step))
                }
              />
            </span>
          </span>
          <span className="note">{size}</span>
        </summary>
        <div className="stack">
          <Commands lines={step.commands} />
          <Notes notes={[whatStepDoes(step), ...step.notes]} />
        </div>
      </details>
      <Warnings warnings={step.warnings} />
    </div>
  );
}

function useSize(): (bytes: number | undefined) => string {
  const language = useStore((state) => state.frame?.language);
  return (bytes) => (bytes ? sizeText(bytes, language) : '');
}
