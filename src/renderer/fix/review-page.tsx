import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { idOf, sentences, someOf, type Text } from '../../core/messages/message.ts';
import type { Page, StepView } from '../../shared/views.ts';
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

const TICKING_MS = 400;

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

  // It arrives late, so it stands where it moves no tick box. Only the long lists of names may be out of view.
  const footprint = useFootprint(ticked);
  const isAside = (text: Text): boolean =>
    idOf(text) === 'install.uncounted' || idOf(text) === 'install.alsoInstalls';

  const footer = (
    <>
      <output className="note whole-line">
        {t.say(sentences(...footprint.filter((text) => !isAside(text))))}
      </output>
      <span className="grow" />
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
              inventory={inventory}
              open={ticked.includes(step) && (!isList || step.needsConfirmation)}
            />
          </li>
        ))}
      </ul>
      <Notes notes={footprint.filter(isAside)} />
    </PageFrame>
  );
}

function startsTicked({ needsConfirmation, warnings }: StepView): boolean {
  return !needsConfirmation && warnings.length === 0;
}

/** Ticking what the catalog does not know unfolds it, so that its commands are seen before they run. */
function Entry({
  step,
  open,
  inventory,
}: {
  step: StepView;
  open: boolean;
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const names = someOf(namesOf(rowsOf(inventory, step.skills).filter(({ example }) => !example)), 2);
  const heading = (
    <span className="grow clipped">
      <span className="first-line">
        <Prose className="title" text={step.tool} />
        <span className="note">{t('window.forSkills', { names })}</span>
      </span>
      <Prose
        className={step.needsConfirmation ? 'note warn' : 'note'}
        text={step.needsConfirmation ? t(`window.source.${step.source}`) : (step.about ?? whatStepDoes(step))}
      />
    </span>
  );
  return (
    <div className="grow stack">
      <details open={open}>
        <summary>{heading}</summary>
        <div className="stack">
          <Commands lines={step.commands} />
          <Notes notes={[whatStepDoes(step), ...step.notes]} />
        </div>
      </details>
      <Warnings warnings={step.warnings} />
    </div>
  );
}

/** The sizes, and the other packages that change. Its manager is asked once the ticking has paused. */
function useFootprint(steps: StepView[]): Text[] {
  const language = useStore((state) => state.frame?.language) ?? 'en';
  const [asked, setAsked] = useState(steps);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(steps), TICKING_MS);
    return () => clearTimeout(timer);
  }, [steps]);
  const { value = [] } = useAnswer(
    useCallback(
      () => request('install:footprint', { steps: asked.map(({ id }) => id), language }),
      [asked, language],
    ),
  );
  return value;
}
