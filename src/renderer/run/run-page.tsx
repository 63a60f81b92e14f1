import { useCallback, useState, type FormEvent, type ReactNode } from 'react';
import type { FieldFault, RunOffer, SkillDetail } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { nameOfNeed } from '../state/inventory.ts';
import { FixDetail } from '../parts/fix-button.tsx';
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
  const [fault, setFault] = useState<FieldFault>();
  const id = skill.path;
  const lacks = inventory?.skillById.get(id)?.lacks.filter((need) => inventory.stepsByNeed.has(need)) ?? [];

  const start = async ({ ticket }: RunOffer, approved: boolean): Promise<void> => {
    setOffer(undefined);
    go({ page: 'job', id: await request('run:start', { ticket, approved }) });
  };
  const prepare = async (): Promise<void> => {
    const args = draft.args.split('\n').filter((line) => line !== '');
    const next = await request('run:offer', { id, values: valuesOf(draft), args });
    if ('field' in next) setFault(next);
    else if (next.preview.needsApproval || next.preview.warnings.length > 0 || next.noSandbox) setOffer(next);
    else await start(next, false);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    act(() => (offer ? start(offer, true) : prepare()));
  };
  const change = (next: Draft): void => {
    saveDraft(id, next);
    setDraft(next);
    setFault(undefined);
  };

  const footer = (
    <>
      <span className="grow" />
      {offer && (
        <button type="button" onClick={() => setOffer(undefined)}>
          {t('window.edit')}
        </button>
      )}
      {/* A new button for the approval, so that a key that is still held down cannot give it. */}
      <button key={offer?.ticket} type="submit" form="run" className="primary">
        {t(
          offer?.noSandbox
            ? 'window.withoutSandbox'
            : offer?.preview.needsApproval
              ? 'window.approveRun'
              : 'window.action.run',
        )}
      </button>
    </>
  );
  return (
    <PageFrame title={t('window.runTitle', { skill: skill.name })} footer={footer}>
      {!offer &&
        lacks.map((need) => <FixDetail key={need} target={{ skills: [id], need }} name={nameOfNeed(need)} />)}
      <form id="run" className="form" noValidate onSubmit={submit}>
        {offer ? (
          <RunReview offer={offer} />
        ) : (
          <RunFields skill={skill} draft={draft} fault={fault} onChange={change} />
        )}
      </form>
    </PageFrame>
  );
}
