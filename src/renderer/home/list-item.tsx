import { Bell, BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../parts/buttons.tsx';
import { SkillLine, ToolLine } from '../parts/rows.tsx';
import { TodoButton } from '../parts/todo-action.tsx';
import { mute } from '../state/actions.ts';
import type { ListItem } from '../state/listing.ts';
import { act, go, toggleSelected, useStore, useWords } from '../state/store.ts';
import { TodoLine } from './todo-line.tsx';

export function Item({ item }: { item: ListItem }): ReactNode {
  switch (item.kind) {
    case 'heading':
      return <Heading item={item} />;
    case 'tool':
      return <ToolLine tool={item.tool} skills={item.skills} />;
    case 'skill':
      return (
        <Selectable item={item} title={item.skill.name}>
          <SkillLine skill={item.skill} />
          <MuteButton item={item} title={item.skill.name} />
        </Selectable>
      );
    case 'todo':
      return (
        <Selectable item={item} title={item.todo.title}>
          <TodoLine todo={item.todo} />
          {item.todo.group !== 'stuck' && <MuteButton item={item} title={item.todo.title} />}
          <TodoButton todo={item.todo} />
        </Selectable>
      );
  }
}

function Heading({ item: { group, todos, skills } }: { item: ListItem & { kind: 'heading' } }): ReactNode {
  const t = useWords();
  const name = t(`window.group.${group}`);
  const fixes = group === 'signIn' ? [] : todos.flatMap(({ fix }) => fix ?? []);
  return (
    <div className="group-heading">
      <h2 className="heading">
        {name} <span className="count">{todos.length}</span>
      </h2>
      <button
        type="button"
        className="link"
        aria-label={t('window.muteGroup', { group: name })}
        onClick={() => act(() => mute(skills, true))}
      >
        {t('window.mute')}
      </button>
      {fixes.length > 1 && (
        <button type="button" className="link strong" onClick={() => go({ page: 'review', fixes })}>
          {t(group === 'repair' ? 'window.repairAll' : 'window.installAll')}
        </button>
      )}
    </div>
  );
}

function Selectable({
  item,
  title,
  children,
}: {
  item: ListItem;
  title: string;
  children: ReactNode;
}): ReactNode {
  const t = useWords();
  const selected = useStore((state) => state.selected.has(item.key));
  return (
    <div className="line">
      <input
        type="checkbox"
        className="select"
        aria-label={t('window.select', { what: title })}
        checked={selected}
        onChange={() => toggleSelected(item.key)}
      />
      {children}
    </div>
  );
}

function MuteButton({ item: { skills }, title }: { item: ListItem; title: string }): ReactNode {
  const t = useWords();
  const isMuted = skills.every(({ muted }) => muted);
  return (
    <IconButton
      icon={isMuted ? Bell : BellOff}
      label={`${t(isMuted ? 'window.unmute' : 'window.mute')} ${title}`}
      onClick={() => act(() => mute(skills, !isMuted))}
    />
  );
}
