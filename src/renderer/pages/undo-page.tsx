import { useCallback, type ReactNode } from 'react';
import { Commands } from '../parts/commands.tsx';
import { FailureNotice, Notes, Warnings } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { showWork } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { act, goBack, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';

export function UndoPage({ id, name }: { id: string; name: string }): ReactNode {
  const t = useWords();
  const { value: offer, failure } = useAnswer(useCallback(() => request('changes:offer', { id }), [id]));
  const undo = async (): Promise<void> => {
    const [job] = await request('changes:undo', { ids: [id] });
    if (job) showWork({ page: 'job', id: job });
    else goBack();
  };
  const footer = offer && (
    <>
      <span className="grow" />
      <button type="button" onClick={goBack}>
        {t('window.cancel')}
      </button>
      <button type="button" className="primary" onClick={() => act(undo)}>
        {t('window.undo')}
      </button>
    </>
  );
  return (
    <PageFrame title={`${t('window.undo')} · ${name}`} footer={footer}>
      <FailureNotice failure={failure} />
      {offer && (
        <>
          <Commands lines={offer.commands} />
          <Warnings warnings={offer.warnings} />
          <Notes notes={offer.notes} />
        </>
      )}
    </PageFrame>
  );
}
