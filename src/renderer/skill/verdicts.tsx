import type { ReactNode } from 'react';
import { groupBy } from '../../core/text/group-by.ts';
import { commaList, type Text } from '../../core/messages/message.ts';
import type { SkillDetail } from '../../shared/views.ts';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { Section } from '../parts/page-frame.tsx';
import type { Inventory } from '../state/inventory.ts';
import { useWords } from '../state/store.ts';

/** What each agent on this machine makes of the skill. Agents that agree share a line. */
export function Verdicts({ skill, inventory }: { skill: SkillDetail; inventory: Inventory }): ReactNode {
  const t = useWords();
  const verdicts = inventory.agents.flatMap(({ id, name }) => {
    const verdict = skill.verdicts[id];
    return verdict ? { name, verdict: { ...verdict, reason: withoutAgent(verdict.reason) } } : [];
  });
  if (verdicts.length === 0) return null;
  return (
    <Section title={t('window.agents')}>
      <ul className="group">
        {[...groupBy(verdicts, ({ verdict }) => JSON.stringify(verdict))].map(([key, alike]) => {
          const { status, reason, warnings = [] } = alike[0].verdict;
          return (
            <li key={key} className="stack dependency">
              <div className="status">
                <Mark of={status} />
                <strong className="grow">{t.say(commaList(alike.map(({ name }) => name)))}</strong>
                <span className="note aside">{t(`window.status.${status}`)}</span>
              </div>
              <Notes notes={[reason, ...warnings]} />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

/** The line is headed by the agent's name already. */
function withoutAgent(reason: Text | undefined): Text | undefined {
  return typeof reason === 'object' && reason.id === 'health.forAgent'
    ? (reason.params.cause as Text)
    : reason;
}
