import { Bell, BellOff, FolderOpen, Play } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { mute } from '../state/actions.ts';
import { Prose } from '../parts/prose.tsx';
import type { SkillDetail, SkillRow } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import type { Inventory } from '../state/inventory.ts';
import { IconButton, LinkButton } from '../parts/buttons.tsx';
import { Commands } from '../parts/commands.tsx';
import { FixButton } from '../parts/fix-button.tsx';
import { Mark } from '../parts/mark.tsx';
import { FailureNotice, Notes } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { act, go, useWords, useStore } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';
import { Dependencies } from './dependencies.tsx';
import { Verdicts } from './verdicts.tsx';

const LONGEST_UNFOLDED = 240;

export function SkillPage({ id, inventory }: { id: string; inventory: Inventory }): ReactNode {
  const t = useWords();
  const checkedAt = useStore((state) => state.pulse?.checkedAt);
  const { value: skill, failure } = useAnswer(
    useCallback(() => request('skill:read', { id }), [id]),
    checkedAt,
  );
  const row = inventory.skillById.get(id);
  if (!row) return <PageFrame title={t('window.skillsHeading')}>{t('window.gone')}</PageFrame>;

  return (
    <PageFrame title={row.name} footer={skill && <Actions row={row} skill={skill} />}>
      <FailureNotice failure={failure} />
      {skill && (
        <>
          <div className="stack">
            <p className="status">
              <Mark of={skill.status} />
              <strong>{t(`window.status.${skill.status}`)}</strong>
              <span className="note grow">
                {[
                  skill.kind && t(`window.integration.${skill.kind}`),
                  row.example && t('window.example'),
                  skill.version,
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
              <LinkButton url={skill.homepage} />
            </p>
            <Description text={skill.description} />
            <Notes notes={[skill.reason, skill.file]} />
          </div>
          {skill.approval && <Approval id={id} approval={skill.approval} />}
          <Dependencies skill={skill} />
          <Verdicts skill={skill} inventory={inventory} />
          {skill.problems.length > 0 && (
            <Section title={t('window.problems')}>
              <Notes
                notes={skill.problems.map(({ line, message }) =>
                  line
                    ? t('common.labelled', { subject: t('window.line', { line }), detail: message })
                    : message,
                )}
              />
            </Section>
          )}
        </>
      )}
    </PageFrame>
  );
}

/** One that is written for a model can fill the window, and hide what the skill lacks. */
function Description({ text }: { text: string }): ReactNode {
  const t = useWords();
  const [isFolded, setFolded] = useState(text.length > LONGEST_UNFOLDED);
  return (
    <>
      <p className={isFolded ? 'folded' : undefined}>
        <Prose text={text} />
      </p>
      {isFolded && (
        <button type="button" className="link" onClick={() => setFolded(false)}>
          {t('window.readMore')}
        </button>
      )}
    </>
  );
}

function Approval({
  id,
  approval,
}: {
  id: string;
  approval: NonNullable<SkillDetail['approval']>;
}): ReactNode {
  const t = useWords();
  return (
    <div className="notice warn">
      <p>{t('window.approvalHint')}</p>
      <Commands lines={approval.commands} />
      <button
        type="button"
        onClick={() => act(() => request('skill:trust', { id, fingerprint: approval.fingerprint }))}
      >
        {t('window.trust')}
      </button>
    </div>
  );
}

function Actions({ row, skill }: { row: SkillRow; skill: SkillDetail }): ReactNode {
  const { id, muted } = row;
  const t = useWords();
  return (
    <>
      <button type="button" onClick={() => act(() => mute([row], !muted))}>
        {muted ? <Bell size={14} /> : <BellOff size={14} />}
        {muted ? t('window.unmute') : t('window.mute')}
      </button>
      <IconButton
        icon={FolderOpen}
        label={t('window.openFolder')}
        onClick={() => act(() => request('open:skill', { id }))}
      />
      <span className="grow" />
      <FixButton target={{ skills: [id] }} name={row.name} primary />
      {skill.testable && (
        <button type="button" onClick={() => go({ page: 'test', id, name: row.name })}>
          <Play size={14} />
          {t('integrations.test')}…
        </button>
      )}
      {skill.runnable && (
        <button
          type="button"
          className={row.lacks.length > 0 ? undefined : 'primary'}
          onClick={() => go({ page: 'run', id })}
        >
          <Play size={14} />
          {t('window.action.run')}…
        </button>
      )}
    </>
  );
}
