import type { ReactNode } from 'react';
import { Prose } from '../parts/prose.tsx';
import { request } from '../state/bridge.ts';
import { FailureNotice } from '../parts/notices.tsx';
import { act, useWords, useStore } from '../state/store.ts';

/** What went wrong with the scan as a whole. */
export function ScanNotices(): ReactNode {
  const t = useWords();
  const failure = useStore((state) => state.pulse?.failure);
  const inventory = useStore((state) => state.inventory);
  const problems = inventory?.problems ?? [];
  return (
    <>
      <FailureNotice failure={failure}>
        {failure?.code.startsWith('ERR_CONFIG') && (
          <button type="button" onClick={() => act(() => request('open:config', undefined))}>
            {t('window.openConfig')}
          </button>
        )}
      </FailureNotice>
      {problems.length > 0 && (
        <details className="notice warn">
          <summary>
            {inventory?.host.shellFailure
              ? t('window.shellFailed')
              : t('window.warnings', { count: problems.length })}
          </summary>
          {problems.map(({ message }) => (
            <p key={t.say(message)}>
              <Prose text={message} />
            </p>
          ))}
        </details>
      )}
    </>
  );
}
