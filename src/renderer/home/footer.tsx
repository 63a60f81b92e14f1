import type { ReactNode } from 'react';
import type { Fix, Overview } from '../../shared/views.ts';
import { useAgo } from '../parts/ago.ts';
import { go, useWords, useStore } from '../state/store.ts';

export function Footer({ host, installAll }: { host: Overview['host']; installAll: Fix[] }): ReactNode {
  const t = useWords();
  const ago = useAgo(useStore((state) => state.pulse?.checkedAt));
  const shell = host.pathSource === 'process' ? undefined : host.shell?.split(/[\\/]/).at(-1);
  return (
    <footer className="bar">
      <p className="note grow">
        {t('window.checked', { when: ago })} ·{' '}
        {shell ? t('window.pathFrom', { shell }) : t('window.pathOfApp')}
        {host.container && <span className="note">{t('window.inContainer')}</span>}
      </p>
      {installAll.length > 1 && (
        <button type="button" className="primary" onClick={() => go({ page: 'confirm', fixes: installAll })}>
          {t('window.installAll', { count: installAll.length })}
        </button>
      )}
    </footer>
  );
}
