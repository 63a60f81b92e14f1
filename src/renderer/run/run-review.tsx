import type { ReactNode } from 'react';
import type { RunOffer } from '../../shared/views.ts';
import { Commands } from '../parts/commands.tsx';
import { Warnings } from '../parts/notices.tsx';
import { Prose } from '../parts/prose.tsx';
import { useWords } from '../state/store.ts';

/** All that an approval covers. */
export function RunReview({ offer: { preview, noSandbox } }: { offer: RunOffer }): ReactNode {
  const { command, sandbox, grants, verifications, warnings } = preview;
  const t = useWords();
  const isSandboxed = sandbox !== 'none';
  return (
    <>
      <Commands lines={[command]} />
      {isSandboxed ? (
        <p>{grants.length > 0 ? t('window.sandboxedWider') : t('window.sandboxed')}</p>
      ) : (
        <div className="notice bad">
          <p>
            <Prose text={noSandbox} />
          </p>
          <p>{t('window.unsandboxed')}</p>
        </div>
      )}
      {isSandboxed && grants.length > 0 && (
        <ul className="group">
          {grants.map(({ kind, target, by }) => (
            <li key={`${kind} ${target} ${by}`} className="setting">
              <span className="grow">
                {t(`window.grant.${kind}`)}{' '}
                <code>
                  <Prose text={target} />
                </code>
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
      <Warnings
        warnings={warnings.filter(({ code }) => code !== 'WARN_NO_SANDBOX').map(({ message }) => message)}
      />
    </>
  );
}
