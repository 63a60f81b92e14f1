import type { ReactNode } from 'react';
import { hasEnded } from '../../core/install/install-job.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { causeOfJob } from '../../shared/job-news.ts';
import type { JobView } from '../../shared/views.ts';
import { lossTitle } from '../../shared/words.ts';
import { useAgo } from '../parts/ago.ts';
import { Mark } from '../parts/mark.tsx';
import { lacksText, newsIn, Row, stateText } from '../parts/rows.tsx';
import { useJobOf } from '../parts/todo-action.tsx';
import { whatItDoes, whomItHelps } from '../parts/todo-words.ts';
import { useStore } from '../state/store.ts';
import type { Todo } from '../state/todos.ts';

export function TodoLine({ todo }: { todo: Todo }): ReactNode {
  const {
    tool,
    fix,
    loss,
    group,
    key,
    skills: [skill],
  } = todo;
  const isAtRisk = useStore(({ filter }) => filter.tab === 'at-risk');
  const lastJob = useJobOf(fix);
  const job = lastJob && (lastJob.state === 'failed' || !hasEnded(lastJob)) ? lastJob : undefined;
  // Its name is long, and its file must be in view.
  const isSetting = group === 'setting';
  const ago = useAgo(loss?.at);
  const fault =
    tool && (tool.state === 'wrong-version' ? stateText(tool) : tool.state !== 'missing' && newsIn(tool));
  return (
    <Row
      mark={
        <Mark
          of={job?.state === 'failed' ? 'failed' : group}
          tone={loss || job?.state === 'failed' ? 'bad' : isAtRisk ? 'warn' : undefined}
        />
      }
      title={loss && tool ? lossTitle(loss) : todo.title}
      tag={isSetting ? undefined : whatItDoes(todo)}
      details={
        job
          ? progressOf(job)
          : [
              isSetting && whatItDoes(todo),
              loss && ago,
              tool ? whomItHelps(todo) : skill && lacksText(skill),
              !loss && fault,
            ]
      }
      opens={
        job
          ? { page: 'job', id: job.id }
          : tool
            ? { page: 'tool', id: tool.need }
            : { page: 'skill', id: key }
      }
    />
  );
}

function progressOf(job: JobView): (Text | undefined)[] {
  const detail =
    job.state === 'failed' ? causeOfJob(job) : job.asking ? msg('window.typePassword') : undefined;
  return [msg(`window.job.${job.state}`), detail];
}
