import { useId, useState, type ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import { msg } from '../../core/messages/message.ts';
import type { Fix, JobView, ToolRow } from '../../shared/views.ts';
import { locate, mute, showResult, startFix } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { act, go, useStore, useWords } from '../state/store.ts';
import type { Todo } from '../state/todos.ts';
import { Commands } from './commands.tsx';
import { Mark } from './mark.tsx';
import { Notes, Warnings } from './notices.tsx';
import { Prose } from './prose.tsx';
import { whatFixDoes, whatItDoes } from './todo-words.ts';

/** The job that is carrying out this fix, or the last one that tried to. */
export function useJobOf(fix: Fix | undefined): JobView | undefined {
  return useStore(
    ({ jobs }) =>
      fix &&
      jobs.find(
        ({ step, subject, action }) => step === fix.id || (subject === fix.tool && action === fix.action),
      ),
  );
}

/** The one control that deals with it. */
export function TodoButton({ todo: { fix, tool, group, title, skills } }: { todo: Todo }): ReactNode {
  const t = useWords();
  if (fix) return <FixButton fix={fix} tip />;
  if (tool && group === 'setting') return <SettingSwitch tool={tool} />;
  const [label, onClick] =
    tool && group === 'key'
      ? [t('window.addKey'), () => go({ page: 'key', id: tool.need })]
      : tool && group === 'locate'
        ? [t('window.locate'), () => act(() => locate(tool))]
        : [t('window.mute'), () => act(() => mute(skills, true))];
  return (
    <button
      type="button"
      className={group === 'stuck' ? 'plain' : 'tinted'}
      aria-label={`${label} ${title}`}
      onClick={onClick}
    >
      {label}
      {group === 'locate' && '…'}
    </button>
  );
}

/** With `tip`, its commands show while it is pointed at or has the focus. */
function FixButton({ fix, tip }: { fix: Fix; tip?: boolean }): ReactNode {
  const t = useWords();
  const tipId = useId();
  const job = useJobOf(fix);
  if (job && !hasEnded(job)) {
    return (
      <button type="button" className="plain" onClick={() => go({ page: 'job', id: job.id })}>
        <Mark of={job.state} />
        {t('window.showLog')}
      </button>
    );
  }
  const isRetry = job?.state === 'failed' && (job.step ?? fix.id) === fix.id;
  const label = t(fix.choices ? 'window.choose' : isRetry ? 'window.retry' : `window.action.${fix.action}`);
  return (
    <span className="with-tip">
      <button
        type="button"
        className="tinted"
        aria-label={`${label} ${fix.tool}`}
        aria-describedby={tip ? tipId : undefined}
        onClick={() => startFix(fix)}
      >
        {label}
        {fix.review && '…'}
      </button>
      {tip && (
        <div id={tipId} role="tooltip" className="tip stack">
          <Commands lines={fix.commands} />
          <span className="note">{t(`window.source.${fix.source}`)}</span>
        </div>
      )}
    </span>
  );
}

function SettingSwitch({ tool: { need, name } }: { tool: ToolRow }): ReactNode {
  const t = useWords();
  const [busy, setBusy] = useState(false);
  const turnOn = async (): Promise<void> => {
    setBusy(true);
    const { nowReady, change } = await request('setting:enable', { need }).finally(() => setBusy(false));
    showResult(msg('window.switchedOn', { name }), nowReady, () => request('changes:undo', { ids: change }));
  };
  return (
    <input
      type="checkbox"
      role="switch"
      checked={busy}
      aria-checked={busy}
      aria-label={t('window.switchOn', { name })}
      onChange={() => busy || act(turnOn)}
    />
  );
}

/** On a page: what a fix would run, where that came from, and its button. */
export function FixDetail({ fix }: { fix: Fix }): ReactNode {
  const t = useWords();
  return (
    <div className="stack todo-detail">
      <Commands lines={fix.commands} />
      <Warnings warnings={fix.warnings} />
      <Notes notes={fix.notes} />
      <div className="spread">
        <span className="note">
          <Prose text={whatFixDoes(fix)} /> · {t(`window.source.${fix.source}`)}
        </span>
        <FixButton fix={fix} />
      </div>
    </div>
  );
}

export function TodoDetail({ todo }: { todo: Todo }): ReactNode {
  if (todo.fix) return <FixDetail fix={todo.fix} />;
  return (
    <div className="spread todo-detail">
      <span className="note">
        <Prose text={whatItDoes(todo)} />
      </span>
      <TodoButton todo={todo} />
    </div>
  );
}
