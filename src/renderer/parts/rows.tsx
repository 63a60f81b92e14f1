import type { ReactNode } from 'react';
import { idOf, msg, type Text } from '../../core/messages/message.ts';
import type { Page, SkillRow, ToolRow } from '../../shared/views.ts';
import { someOf } from '../../shared/words.ts';
import { nameOfNeed, namesOf } from '../state/inventory.ts';
import { go, useWords } from '../state/store.ts';
import { Mark } from './mark.tsx';
import { Prose } from './prose.tsx';

interface RowProps {
  mark: ReactNode;
  title: Text;
  /** Quietly, after the title. */
  tag?: Text;
  /** Each is set off from the next by a dot. */
  details: (Text | false | undefined)[];
  aside?: Text;
  opens: Page;
}

export function Row({ mark, title, tag, details, aside, opens }: RowProps): ReactNode {
  const t = useWords();
  return (
    <button type="button" className="row" onClick={() => go(opens)}>
      {mark}
      <span className="grow">
        <span className="first-line">
          <span className="title">
            <Prose text={title} />
          </span>{' '}
          <span className="note">
            <Prose text={tag} />
          </span>
        </span>
        <span className="note">
          <Prose text={t.say(details.filter(Boolean)).join(' · ')} />
        </span>
      </span>
      {aside && <span className="note aside">{t.say(aside)}</span>}
    </button>
  );
}

export function SkillLine({ skill }: { skill: SkillRow }): ReactNode {
  const { id, name, status, muted, example, description } = skill;
  return (
    <Row
      mark={<Mark of={muted ? 'muted' : status} tone={example && status !== 'ready' ? 'quiet' : undefined} />}
      title={name}
      tag={example ? msg('window.example') : undefined}
      details={[lacksText(skill) ?? description]}
      aside={msg(muted ? 'window.muted' : `window.status.${status}`)}
      opens={{ page: 'skill', id }}
    />
  );
}

export function ToolLine({ tool, skills }: { tool: ToolRow; skills: SkillRow[] }): ReactNode {
  return (
    <Row
      mark={<Mark of={tool.state} />}
      title={tool.name}
      tag={msg(`window.kind.${tool.kind}`)}
      details={[msg('window.neededBy', { names: someOf(namesOf(skills)) })]}
      aside={stateText(tool)}
      opens={{ page: 'tool', id: tool.need }}
    />
  );
}

export function lacksText({ status, lacks }: SkillRow): Text | undefined {
  const isLacking = lacks.length > 0 && (status === 'unavailable' || status === 'at-risk');
  return isLacking ? msg('window.lacks', { names: someOf(lacks.map(nameOfNeed)) }) : undefined;
}

export function stateText({ state, version, wanted }: Pick<ToolRow, 'state' | 'version' | 'wanted'>): Text {
  if (state === 'wrong-version' && version && wanted)
    return msg('window.foundWanted', { found: version, wanted });
  return state === 'ok' && version ? version : msg(`window.state.${state}`);
}

/** The check's reason, unless it only says "missing" again. */
export function newsIn({ reason }: Pick<ToolRow, 'reason'>): Text | undefined {
  const id = idOf(reason);
  return id === 'health.notInstalled' || id === 'health.unsetVariable' ? undefined : reason;
}
