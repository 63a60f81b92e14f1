import type { ReactNode } from 'react';
import type { Fix } from '../../shared/views.ts';
import { Commands } from '../parts/commands.tsx';
import { Notes } from '../parts/notices.tsx';
import { PageFrame } from '../parts/page-frame.tsx';
import { install } from '../state/start-fixes.ts';
import { act, goBack, useWords } from '../state/store.ts';

export function ConfirmPage({ fixes }: { fixes: Fix[] }): ReactNode {
  const t = useWords();
  const footer = (
    <>
      <span className="grow" />
      <button type="button" onClick={goBack}>
        {t('window.cancel')}
      </button>
      <button type="button" className="primary" onClick={() => act(() => install(fixes, true))}>
        {t('window.runCommands')}
      </button>
    </>
  );
  return (
    <PageFrame title={t('window.confirmTitle')} footer={footer}>
      {fixes.some((fix) => fix.needsConfirmation) && <p className="notice warn">{t('window.confirmHint')}</p>}
      {fixes.map((fix) => (
        <section key={fix.id} className="stack">
          <div className="spread">
            <h2 className="title">{fix.tool}</h2>
            <span className={fix.needsConfirmation ? 'note warn' : 'note'}>
              {t(`window.source.${fix.source}`)}
            </span>
          </div>
          <Commands lines={fix.commands} />
          <Notes notes={fix.notes} />
        </section>
      ))}
    </PageFrame>
  );
}
