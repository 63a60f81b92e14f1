import type { ReactNode } from 'react';
import { english } from '../../core/messages/speaker.ts';
import type { Messages } from '../../shared/i18n/en.ts';
import { someOf } from '../../shared/i18n/phrases.ts';
import type { Page, SkillRow, ToolRow } from '../../shared/views.ts';
import { nameOfNeed, namesOf, type Inventory } from '../inventory.ts';
import { go, useMessages } from '../store.ts';
import { Mark } from './mark.tsx';

interface RowProps {
  mark: ReactNode;
  title: string;
  detail: string;
  aside: string;
  opens: Page;
}

export function Row({ mark, title, detail, aside, opens }: RowProps): ReactNode {
  return (
    <button type="button" className="row" onClick={() => go(opens)}>
      {mark}
      <span className="grow">
        <span className="title">{title}</span>
        <span className="note">{detail}</span>
      </span>
      <span className="note aside">{aside}</span>
    </button>
  );
}

export function SkillLine({ skill }: { skill: SkillRow }): ReactNode {
  const t = useMessages();
  const lacks =
    skill.status === 'unavailable' || skill.status === 'at-risk' ? skill.lacks.map(nameOfNeed) : [];
  return (
    <Row
      mark={<Mark of={skill.muted ? 'muted' : skill.status} />}
      title={skill.name}
      detail={lacks.length > 0 ? t.lacks(someOf(t, lacks)) : skill.description}
      aside={skill.muted ? t.muted : t.status[skill.status]}
      opens={{ page: 'skill', id: skill.id }}
    />
  );
}

export function ToolLine({
  tool,
  skills,
  inventory,
}: {
  tool: ToolRow;
  skills: string[];
  inventory: Inventory;
}): ReactNode {
  const t = useMessages();
  return (
    <Row
      mark={<Mark of={tool.state} />}
      title={tool.name}
      detail={`${t.kind[tool.kind]} · ${t.neededBy(someOf(t, namesOf(inventory, skills), 2))}`}
      aside={stateText(t, tool)}
      opens={{ page: 'tool', id: tool.need }}
    />
  );
}

export function stateText(
  t: Messages,
  { state, version, wanted }: Pick<ToolRow, 'state' | 'version' | 'wanted'>,
): string {
  if (state === 'wrong-version' && version && wanted) return t.foundWanted(version, wanted);
  return state === 'ok' && version ? version : t.state[state];
}

/** The check's reason, unless it only says "missing" again. */
export function newsIn({ name, reason }: Pick<ToolRow, 'name' | 'reason'>): string | undefined {
  const said = english(reason);
  return said === `${name} is not installed` || said === `${name} is not set` ? undefined : said;
}
