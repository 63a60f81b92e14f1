import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { msg, someOf } from '../../core/messages/message.ts';
import type { FailedNeed } from '../../shared/views.ts';
import { useAgo } from '../parts/ago.ts';
import { FixDetail, StepDetail } from '../parts/fix-button.tsx';
import { Mark } from '../parts/mark.tsx';
import { Empty, FailureNotice, Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { newsIn, Row } from '../parts/rows.tsx';
import { install } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { act, go, useStore, useWords } from '../state/store.ts';
import { useAnswer, type Answer } from '../state/use-answer.ts';

const readFailures = (): Promise<FailedNeed[]> => request('failures:read', undefined);

function useFailures(): Answer<FailedNeed[]> {
  return useAnswer(
    readFailures,
    useStore((state) => state.pulse?.checkedAt),
  );
}

/** The way to the page, from Activity. */
export function FailuresLine(): ReactNode {
  const { value: failures = [] } = useFailures();
  const [newest] = failures;
  return (
    <Row
      mark={<Mark of={newest?.state ?? 'ok'} />}
      title={msg('failures.title')}
      details={[newest ? someOf([...new Set(failures.map(({ name }) => name))]) : msg('failures.noneShort')]}
      opens={{ page: 'failures' }}
    />
  );
}

/** What agents' commands were seen to lack, each with its fix. */
export function FailuresPage(): ReactNode {
  const t = useWords();
  const { value: failures, failure, replace } = useFailures();
  const dismiss = (id: string): void =>
    act(async () => {
      await request('failures:dismiss', { id });
      replace(await readFailures());
    });
  return (
    <PageFrame title={t('failures.title')}>
      <FailureNotice failure={failure} />
      {failures?.length === 0 && (
        <Empty icon={CircleCheck} tone="good" title={t('failures.noneShort')} hint={t('failures.hint')} />
      )}
      {failures && failures.length > 0 && (
        <ul className="group">
          {failures.map((each) => (
            <Entry key={each.id} failed={each} dismiss={() => dismiss(each.id)} />
          ))}
        </ul>
      )}
    </PageFrame>
  );
}

function Entry({ failed, dismiss }: { failed: FailedNeed; dismiss(this: void): void }): ReactNode {
  const t = useWords();
  const { name, need, agentName, count, lastAt, folder, state, reason, advice, skills, step } = failed;
  const when = useAgo(lastAt);
  return (
    <li className="stack dependency">
      <div className="status">
        <Mark of={state} tone={skills.length > 0 ? undefined : 'quiet'} />
        <strong className="grow">{name.replace(/^.*[\\/](?=[^\\/]*\.)/, '')}</strong>
        <button
          type="button"
          className="link"
          aria-label={`${t('failures.dismiss')} ${name}`}
          onClick={dismiss}
        >
          {t('failures.dismiss')}
        </button>
      </div>
      <Notes
        notes={[
          t('failures.seen', { agent: agentName, count, when }),
          newsIn({ reason }),
          folder && t('failures.inFolder', { folder }),
          skills.length > 0
            ? t('failures.neededBy', { skills: someOf(skills.map((skill) => skill.name)) })
            : undefined,
          step ? undefined : advice,
        ]}
      />
      {skills.length > 0 && <FixDetail target={{ skills: skills.map(({ id }) => id), need }} name={name} />}
      {step && (
        <div className="stack fix-detail">
          <StepDetail step={step}>
            <button
              type="button"
              className="tinted"
              aria-label={`${t('window.fix')} ${name}`}
              onClick={() =>
                step.review ? go({ page: 'review', steps: [step] }) : act(() => install([step], {}))
              }
            >
              {t('window.fix')}
            </button>
          </StepDetail>
        </div>
      )}
    </li>
  );
}
