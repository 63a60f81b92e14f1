import { useState, type ReactNode } from 'react';
import type { AgentId } from '../../core/agents/agent.ts';
import type { SkillRow } from '../../shared/views.ts';
import { faultOf } from '../parts/fix-words.ts';
import { Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { Prose } from '../parts/prose.tsx';
import { SelectAll } from '../parts/select-all.tsx';
import { mute, startFix } from '../state/actions.ts';
import { fixesFor, questionsFor, targetOf } from '../state/fixes.ts';
import { agentName, rowsOf, type Inventory } from '../state/inventory.ts';
import { act, goBack, useWords } from '../state/store.ts';

/** The skills that came with an agent and are not set up: the user ticks those to fix, and the rest are muted. */
export function ChoosePage({
  agent,
  ids,
  inventory,
}: {
  agent: AgentId;
  ids: string[];
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const [ticked, setTicked] = useState<string[]>([]);
  const skills = rowsOf(inventory, ids);
  const others = skills.filter(({ id }) => !ticked.includes(id));
  const apply = async (): Promise<void> => {
    goBack();
    if (others.length > 0) await mute(others, true);
    const target = { skills: ticked };
    if (questionsFor(inventory, target).length > 0) startFix(target, { asList: true });
  };
  const toggle = ({ id }: SkillRow): void =>
    setTicked(ticked.includes(id) ? ticked.filter((each) => each !== id) : [...ticked, id]);

  const footer = (
    <>
      <span className="grow" />
      <button type="button" onClick={goBack}>
        {t('window.cancel')}
      </button>
      <button type="button" className="primary" onClick={() => act(apply)}>
        {ticked.length === 0
          ? t('window.muteAll')
          : t('window.keepAndMute', { kept: ticked.length, muted: others.length })}
      </button>
    </>
  );
  return (
    <PageFrame title={t('window.cameWith', { agent: agentName(inventory, agent) })} footer={footer}>
      <Notes notes={[t('window.chooseHint')]} />
      <SelectAll all={ids} ticked={ticked} onChange={setTicked} />
      <ul className="group checklist">
        {skills.map((skill) => (
          <li key={skill.id}>
            <input
              type="checkbox"
              id={`skill ${skill.id}`}
              aria-label={skill.name}
              checked={ticked.includes(skill.id)}
              onChange={() => toggle(skill)}
            />
            <label className="grow clipped" htmlFor={`skill ${skill.id}`}>
              <span className="first-line">
                <span className="title">{skill.name}</span>
                <Prose
                  className="note"
                  text={faultOf(inventory, skill, fixesFor(inventory, targetOf([skill])))}
                />
              </span>
              <Prose className="note" text={skill.description} />
            </label>
          </li>
        ))}
      </ul>
    </PageFrame>
  );
}
