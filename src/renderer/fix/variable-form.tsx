import { useCallback, useEffect, useRef, useState, type FormEvent, type ReactNode } from 'react';
import { allOf, msg } from '../../core/messages/message.ts';
import type { ToolRow } from '../../shared/views.ts';
import { LinkButton } from '../parts/buttons.tsx';
import { FailureNotice, FieldError, Notes, Warnings } from '../parts/notices.tsx';
import { Prose } from '../parts/prose.tsx';
import { showResult } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { act, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';
import { useAttempt } from '../state/use-attempt.ts';

interface VariableFormProps {
  tool: ToolRow;
  skip: ReactNode;
  done(this: void): void;
}

/** Asks for a variable's value: unseen for a key, and in the open for a folder, a file or an address. */
export function VariableForm({
  tool: { need, name, holds = 'key' },
  skip,
  done,
}: VariableFormProps): ReactNode {
  const t = useWords();
  const { value: offer, failure: noOffer } = useAnswer(
    useCallback(() => request('key:offer', { need }), [need]),
  );
  const { busy, failure, attempt } = useAttempt();
  // Not React's state, which would copy the key into the field's `value` attribute.
  const field = useRef<HTMLInputElement>(null);
  const [agentLogin, setAgentLogin] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (offer) (field.current ?? form.current?.querySelector<HTMLElement>('input, button'))?.focus();
  }, [offer, agentLogin]);
  const targets = (offer?.targets ?? []).filter(({ isLogin }) => agentLogin || !isLogin);

  const save = async (): Promise<void> => {
    const { nowReady, change } = await request('key:set', {
      need,
      value: field.current?.value ?? '',
      agentLogin,
    });
    showResult(
      msg('window.keySaved', { name }),
      nowReady,
      () => request('changes:undo', { ids: change }),
      targets.map(({ restart }) => restart),
    );
    done();
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!busy) attempt(save);
  };
  const browse = async (): Promise<void> => {
    const path = await request('pick:path', { kind: holds === 'folder' ? 'folder' : 'file' });
    if (path && field.current) field.current.value = path;
  };
  return (
    <form ref={form} className="stack" noValidate onSubmit={submit}>
      <FailureNotice failure={noOffer} />
      <Warnings warnings={offer?.warnings ?? []} />
      {offer?.agentLogin && (
        <>
          <Warnings warnings={[offer.agentLogin]} />
          <label className="setting">
            <span className="grow">{t('key.agentLogin.allow')}</span>
            <input type="checkbox" checked={agentLogin} onChange={() => setAgentLogin(!agentLogin)} />
          </label>
        </>
      )}
      {targets.length > 0 && (
        <>
          <div className="spread">
            <label className="title" htmlFor="variable">
              {name}
            </label>
            <LinkButton url={offer?.url} label={t('window.getKey')} />
          </div>
          <div className="spread">
            <input
              ref={field}
              id="variable"
              className="grow"
              type={holds === 'key' ? 'password' : 'text'}
              required
              autoComplete="off"
              spellCheck={false}
              aria-invalid={failure !== undefined}
            />
            {(holds === 'folder' || holds === 'file' || holds === 'path') && (
              <button type="button" onClick={() => act(browse)}>
                {t('window.browse')}
              </button>
            )}
          </div>
          <FieldError failure={failure} />
          {targets.map(({ file, agents }) => (
            <p key={file} className="note">
              <Prose text={msg('window.savedIn', { file, agents: allOf(agents), count: agents.length })} />
            </p>
          ))}
          {holds === 'key' && <Notes notes={[t('window.keyPrivate')]} />}
        </>
      )}
      <div className="spread">
        {skip}
        {targets.length > 0 && (
          <button type="submit" className="primary" aria-disabled={busy}>
            {t('window.save')}
          </button>
        )}
      </div>
    </form>
  );
}
