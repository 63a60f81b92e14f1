import { useCallback, useState, type ReactNode } from 'react';
import { sizeText } from '../../core/text/size.ts';
import type { Fix } from '../../shared/views.ts';
import { someOf } from '../../shared/words.ts';
import { Commands } from '../parts/commands.tsx';
import { Notes, Warnings } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { whatFixDoes } from '../parts/todo-words.ts';
import { install } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { namesOf, rowsOf, type Inventory } from '../state/inventory.ts';
import { act, goBack, useStore, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';

/** A checklist of many fixes, a choice among the ways of one, or one fix to read before it runs. */
export function ReviewPage({ fixes: given, inventory }: { fixes: Fix[]; inventory: Inventory }): ReactNode {
  const t = useWords();
  const isList = given.length > 1;
  const [fixes] = useState(() =>
    isList
      ? given.toSorted((a, b) => Number(startsTicked(b)) - Number(startsTicked(a)))
      : given.flatMap((fix) => [fix, ...(fix.choices ?? [])]),
  );
  const [ticked, setTicked] = useState(isList ? fixes.filter(startsTicked) : given);
  const { value: sizes = {} } = useAnswer(
    useCallback(() => request('install:sizes', { fixes: fixes.map(({ id }) => id) }), [fixes]),
  );
  const size = useSize();
  const total = ticked.reduce((sum, { id }) => sum + (sizes[id] ?? 0), 0);
  const tick = (fix: Fix): void =>
    setTicked(isList ? fixes.filter((each) => ticked.includes(each) !== (each === fix)) : [fix]);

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
        type="button"
        className="primary"
        disabled={ticked.length === 0}
        onClick={() => act(() => install(ticked, true))}
      >
        {isList ? t('window.runTicked', { count: ticked.length }) : t('window.runCommands')}
      </button>
    </>
  );
  return (
    <PageFrame
      title={t(
        isList ? 'window.checklistTitle' : fixes.length > 1 ? 'window.chooseTitle' : 'window.confirmTitle',
      )}
      footer={footer}
    >
      {fixes.some((fix) => fix.needsConfirmation) && (
        <p className="notice warn">{t(isList ? 'window.checklistHint' : 'window.confirmHint')}</p>
      )}
      <ul className="group checklist">
        {fixes.map((fix) => (
          <li key={fix.id}>
            {fixes.length > 1 && (
              <input
                type={isList ? 'checkbox' : 'radio'}
                name="fix"
                aria-label={fix.tool}
                checked={ticked.includes(fix)}
                onChange={() => tick(fix)}
              />
            )}
            <Entry
              fix={fix}
              size={size(sizes[fix.id])}
              inventory={inventory}
              open={ticked.includes(fix) && (!isList || fix.needsConfirmation)}
            />
          </li>
        ))}
      </ul>
    </PageFrame>
  );
}

function startsTicked({ needsConfirmation, warnings }: Fix): boolean {
  return !needsConfirmation && warnings.length === 0;
}

/** Ticking what the catalog does not vouch for unfolds it, so that its commands are seen before they run. */
function Entry({
  fix,
  size,
  open,
  inventory,
}: {
  fix: Fix;
  size?: string;
  open: boolean;
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const names = someOf(namesOf(rowsOf(inventory, fix.skills)), 2);
  return (
    <div className="grow stack">
      <details open={open}>
        <summary>
          <span className="title">{fix.tool}</span>
          <span className={fix.needsConfirmation ? 'note grow warn' : 'note grow'}>
            <Prose
              text={
                fix.needsConfirmation
                  ? t(fix.source === 'inferred' ? 'window.inferredFrom' : 'window.onlyVouches', { names })
                  : whatFixDoes(fix)
              }
            />
          </span>
          <span className="note">{size}</span>
        </summary>
        <div className="stack">
          <Commands lines={fix.commands} />
          <Notes notes={[t(`window.source.${fix.source}`), ...fix.notes]} />
        </div>
      </details>
      <Warnings warnings={fix.warnings} />
    </div>
  );
}

function useSize(): (bytes: number | undefined) => string {
  const language = useStore((state) => state.frame?.language);
  return (bytes) => (bytes ? sizeText(bytes, language) : '');
}
