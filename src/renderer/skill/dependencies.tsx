import type { ReactNode } from 'react';
import type { Decision } from '../../core/infer/decide.ts';
import type { SkillDetail } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { nameOfNeed, type Inventory } from '../state/inventory.ts';
import { LinkButton } from '../parts/buttons.tsx';
import { TodoDetail } from '../parts/todo-action.tsx';
import { todosFor } from '../state/todos.ts';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { Section } from '../parts/page-frame.tsx';
import { newsIn, stateText } from '../parts/rows.tsx';
import { act, useWords } from '../state/store.ts';

type Dependency = SkillDetail['dependencies'][number];

export function Dependencies({ skill, inventory }: { skill: SkillDetail; inventory: Inventory }): ReactNode {
  const t = useWords();
  const group = (required: boolean): ReactNode[] =>
    skill.dependencies
      .filter((dependency) => dependency.required === required)
      .sort((a, b) => Number(a.state === 'ok') - Number(b.state === 'ok'))
      .map((dependency, index) => (
        <Entry
          key={`${dependency.need} ${index}`}
          id={skill.path}
          dependency={dependency}
          inventory={inventory}
        />
      ));
  const [required, optional] = [group(true), group(false)];
  return (
    <>
      {skill.status !== 'invalid' && (
        <Section title={t('window.requires')}>
          {required.length > 0 ? (
            <ul className="group">{required}</ul>
          ) : (
            <Notes notes={[t('window.noNeeds')]} />
          )}
        </Section>
      )}
      {optional.length > 0 && (
        <Section title={t('window.optional')}>
          <ul className="group">{optional}</ul>
        </Section>
      )}
      {skill.dismissed.length > 0 && (
        <Section title={t('window.dismissed')}>
          <ul className="group">
            {skill.dismissed.map((need) => (
              <li key={need} className="setting">
                <span className="grow">{nameOfNeed(need)}</span>
                <Decide id={skill.path} need={need} decision="reset" />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Entry({
  id,
  dependency,
  inventory,
}: {
  id: string;
  dependency: Dependency;
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const {
    need,
    kind,
    name,
    state,
    wanted,
    path,
    advice,
    warnings = [],
    evidence = [],
    origin,
    required,
    confirmed,
  } = dependency;
  const todos = state === 'ok' ? [] : todosFor(inventory, need, id);
  const about = [t(`window.kind.${kind}`), wanted && t('window.wants', { range: wanted }), path]
    .filter(Boolean)
    .join(' · ');
  return (
    <li className="stack dependency">
      <div className="status">
        <Mark of={state} tone={required ? undefined : 'quiet'} />
        <strong className="grow">{name}</strong>
        <span className="note aside">{t.say(stateText(dependency))}</span>
      </div>
      <Notes notes={[about, ...(required ? [newsIn(dependency), advice] : []), ...warnings]} />
      {evidence.map(({ file, line, text }) => (
        <p key={`${file}:${line}`} className="note evidence">
          {file}:{line} <code>{text.replaceAll('`', '')}</code>
        </p>
      ))}
      {todos.map((todo) => (
        <TodoDetail key={todo.key} todo={todo} />
      ))}
      {required && state !== 'ok' && !todos.some(({ fix }) => fix) && (
        <LinkButton url={dependency.homepage} />
      )}
      {(origin === 'inferred' || confirmed) && (
        <div className="spread">
          <span className="note grow">{t(confirmed ? 'window.confirmed' : 'window.inferred')}</span>
          {(confirmed ? (['reset'] as const) : (['confirm', 'dismiss'] as const)).map((decision) => (
            <Decide key={decision} id={id} need={need} decision={decision} />
          ))}
        </div>
      )}
    </li>
  );
}

function Decide(choice: { id: string; need: string; decision: Decision }): ReactNode {
  const t = useWords();
  const label = { confirm: t('window.confirm'), dismiss: t('window.dismiss'), reset: t('window.undo') }[
    choice.decision
  ];
  return (
    <button
      type="button"
      className="link"
      aria-label={`${label} ${nameOfNeed(choice.need)}`}
      onClick={() => act(() => request('skill:decide', choice))}
    >
      {label}
    </button>
  );
}
