import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentStatus } from '../../core/context/connect/status.ts';
import { msg, someOf, type Text } from '../../core/messages/message.ts';
import type { ChangeView, Settings } from '../../shared/views.ts';
import { useAgo } from '../parts/ago.ts';
import { Empty, FailureNotice } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { mute } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { namesOf, type Inventory } from '../state/inventory.ts';
import { act, go, useStore, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';

const readAll = (): Promise<[ChangeView[], AgentStatus[], Settings]> =>
  Promise.all([
    request('changes:read', undefined),
    request('agents:read', undefined),
    request('settings:read', undefined),
  ]);

/** All that Skillbar did to this machine, each with its way back. */
export function ChangesPage({ inventory }: { inventory: Inventory }): ReactNode {
  const t = useWords();
  const { value, failure } = useAnswer(
    readAll,
    useStore((state) => state.pulse?.checkedAt),
  );
  const [changes = [], agents = [], settings] = value ?? [];
  const muted = inventory.skills.filter((skill) => skill.muted);
  const own = [
    ...agents
      .filter(({ connected }) => connected)
      .map(({ agent, name }) => (
        <Entry
          key={agent}
          title={name}
          detail={msg('window.connected')}
          undo={async () => go({ page: 'connect', agent, name, connect: false })}
        />
      )),
    ...Object.entries(settings?.toolPaths ?? {}).map(([name, path]) => (
      <Entry
        key={`path ${name}`}
        title={name}
        detail={msg('window.located', { tool: name, path })}
        undo={() => request('settings:change', { tool: { name } })}
      />
    )),
    muted.length > 0 && (
      <Entry
        key="muted"
        title={t('window.muted')}
        detail={someOf(namesOf(muted))}
        undo={() => mute(muted, false)}
      />
    ),
  ].filter(Boolean);

  return (
    <PageFrame title={t('window.changes')}>
      <FailureNotice failure={failure} />
      {value && changes.length + own.length === 0 && (
        <Empty icon={Undo2} title={t('window.noChanges')} hint={t('window.noChangesHint')} />
      )}
      {changes.length > 0 && (
        <Section title={t('window.onThisMachine')}>
          <ul className="group">
            {changes.map((change) => (
              <Change key={change.id} change={change} />
            ))}
          </ul>
        </Section>
      )}
      {own.length > 0 && (
        <Section title={t('window.settings')}>
          <ul className="group">{own}</ul>
        </Section>
      )}
    </PageFrame>
  );
}

function Change({ change: { id, name, kind, at, skills, file } }: { change: ChangeView }): ReactNode {
  const t = useWords();
  const ago = useAgo(at);
  const whom = skills.length > 0 && t('window.forSkills', { names: someOf(skills, 2) });
  const detail = [t(`window.change.${kind}`), file, at && ago, whom].filter(Boolean).join(' · ');
  return <Entry title={name} detail={detail} undo={async () => go({ page: 'undo', id, name })} />;
}

function Entry({
  title,
  detail,
  undo,
}: {
  title: string;
  detail: Text;
  undo(this: void): Promise<unknown>;
}): ReactNode {
  const t = useWords();
  return (
    <li className="setting">
      <span className="grow">
        <Prose className="title" text={title} />
        <Prose className="note" text={detail} />
      </span>
      <button type="button" aria-label={`${t('window.undo')} ${title}`} onClick={() => act(undo)}>
        {t('window.undo')}
      </button>
    </li>
  );
}
