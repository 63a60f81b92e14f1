import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { showJob } from '../state/actions.ts';
import { act, showToast, useStore, useWords } from '../state/store.ts';
import { IconButton } from './buttons.tsx';
import { Mark } from './mark.tsx';
import { Prose } from './prose.tsx';

/** It is always there, empty or not, so that a screen reader says what appears in it. */
export function Toast(): ReactNode {
  const t = useWords();
  const toast = useStore((state) => state.toast);
  const { undo, job } = toast ?? {};
  return (
    <output className="toast">
      {toast && (
        <>
          <Mark of={toast.tone} />
          <span className="grow">
            <Prose text={toast.title} />
            <span className="note">
              <Prose text={toast.body} />
            </span>
          </span>
          {undo && (
            <button type="button" onClick={() => act(undo)}>
              {t('window.undo')}
            </button>
          )}
          {job && (
            <button type="button" onClick={() => showJob(job)}>
              {t('window.showLog')}
            </button>
          )}
          <IconButton icon={X} label={t('window.dismissNotice')} onClick={() => showToast(undefined)} />
        </>
      )}
    </output>
  );
}
