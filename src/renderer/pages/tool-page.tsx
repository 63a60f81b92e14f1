import { useState, type ReactNode } from 'react';
import { nameOfNeed, type Inventory } from '../state/inventory.ts';
import { LinkButton } from '../parts/buttons.tsx';
import { FixDetail } from '../parts/fix-button.tsx';
import { stateText } from '../parts/fix-words.ts';
import { targetOf } from '../state/fixes.ts';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { newsIn, SkillLine } from '../parts/rows.tsx';
import { useWords } from '../state/store.ts';

// python3 can have a thousand.
const FIRST_SKILLS = 50;

export function ToolPage({ need, inventory }: { need: string; inventory: Inventory }): ReactNode {
  const t = useWords();
  const [most, setMost] = useState(FIRST_SKILLS);
  const tool = inventory.toolByNeed.get(need);
  if (!tool) return <PageFrame title={nameOfNeed(need)}>{t('window.gone')}</PageFrame>;

  const all = inventory.skills.filter((skill) => skill.needs.includes(need));
  const skills = all.filter(({ example }) => !example);
  return (
    <PageFrame title={tool.name}>
      <div className="stack">
        <p className="status">
          <Mark of={tool.state} />
          <strong>{t.say(stateText(tool))}</strong>
          <span className="note grow">{t(`window.kind.${tool.kind}`)}</span>
          <LinkButton url={tool.homepage} />
        </p>
        <Notes
          notes={[tool.about, newsIn(tool) ?? tool.path, tool.kind === 'env' ? undefined : tool.advice]}
        />
        <FixDetail target={targetOf(all, need)} name={tool.name} />
      </div>
      {skills.length > 0 && (
        <Section title={t('window.neededByCount', { count: skills.length })}>
          {skills.slice(0, most).map((skill) => (
            <SkillLine key={skill.id} skill={skill} inventory={inventory} />
          ))}
          {skills.length > most && (
            <button type="button" onClick={() => setMost(Infinity)}>
              {t('window.showAll')}
            </button>
          )}
        </Section>
      )}
    </PageFrame>
  );
}
