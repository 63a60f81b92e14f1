import { Check } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import icon from '../../../resources/icons/icon.svg';
import type { AgentStatus } from '../../core/context/connect/status.ts';
import { attentionLine } from '../../core/health/report.ts';
import { someOf } from '../../core/messages/message.ts';
import { FailureNotice, Notes } from '../parts/notices.tsx';
import { addFolder, startFix } from '../state/actions.ts';
import { request } from '../state/bridge.ts';
import { agentName, namesOf, type Inventory } from '../state/inventory.ts';
import { NO_FILTER } from '../state/filter.ts';
import { questionsFor, targetOf } from '../state/fixes.ts';
import { listing } from '../state/listing.ts';
import { act, go, setFilter, showExamples, useStore, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';

const readAgents = (): Promise<AgentStatus[]> => request('agents:read', undefined);
const finish = (): Promise<void> => request('welcome:finish', undefined);

export function WelcomePage({ inventory }: { inventory: Inventory }): ReactNode {
  const t = useWords();
  const failure = useStore((state) => state.failure);
  const skills = inventory.skills.filter(({ example, kind }) => !example && !kind);
  const { skills: broken, ungrouped, items } = listing(inventory, NO_FILTER);
  const target = targetOf(ungrouped);
  const canFix = questionsFor(inventory, target).length > 0;
  const start = (): Promise<void> => {
    if (canFix) startFix(target, { asList: true });
    if (broken.length === 0) setFilter(() => ({ tab: 'working' }));
    return finish();
  };
  const primary = useRef<HTMLButtonElement>(null);
  useEffect(() => primary.current?.focus(), []);
  const cameWith = items.flatMap(({ kind, skills: own }) => {
    const agent = kind === 'group' && own[0]?.cameWith;
    return agent ? t('window.notSetUp', { count: own.length, agent: agentName(inventory, agent) }) : [];
  });

  return (
    <div className="page">
      <FailureNotice failure={failure} />
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, which the keyboard must reach */}
      <main className="content welcome" tabIndex={0}>
        <img src={icon} alt="" width={56} height={56} />
        <h1>{t('window.welcome')}</h1>
        {skills.length > 0 ? (
          <p>{t('window.welcomeFound', { count: skills.length })}</p>
        ) : (
          <section>
            <h2>{t('window.noSkills')}</h2>
            <Notes notes={[t('window.noSkillsHint')]} />
          </section>
        )}
        {broken.length > 0 && (
          <section>
            <h2>{t.say(attentionLine(broken))}</h2>
            <Notes notes={[someOf(namesOf(ungrouped), 4), ...cameWith]} />
          </section>
        )}
        <Agents inventory={inventory} />
      </main>
      <footer className="bar">
        {canFix && (
          <button type="button" className="link" onClick={() => act(finish)}>
            {t('window.showList')}
          </button>
        )}
        <span className="grow" />
        {skills.length === 0 && (
          <button type="button" onClick={() => act(() => finish().then(showExamples))}>
            {t('window.seeExamples')}
          </button>
        )}
        <button
          ref={primary}
          type="button"
          className="primary"
          onClick={() => act(skills.length > 0 ? start : addFolder)}
        >
          {canFix ? `${t('window.fixAll')}…` : t(skills.length > 0 ? 'window.start' : 'window.addFolder')}
        </button>
      </footer>
    </div>
  );
}

/** Those on this machine, each with its number of skills. */
function Agents({ inventory }: { inventory: Inventory }): ReactNode {
  const t = useWords();
  const { value: connections = [] } = useAnswer(readAgents);
  if (inventory.agents.length === 0) return null;
  return (
    <section>
      <ul className="group">
        {inventory.agents.map(({ id, name }) => {
          const connection = connections.find(({ agent }) => agent === id);
          const count = inventory.skills.filter(
            ({ agents, example, kind }) => !example && !kind && agents.includes(id),
          ).length;
          return (
            <li key={id} className="setting">
              <span>{name}</span>
              <span className="note grow">{t('common.skills', { count })}</span>
              {connection?.connected && (
                <span className="status good">
                  <Check size={14} />
                  {t('window.connected')}
                </span>
              )}
              {connection?.connected === false && (
                <button
                  type="button"
                  className="tinted"
                  aria-label={t('window.connect', { agent: name })}
                  onClick={() => go({ page: 'connect', agent: id, name, connect: true })}
                >
                  {t('window.connectShort')}…
                </button>
              )}
            </li>
          );
        })}
      </ul>
      <Notes notes={[t('window.agentsHint')]} />
    </section>
  );
}
