import { useEffect, type ReactNode } from 'react';
import type { Page } from '../shared/views.ts';
import { BatchPage } from './fix/batch-page.tsx';
import { ChoosePage } from './fix/choose-page.tsx';
import { QuestionsPage } from './fix/questions.tsx';
import { ReviewPage } from './fix/review-page.tsx';
import { Home } from './home/home.tsx';
import type { Inventory } from './state/inventory.ts';
import { ActivityPage } from './pages/activity-page.tsx';
import { ChangesPage } from './pages/changes-page.tsx';
import { FailuresPage } from './pages/failures-page.tsx';
import { JobPage } from './pages/job-page.tsx';
import { ToolPage } from './pages/tool-page.tsx';
import { UndoPage } from './pages/undo-page.tsx';
import { WelcomePage } from './pages/welcome-page.tsx';
import { RunPage } from './run/run-page.tsx';
import { ConnectPage } from './settings/connect-page.tsx';
import { SettingsPage } from './settings/settings-page.tsx';
import { SkillPage } from './skill/skill-page.tsx';
import { TestPage } from './skill/test-page.tsx';
import { useShortcuts } from './shortcuts.ts';
import { useStore } from './state/store.ts';

export function App(): ReactNode {
  const frame = useStore((state) => state.frame);
  const pages = useStore((state) => state.pages);
  const inventory = useStore((state) => state.inventory);
  const firstRun = useStore((state) => state.pulse?.firstRun && !state.pulse.failure);
  const language = frame?.language;
  useShortcuts();
  // It picks between the Chinese and the Japanese form of a character, and the screen reader's voice.
  useEffect(() => void (document.documentElement.lang = language ?? 'en'), [language]);
  if (!frame) return null;

  const page = pages.at(-1);
  const welcome = firstRun && inventory ? <WelcomePage inventory={inventory} /> : undefined;
  return (
    <div className={frame.windowed ? 'app' : 'app popover'}>
      {/* Home stays in place under other pages, and so keeps its scroll position and its focus. */}
      {welcome ? !page && welcome : <Home covered={page !== undefined} />}
      {page && (
        <div className="layer" key={`${pages.length} ${'id' in page ? page.id : page.page}`}>
          {pageOf(page, inventory)}
        </div>
      )}
    </div>
  );
}

function pageOf(page: Page, inventory: Inventory | undefined): ReactNode {
  switch (page.page) {
    case 'home':
      return null;
    case 'settings':
      return <SettingsPage />;
    case 'activity':
      return <ActivityPage />;
    case 'failures':
      return <FailuresPage />;
    case 'skill':
      return inventory && <SkillPage id={page.id} inventory={inventory} />;
    case 'tool':
      return inventory && <ToolPage need={page.id} inventory={inventory} />;
    case 'run':
      return <RunPage id={page.id} />;
    case 'job':
      return <JobPage id={page.id} />;
    case 'review':
      return inventory && <ReviewPage page={page} inventory={inventory} />;
    case 'batch':
      return <BatchPage id={page.id} />;
    case 'questions':
      return <QuestionsPage target={page.target} />;
    case 'choose':
      return inventory && <ChoosePage agent={page.agent} ids={page.ids} inventory={inventory} />;
    case 'undo':
      return <UndoPage id={page.id} name={page.name} />;
    case 'test':
      return <TestPage id={page.id} name={page.name} />;
    case 'changes':
      return inventory && <ChangesPage inventory={inventory} />;
    case 'connect':
      return <ConnectPage {...page} />;
  }
}
