import { useCallback, type ReactNode } from 'react';
import type { AgentId } from '../../core/agents/agent.ts';
import { request } from '../state/bridge.ts';
import { FailureNotice, Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { act, goBack, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';

const TONES: Record<string, string> = { '+': 'good', '-': 'bad' };

export function ConnectPage({
  agent,
  name,
  connect,
}: {
  agent: AgentId;
  name: string;
  connect: boolean;
}): ReactNode {
  const t = useWords();
  const { value: offer, failure } = useAnswer(
    useCallback(() => request('agents:offer', { agent, connect }), [agent, connect]),
  );
  const footer = offer && (
    <>
      <span className="grow" />
      <button
        type="button"
        className="primary"
        onClick={() => act(() => request('agents:apply', { ticket: offer.ticket }).then(goBack))}
      >
        {t('window.apply')}
      </button>
    </>
  );
  return (
    <PageFrame title={t(connect ? 'window.connect' : 'window.disconnect', { agent: name })} footer={footer}>
      <FailureNotice failure={failure} />
      {offer && <Notes notes={[t('window.connectHint'), ...offer.notes]} />}
      {offer?.files.map(({ path, diff, purpose }) => (
        <details key={path} open={purpose === 'settings' || offer.files.length === 1}>
          <summary>{path}</summary>
          <pre className="command">
            {diff.split('\n').map((line, index) => (
              <span key={index} className={TONES[line.charAt(0)]}>{`${line}\n`}</span>
            ))}
          </pre>
        </details>
      ))}
    </PageFrame>
  );
}
