import { lazy, Suspense, useState, type ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import type { JobView } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { act, useWords } from '../state/store.ts';

// xterm is most of the page's code, and most openings of the popover never need it.
const Xterm = lazy(() => import('./xterm.tsx'));

export function JobTerminal({ job }: { job: JobView }): ReactNode {
  const t = useWords();
  return (
    // The call to type shows only once there is a terminal to type into.
    <Suspense fallback={<div className="terminal-box" />}>
      <output className={job.asking ? 'notice info' : 'silent'}>
        {job.asking && <span>{t('window.typeBelow')}</span>}
      </output>
      <div className="terminal-box">
        <Xterm id={job.terminal ?? job.id} live={!hasEnded(job)} asking={job.asking} />
      </div>
    </Suspense>
  );
}

export function CopyLog({ job }: { job: JobView }): ReactNode {
  const t = useWords();
  const [copied, setCopied] = useState<string>();
  const id = job.terminal ?? job.id;
  return (
    <button type="button" onClick={() => act(() => request('copy:log', { id }).then(() => setCopied(id)))}>
      {t(copied === id ? 'window.copied' : 'window.copyLog')}
    </button>
  );
}
