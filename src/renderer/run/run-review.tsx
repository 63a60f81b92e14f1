import type { ReactNode } from 'react';
import type { RunPreview } from '../../core/run/run.ts';
import { Commands } from '../parts/commands.tsx';
import { useMessages, useTranslate } from '../store.ts';

/** All that an approval covers. */
export function RunReview({
  preview: { command, sandbox, grants, verifications, warnings },
}: {
  preview: RunPreview;
}): ReactNode {
  const t = useMessages();
  const say = useTranslate();
  const isSandboxed = sandbox !== 'none';
  return (
    <>
      <Commands lines={[command]} />
      {isSandboxed ? (
        <p>{grants.length > 0 ? t.sandboxedWider : t.sandboxed}</p>
      ) : (
        <p className="notice bad">{t.unsandboxed}</p>
      )}
      {isSandboxed && grants.length > 0 && (
        <ul className="group">
          {grants.map(({ kind, target, by }) => (
            <li key={`${kind} ${target} ${by}`} className="setting">
              <span className="grow">
                {t.grant[kind]} <code>{target}</code>
              </span>
              <span className="note">{by}</span>
            </li>
          ))}
        </ul>
      )}
      {verifications.length > 0 && (
        <div className="notice warn">
          <p>{t.approvalHint}</p>
          <Commands lines={verifications} />
        </div>
      )}
      {warnings.map(({ message }) => (
        <p key={say(message)} className="notice warn">
          {say(message)}
        </p>
      ))}
    </>
  );
}
