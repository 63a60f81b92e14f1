import type { ReactNode } from 'react';
import icon from '../../../resources/icons/icon.svg';
import { someOf } from '../../shared/words.ts';
import { request } from '../state/bridge.ts';
import type { Inventory } from '../state/inventory.ts';
import { FailureNotice, Notes } from '../parts/notices.tsx';
import { act, useWords, useStore } from '../state/store.ts';

export function WelcomePage({
  inventory: { skills, losses, agents: known },
}: {
  inventory: Inventory;
}): ReactNode {
  const t = useWords();
  const failure = useStore((state) => state.failure);
  const onceWorked = new Set(losses.flatMap((loss) => loss.skills));
  const neverWorked = skills.filter(
    ({ status, muted, name }) => status === 'unavailable' && !muted && !onceWorked.has(name),
  );
  const found = [
    ...known.map(({ id, name }) => ({
      name,
      count: skills.filter(({ agents }) => agents.includes(id)).length,
    })),
    { name: t('window.noAgent'), count: skills.filter(({ agents }) => agents.length === 0).length },
  ].filter(({ count }) => count > 0);
  const finish = (mute: string[]): void => act(() => request('welcome:finish', { mute }));

  return (
    <div className="page">
      <FailureNotice failure={failure} />
      <main className="content welcome">
        <img src={icon} alt="" width={72} height={72} />
        <h1>{t('window.welcome')}</h1>
        <p>{t('window.welcomeFound', { count: skills.length })}</p>
        <dl className="group">
          {found.map(({ name, count }) => (
            <div key={name} className="setting">
              <dt className="grow">{name}</dt>
              <dd className="note">{t('common.skills', { count: count })}</dd>
            </div>
          ))}
        </dl>
        {neverWorked.length > 0 && (
          <section>
            <h2>{t('window.neverWorked', { count: neverWorked.length })}</h2>
            <Notes
              notes={[
                someOf(
                  neverWorked.map(({ name }) => name),
                  4,
                ),
                t('window.muteHint'),
              ]}
            />
          </section>
        )}
      </main>
      <footer className="bar end">
        <button
          type="button"
          className={neverWorked.length > 0 ? undefined : 'primary'}
          onClick={() => finish([])}
        >
          {neverWorked.length > 0 ? t('window.keepThem') : t('window.start')}
        </button>
        {neverWorked.length > 0 && (
          <button type="button" className="primary" onClick={() => finish(neverWorked.map(({ id }) => id))}>
            {t('window.muteThem', { count: neverWorked.length })}
          </button>
        )}
      </footer>
    </div>
  );
}
