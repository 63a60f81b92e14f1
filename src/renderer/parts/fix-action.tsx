import type { ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import type { Fix } from '../../shared/views.ts';
import { isOneClick, startFix } from '../state/start-fixes.ts';
import { go, useWords, useStore } from '../state/store.ts';
import { Commands } from './commands.tsx';
import { Mark } from './mark.tsx';

/** What a fix would run, where that came from, and its button. */
export function FixAction({ fix }: { fix: Fix }): ReactNode {
  const t = useWords();
  const job = useStore(({ jobs }) => jobs.find((each) => each.step === fix.id && !hasEnded(each)));
  const oneClick = isOneClick(fix);
  const steps = fix.commands.length;
  const label = t(`window.action.${fix.action}`);
  return (
    <div className="fix-action">
      {oneClick ? <Commands lines={fix.commands} /> : <Commands lines={[fix.command]} brief />}
      <div className="spread">
        <span className="note">
          {t(`window.source.${fix.source}`)}
          {!oneClick && steps > 1 && ` · ${t('window.steps', { count: steps })}`}
        </span>
        {job ? (
          <button type="button" onClick={() => go({ page: 'job', id: job.id })}>
            <Mark of={job.state} />
            {t('window.showLog')}
          </button>
        ) : (
          <button
            type="button"
            className="tinted"
            aria-label={`${label} ${fix.tool}`}
            onClick={() => startFix(fix)}
          >
            {oneClick ? label : `${label}…`}
          </button>
        )}
      </div>
    </div>
  );
}
