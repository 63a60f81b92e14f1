import type { ReactNode } from 'react';
import type { Text } from '../../core/messages/message.ts';
import { someOf, type Words } from '../../shared/words.ts';
import type { Page, SkillRow, ToolRow } from '../../shared/views.ts';
import { nameOfNeed, namesOf, type Inventory } from '../state/inventory.ts';
import { go, useWords } from '../state/store.ts';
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
  const t = useWords();
  const lacks =
    skill.status === 'unavailable' || skill.status === 'at-risk' ? skill.lacks.map(nameOfNeed) : [];
  return (
    <Row
      mark={<Mark of={skill.muted ? 'muted' : skill.status} />}
      title={skill.name}
      detail={lacks.length > 0 ? t('window.lacks', { names: someOf(lacks) }) : skill.description}
      aside={skill.muted ? t('window.muted') : t(`window.status.${skill.status}`)}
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
  const t = useWords();
  return (
    <Row
      mark={<Mark of={tool.state} />}
      title={tool.name}
      detail={`${t(`window.kind.${tool.kind}`)} · ${t('window.neededBy', { names: someOf(namesOf(inventory, skills), 2) })}`}
      aside={stateText(t, tool)}
      opens={{ page: 'tool', id: tool.need }}
    />
  );
}

export function stateText(
  t: Words,
  { state, version, wanted }: Pick<ToolRow, 'state' | 'version' | 'wanted'>,
): string {
  if (state === 'wrong-version' && version && wanted)
    return t('window.foundWanted', { found: version, wanted });
  return state === 'ok' && version ? version : t(`window.state.${state}`);
}

/** The check's reason, unless it only says "missing" again. */
export function newsIn({
  kind,
  state,
  reason,
}: Pick<ToolRow, 'kind' | 'state' | 'reason'>): Text | undefined {
  const isNameAlone = typeof reason === 'object' && Object.keys(reason.params).length === 1;
  return state === 'missing' && (kind === 'command' || kind === 'env') && isNameAlone ? undefined : reason;
}
