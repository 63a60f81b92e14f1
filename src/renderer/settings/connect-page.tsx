import { CircleCheck } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { AgentId } from '../../core/agents/agent.ts';
import { Diffs } from '../parts/diffs.tsx';
import { Empty, FailureNotice, Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { request } from '../state/bridge.ts';
import { act, goBack, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';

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
  const [isDone, setDone] = useState(false);
  const { value: offer, failure } = useAnswer(
    useCallback(() => request('agents:offer', { agent, connect }), [agent, connect]),
  );
  const apply = (ticket: string): void =>
    act(() => request('agents:apply', { ticket }).then(() => setDone(true)));
  const footer = offer && (
    <>
      <span className="grow" />
      <button type="button" className="primary" onClick={isDone ? goBack : () => apply(offer.ticket)}>
        {t(isDone ? 'window.done' : 'window.apply')}
      </button>
    </>
  );
  return (
    <PageFrame title={t(connect ? 'window.connect' : 'window.disconnect', { agent: name })} footer={footer}>
      <FailureNotice failure={failure} />
      {isDone && (
        <Empty
          icon={CircleCheck}
          tone="good"
          title={t(connect ? 'window.didConnect' : 'window.didDisconnect', { agent: name })}
          hint={connect ? t('window.didConnectHint') : undefined}
        >
          <Notes notes={offer?.notes ?? []} />
        </Empty>
      )}
      {offer && !isDone && (
        <>
          <Notes notes={[t('window.connectHint'), ...offer.notes]} />
          <Diffs files={offer.files} />
        </>
      )}
    </PageFrame>
  );
}
