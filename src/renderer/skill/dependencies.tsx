import type { ReactNode } from 'react';
import type { SkillDetail } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { nameOfNeed } from '../state/inventory.ts';
import { LinkButton } from '../parts/buttons.tsx';
import { FixDetail } from '../parts/fix-button.tsx';
import { stateText } from '../parts/fix-words.ts';
import { dropNeed } from '../state/actions.ts';
import { Mark } from '../parts/mark.tsx';
import { Notes } from '../parts/notices.tsx';
import { Section } from '../parts/page-frame.tsx';
import { newsIn } from '../parts/rows.tsx';
import { act, useWords } from '../state/store.ts';

type Dependency = SkillDetail['dependencies'][number];

export function Dependencies({ skill }: { skill: SkillDetail }): ReactNode {
  const t = useWords();
  const group = (required: boolean): ReactNode[] =>
    skill.dependencies
      .filter((dependency) => dependency.required === required)
      .sort((a, b) => Number(a.state === 'ok') - Number(b.state === 'ok'))
      .map((dependency, index) => (
        <Entry key={`${dependency.need} ${index}`} skill={skill} dependency={dependency} />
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

function Entry({ skill, dependency }: { skill: SkillDetail; dependency: Dependency }): ReactNode {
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
  const id = skill.path;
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
      {/* A variable's advice is a command line, for which the window has a button. */}
      <Notes
        notes={[
          about,
          ...(required ? [newsIn(dependency), kind === 'env' ? undefined : advice] : []),
          ...warnings,
        ]}
      />
      {evidence.map(({ file, line, text }) => (
        <p key={`${file}:${line}`} className="note evidence">
          {file}:{line} {/\w/.test(text) && <code>{text.replaceAll('`', '')}</code>}
        </p>
      ))}
      {required && <FixDetail target={{ skills: [id], need }} name={name} />}
      {required && state !== 'ok' && !dependency.install && <LinkButton url={dependency.homepage} />}
      {((origin !== 'declared' && state !== 'ok') || confirmed) && (
        <div className="spread">
          <span className="note grow">
            {t(
              confirmed
                ? 'window.confirmed'
                : origin === 'observed'
                  ? 'failures.observed'
                  : 'window.inferred',
            )}
          </span>
          {(confirmed || !required) && (
            <Decide id={id} need={need} decision={confirmed ? 'reset' : 'confirm'} />
          )}
          {!confirmed && (
            <button
              type="button"
              className="link"
              aria-label={`${t('window.notNeeded')} ${name}`}
              onClick={() => act(() => dropNeed([{ id, name: skill.name }], need))}
            >
              {t('window.notNeeded')}
            </button>
          )}
        </div>
      )}
    </li>
  );
}

function Decide({
  id,
  need,
  decision,
}: {
  id: string;
  need: string;
  decision: 'confirm' | 'reset';
}): ReactNode {
  const t = useWords();
  const label = t(decision === 'confirm' ? 'window.confirm' : 'window.undo');
  return (
    <button
      type="button"
      className="link"
      aria-label={`${label} ${nameOfNeed(need)}`}
      onClick={() => act(() => request('skill:decide', { ids: [id], need, decision }))}
    >
      {label}
    </button>
  );
}
