import type { ReactNode } from 'react';
import { request } from '../bridge.ts';
import { FailureNotice } from '../parts/notices.tsx';
import { act, useMessages, useStore, useTranslate } from '../store.ts';

/** What went wrong with the scan as a whole. */
export function ScanNotices(): ReactNode {
  const t = useMessages();
  const say = useTranslate();
  const failure = useStore((state) => state.pulse?.failure);
  const inventory = useStore((state) => state.inventory);
  const problems = inventory?.problems ?? [];
  return (
    <>
      <FailureNotice failure={failure}>
        {failure?.code.startsWith('ERR_CONFIG') && (
          <button type="button" onClick={() => act(() => request('open:config', undefined))}>
            {t.openConfig}
          </button>
        )}
      </FailureNotice>
      {problems.length > 0 && (
        <details className="notice warn">
          <summary>{inventory?.host.shellFailure ? t.shellFailed : t.warnings(problems.length)}</summary>
          {problems.map(({ message }) => (
            <p key={say(message)}>{say(message)}</p>
          ))}
        </details>
      )}
    </>
  );
}
