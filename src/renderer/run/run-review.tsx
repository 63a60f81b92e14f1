import type { ReactNode } from 'react';
import type { RunPreview } from '../../core/run/run.ts';
import { Commands } from '../parts/commands.tsx';
import { useWords } from '../state/store.ts';

/** All that an approval covers. */
export function RunReview({
  preview: { command, sandbox, grants, verifications, warnings },
}: {
  preview: RunPreview;
}): ReactNode {
  const t = useWords();
  const isSandboxed = sandbox !== 'none';
  return (
    <>
      <Commands lines={[command]} />
      {isSandboxed ? (
        <p>{grants.length > 0 ? t('window.sandboxedWider') : t('window.sandboxed')}</p>
      ) : (
        <p className="notice bad">{t('window.unsandboxed')}</p>
      )}
      {isSandboxed && grants.length > 0 && (
        <ul className="group">
          {grants.map(({ kind, target, by }) => (
            <li key={`${kind} ${target} ${by}`} className="setting">
              <span className="grow">
                {t(`window.grant.${kind}`)} <code>{target}</code>
              </span>
              <span className="note">{by}</span>
            </li>
          ))}
        </ul>
      )}
      {verifications.length > 0 && (
        <div className="notice warn">
          <p>{t('window.approvalHint')}</p>
          <Commands lines={verifications} />
        </div>
      )}
      {warnings.map(({ message }) => (
        <p key={t.say(message)} className="notice warn">
          {t.say(message)}
        </p>
      ))}
    </>
  );
}
