import type { ReactNode } from 'react';
import { isBroken } from '../../core/health/report.ts';
import { hasEnded } from '../../core/install/install-job.ts';
import { commaList, idOf, msg, someOf, type Text } from '../../core/messages/message.ts';
import type { JobView, Page, SkillRow, ToolRow } from '../../shared/views.ts';
import { lossTitle } from '../../shared/words.ts';
import { targetOf } from '../state/fixes.ts';
import { agentName, lossOf, namesOf, type Inventory } from '../state/inventory.ts';
import { go, useWords } from '../state/store.ts';
import { useAgo } from './ago.ts';
import { useFixes } from './fix-button.tsx';
import { faultOf, stateText } from './fix-words.ts';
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

export function SkillLine({ skill, inventory }: { skill: SkillRow; inventory: Inventory }): ReactNode {
  const { id, name, status, muted, example, description, lastUsedAt } = skill;
  const { job, ...fixes } = useFixes(targetOf([skill]));
  const loss = lossOf(inventory, skill);
  const [lost, used] = [useAgo(loss?.at), useAgo(lastUsedAt)];
  const isIdle = !isBroken(skill) && status !== 'ready';
  const news = job ? [progressOf(job)] : loss && [lossTitle(loss), lost];
  return (
    <Row
      mark={
        <Mark
          of={job && !hasEnded(job) ? job.state : muted ? 'muted' : status}
          tone={example && status !== 'ready' ? 'quiet' : undefined}
        />
      }
      title={name}
      tag={
        example
          ? msg('window.example')
          : (skill.project ?? (inventory.sharedNames.has(name) ? ownerOf(inventory, skill) : undefined))
      }
      details={
        news ?? [
          skill.kind && msg(`window.integration.${skill.kind}`),
          lastUsedAt && msg('window.used', { when: used }),
          isBroken(skill) ? (faultOf(inventory, skill, fixes) ?? description) : description,
        ]
      }
      aside={isIdle ? msg(`window.status.${status}`) : undefined}
      opens={{ page: 'skill', id }}
    />
  );
}

/** Tells a skill from another of its name: by its agents, or else by its folder. */
function ownerOf(inventory: Inventory, skill: SkillRow): Text {
  const { skills, agents: present } = inventory;
  const here = (row: SkillRow): string[] =>
    present.filter(({ id }) => row.agents.includes(id)).map(({ name }) => name);
  const isAlike = (other: SkillRow): boolean =>
    other.id !== skill.id &&
    other.kind === skill.kind &&
    other.name === skill.name &&
    here(other).join() === here(skill).join();
  if (skill.cameWith) return msg('window.cameWith', { agent: agentName(inventory, skill.cameWith) });
  if (here(skill).length > 0 && !skills.some(isAlike)) return commaList(here(skill));
  return skill.id.replace(/[\\/][^\\/]+$/, '');
}

export function ToolLine({ tool, skills }: { tool: ToolRow; skills: SkillRow[] }): ReactNode {
  const { job, steps } = useFixes(targetOf(skills, tool.need));
  const unblocked = new Set(steps.flatMap(({ unblocks }) => unblocks));
  const id = skills.every((skill) => unblocked.has(skill.id)) ? 'window.makesWork' : 'window.neededBy';
  return (
    <Row
      mark={<Mark of={job && !hasEnded(job) ? job.state : tool.state} />}
      title={tool.name}
      tag={tool.state === 'missing' ? msg(`window.kind.${tool.kind}`) : stateText(tool)}
      details={[job ? progressOf(job) : msg(id, { names: someOf(namesOf(skills)) })]}
      opens={{ page: 'tool', id: tool.need }}
    />
  );
}

function progressOf({ subject, state, asking }: JobView): Text {
  return msg(state === 'failed' ? 'window.jobFailed' : asking ? 'window.jobAsks' : 'window.jobRuns', {
    subject,
  });
}

/** The check's reason, unless it only says "missing" again. */
export function newsIn({ reason }: Pick<ToolRow, 'reason'>): Text | undefined {
  const id = idOf(reason);
  return id === 'health.notInstalled' || id === 'health.unsetVariable' ? undefined : reason;
}
