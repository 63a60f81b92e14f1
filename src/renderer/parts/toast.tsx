import { KeyRound, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { showWork } from '../state/actions.ts';
import { act, isShown, showToast, useStore, useWords } from '../state/store.ts';
import { IconButton } from './buttons.tsx';
import { Mark } from './mark.tsx';
import { Prose } from './prose.tsx';

/** It is always there, empty or not, so that a screen reader says what appears in it. */
export function Toast(): ReactNode {
  const t = useWords();
  const toast = useStore((state) => state.toast);
  const asking = useStore((state) => state.jobs.find((job) => job.asking && !isShown(state, job)));
  const { undo, job } = toast ?? {};
  if (asking) {
    return (
      <output className="toast">
        <KeyRound size={16} className="quiet" />
        <span className="grow">{t('window.jobAsks', { subject: asking.subject })}</span>
        <button type="button" className="primary" onClick={() => showWork({ page: 'job', id: asking.id })}>
          {t('window.enterPassword')}
        </button>
      </output>
    );
  }
  return (
    <output className="toast">
      {toast && (
        <>
          <Mark of={toast.tone} />
          <span className="grow">
            <Prose text={toast.title} />
            <Prose className="note" text={toast.body} />
          </span>
          {undo && (
            <button type="button" onClick={() => act(undo)}>
              {t('window.undo')}
            </button>
          )}
          {job && (
            <button type="button" onClick={() => showWork({ page: 'job', id: job })}>
              {t('window.details')}
            </button>
          )}
          <IconButton icon={X} label={t('window.dismissNotice')} onClick={() => showToast(undefined)} />
        </>
      )}
    </output>
  );
}
