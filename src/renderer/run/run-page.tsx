import { useCallback, useState, type FormEvent, type ReactNode } from 'react';
import { codeOf } from '../../core/messages/errors.ts';
import type { RunOffer, SkillDetail } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { fixesFor } from '../state/inventory.ts';
import { FixAction } from '../parts/fix-action.tsx';
import { FailureNotice } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { act, go, useWords, useStore } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';
import { draftOf, saveDraft, valuesOf, type Draft } from './draft.ts';
import { RunFields } from './run-fields.tsx';
import { RunReview } from './run-review.tsx';

export function RunPage({ id }: { id: string }): ReactNode {
  const t = useWords();
  const { value: skill, failure } = useAnswer(useCallback(() => request('skill:read', { id }), [id]));
  if (skill) return <RunForm skill={skill} />;
  return (
    failure && (
      <PageFrame title={t('window.action.run')}>
        <FailureNotice failure={failure} />
      </PageFrame>
    )
  );
}

function RunForm({ skill }: { skill: SkillDetail }): ReactNode {
  const t = useWords();
  const inventory = useStore((state) => state.inventory);
  const [draft, setDraft] = useState(() => draftOf(skill));
  const [offer, setOffer] = useState<RunOffer>();
  const [lacksSandbox, setLacksSandbox] = useState(false);
  const id = skill.path;
  const lacks = inventory?.skillById.get(id)?.lacks ?? [];
  const fixes = new Set(inventory && lacks.flatMap((need) => fixesFor(inventory, need, id)));

  const start = async ({ ticket, preview }: RunOffer): Promise<void> => {
    setOffer(undefined);
    go({ page: 'job', id: await request('run:start', { ticket, approved: preview.needsApproval }) });
  };
  const prepare = async (sandbox: boolean): Promise<void> => {
    const args = draft.args.split('\n').filter((line) => line !== '');
    const next = await request('run:offer', { id, values: valuesOf(draft), args, sandbox }).catch(
      (error: unknown) => {
        setLacksSandbox(codeOf(error) === 'ERR_SANDBOX_UNAVAILABLE');
        throw error;
      },
    );
    const { needsApproval, warnings } = next.preview;
    if (needsApproval || warnings.length > 0 || !sandbox) setOffer(next);
    else await start(next);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    act(() => (offer ? start(offer) : prepare(true)));
  };
  const change = (next: Draft): void => {
    saveDraft(id, next);
    setDraft(next);
  };

  const footer = (
    <>
      <span className="grow" />
      {offer && (
        <button type="button" onClick={() => setOffer(undefined)}>
          {t('window.edit')}
        </button>
      )}
      {!offer && lacksSandbox && (
        <button type="button" onClick={() => act(() => prepare(false))}>
          {t('window.withoutSandbox')}
        </button>
      )}
      {/* A new button for the approval, so that a key that is still held down cannot give it. */}
      <button key={offer?.ticket} type="submit" form="run" className="primary">
        {offer?.preview.needsApproval ? t('window.approveRun') : t('window.action.run')}
      </button>
    </>
  );
  return (
    <PageFrame title={t('window.runTitle', { skill: skill.name })} footer={footer}>
      {!offer && [...fixes].map((fix) => <FixAction key={fix.id} fix={fix} />)}
      <form id="run" className="form" onSubmit={submit}>
        {offer ? (
          <RunReview preview={offer.preview} />
        ) : (
          <RunFields skill={skill} draft={draft} onChange={change} />
        )}
      </form>
    </PageFrame>
  );
}
