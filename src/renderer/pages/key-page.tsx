import { useCallback, useEffect, useRef, type FormEvent, type ReactNode } from 'react';
import { allOf, msg } from '../../core/messages/message.ts';
import { LinkButton } from '../parts/buttons.tsx';
import { FailureNotice, FieldError, Notes, Warnings } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { showResult } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { nameOfNeed } from '../state/inventory.ts';
import { goBack, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';
import { useAttempt } from '../state/use-attempt.ts';

export function KeyPage({ need }: { need: string }): ReactNode {
  const t = useWords();
  const name = nameOfNeed(need);
  const { value: offer, failure: noOffer } = useAnswer(
    useCallback(() => request('key:offer', { need }), [need]),
  );
  const { busy, failure, attempt } = useAttempt();
  // Not React's state, which would copy the key into the field's `value` attribute.
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), [offer]);

  const submit = (event: FormEvent): void => {
    event.preventDefault();
    attempt(async () => {
      const { nowReady, change } = await request('key:set', { need, value: field.current?.value ?? '' });
      goBack();
      showResult(
        msg('window.keySaved', { name }),
        nowReady,
        () => request('changes:undo', { ids: change }),
        offer?.targets.map(({ restart }) => restart),
      );
    });
  };
  const footer = offer && offer.targets.length > 0 && (
    <>
      <span className="grow" />
      <button type="submit" form="key" className="primary" disabled={busy}>
        {t('window.saveKey')}
      </button>
    </>
  );
  return (
    <PageFrame title={t('window.addKey')} footer={footer}>
      <FailureNotice failure={noOffer} />
      <Warnings warnings={offer?.warnings ?? []} />
      {offer && offer.targets.length > 0 && (
        <>
          <form id="key" className="stack" onSubmit={submit}>
            <div className="spread">
              <label className="title" htmlFor="key-value">
                {name}
              </label>
              <LinkButton url={offer.url} label={t('window.getKey')} />
            </div>
            <input
              ref={field}
              id="key-value"
              type="password"
              required
              autoComplete="off"
              aria-invalid={failure !== undefined}
            />
            <FieldError failure={failure} />
          </form>
          <Section title={t('window.keyGoesTo')}>
            <div className="group">
              {offer.targets.map(({ file, agents, restart }) => (
                <div key={file}>
                  <div className="spread">
                    <code>
                      <Prose text={file} />
                    </code>
                    <span className="note aside">{t.say(allOf(agents))}</span>
                  </div>
                  <Notes notes={[restart]} />
                </div>
              ))}
            </div>
          </Section>
          <Notes notes={[t('window.keyPrivate')]} />
        </>
      )}
    </PageFrame>
  );
}
