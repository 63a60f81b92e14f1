import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { ServerStart, ServerTest } from '../../core/servers/test-server.ts';
import { Commands } from '../parts/commands.tsx';
import { Mark } from '../parts/mark.tsx';
import { FailureNotice, Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { request } from '../state/bridge.ts';
import { goBack, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';
import { useAttempt } from '../state/use-attempt.ts';

/** Shows how each agent starts a server, and starts it only when the user says so. */
export function TestPage({ id, name }: { id: string; name: string }): ReactNode {
  const t = useWords();
  const { value: offer, failure } = useAnswer(useCallback(() => request('test:offer', { id }), [id]));
  const [results, setResults] = useState<ServerTest[]>();
  const { busy, failure: refusal, attempt } = useAttempt();
  useEffect(() => () => void request('test:cancel', undefined), []);

  const isOver = results !== undefined || refusal !== undefined;
  const footer = offer && (
    <>
      <span className="grow" />
      <button type="button" onClick={goBack}>
        {t(isOver ? 'window.close' : 'window.cancel')}
      </button>
      {!isOver && (
        <button
          type="button"
          className="primary"
          disabled={busy}
          onClick={() =>
            attempt(async () => setResults(await request('test:start', { ticket: offer.ticket })))
          }
        >
          {t('integrations.start')}
        </button>
      )}
    </>
  );
  return (
    <PageFrame title={`${t('integrations.test')} · ${name}`} footer={footer}>
      <FailureNotice failure={failure ?? refusal} />
      {offer?.starts.map((start, index) => (
        <Start key={start.agent} name={name} start={start} result={results?.[index]} />
      ))}
      {offer && !isOver && (
        <output className="status">
          {busy && <Mark of="running" />}
          <span className="note">
            {t(busy ? 'integrations.waiting' : 'integrations.whatTestDoes', { seconds: offer.seconds })}
          </span>
        </output>
      )}
    </PageFrame>
  );
}

function Start({
  name,
  start,
  result,
}: {
  name: string;
  start: ServerStart;
  result?: ServerTest;
}): ReactNode {
  const t = useWords();
  const { agentName: agent, cwd, command } = start;
  const { tools = 0, reason = '', stderr = [], cause, install, advice } = result ?? {};
  return (
    <div className="stack">
      <Notes notes={[t('integrations.startsIn', { agent, folder: cwd })]} />
      <Commands lines={[command]} />
      {result && (
        <output className="status">
          <Mark of={result.ok ? 'succeeded' : 'failed'} />
          <strong>
            {result.ok
              ? t('integrations.answers', { name, agent, tools })
              : t('integrations.fails', { name, agent, reason })}
          </strong>
        </output>
      )}
      {stderr.length > 0 && <Commands lines={[stderr.join('\n')]} />}
      <Notes
        notes={[
          cause && t('integrations.cause', { cause }),
          install ? t('integrations.fix', { fix: install }) : advice,
        ]}
      />
    </div>
  );
}
