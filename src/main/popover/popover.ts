import { homedir } from 'node:os';
import { app, screen, type BrowserWindow, type WebFrameMain } from 'electron';
import type { Language } from '../../core/messages/languages.ts';
import type { WindowEvents } from '../../shared/ipc.ts';
import type { Frame, Page } from '../../shared/views.ts';
import type { Engine } from '../engine/client.ts';
import { PAGE_URL } from './page.ts';
import { placeBeside, type Box } from './placement.ts';
import { loadPage, openWindow, SIZE } from './window.ts';

export interface Popover {
  show(page?: Page): void;
  /** For a click on the tray icon. */
  toggle(): void;
  /** Hides a popover. An ordinary window stays, since nothing could bring it back. */
  dismiss(): void;
  /** Says where the tray icon is, when that can be known. */
  anchorTo(locate: () => Box | undefined): void;
  /** Keeps it open while a dialog has the focus. */
  keepOpen<Value>(work: (window: BrowserWindow) => Promise<Value>): Promise<Value>;
  frame(): Frame;
  changeFrame(change: Pick<Frame, 'cannotNotify' | 'shortcutFailure'>): void;
  /** The user is looking at it. */
  isInView(): boolean;
  isPage(sender: WebFrameMain | null): boolean;
}

// A click on the tray icon first takes the focus, which hides the popover; the click must not then reopen it.
const SAME_CLICK_MS = 250;
// Slow enough that a page which always crashes costs little.
const RELOAD_MS = 500;
const USUAL_PANEL = 32;

export function createPopover({
  engine,
  language,
  windowed,
  canUpdate,
}: {
  engine: Engine;
  language: () => Language;
  windowed: boolean;
  canUpdate: boolean;
}): Popover {
  const window = openWindow(windowed);
  let locate = (): Box | undefined => undefined;
  let blurredAt = 0;
  let keptOpen = false;
  let crashed = false;
  let refusals: Partial<Frame> = {};

  const frame = (): Frame => ({
    language: language(),
    windowed,
    visible: window.isVisible(),
    version: __VERSION__,
    home: homedir(),
    canUpdate,
    ...refusals,
  });
  const send = <Name extends keyof WindowEvents>(event: Name, payload: WindowEvents[Name]): void => {
    if (!window.isDestroyed() && !crashed) window.webContents.send(event, payload);
  };
  const sendFrame = (): void => {
    if (!window.isDestroyed()) send('frame', frame());
  };
  const sendPulse = (): void => {
    send('pulse', engine.pulse());
    sendFrame();
  };
  for (const event of ['overview', 'jobs', 'output'] as const)
    engine.on(event, (payload) => send(event, payload));
  // A hidden page would draw itself again each minute, for a time that nobody sees.
  engine.on('pulse', ({ isRoutine }) => (!isRoutine || window.isVisible()) && sendPulse());

  const dismiss = (): void => {
    if (!windowed) window.hide();
  };
  window.on('show', sendPulse).on('hide', sendFrame);
  window.on('focus', () => engine.rescan(false));
  window.on('blur', () => {
    if (keptOpen || !window.isVisible()) return;
    blurredAt = Date.now();
    dismiss();
  });
  window.on('close', (event) => {
    event.preventDefault();
    if (windowed) app.quit();
    else window.hide();
  });
  window.webContents.on('render-process-gone', () => {
    crashed = true;
    engine.ask('job:follow', {}).catch(() => undefined);
    setTimeout(() => {
      crashed = false;
      if (!window.isDestroyed()) loadPage(window);
    }, RELOAD_MS);
  });

  const show = (page?: Page): void => {
    if (page && window.webContents.isLoading())
      window.webContents.once('did-finish-load', () => send('navigate', page));
    else if (page) send('navigate', page);
    if (!windowed && !window.isVisible()) {
      const anchor = locate() ?? usualTrayCorner();
      window.setBounds(placeBeside(anchor, screen.getDisplayNearestPoint(anchor).workArea, SIZE));
    }
    window.show();
    window.focus();
  };

  return {
    show,
    dismiss,
    frame,
    changeFrame(change) {
      refusals = { ...refusals, ...change };
      sendFrame();
    },
    isInView: () => (windowed ? window.isFocused() : window.isVisible()),
    toggle() {
      if (window.isVisible() && !windowed) window.hide();
      else if (windowed || Date.now() - blurredAt > SAME_CLICK_MS) show();
    },
    anchorTo: (next) => (locate = next),
    async keepOpen(work) {
      keptOpen = true;
      try {
        return await work(window);
      } finally {
        keptOpen = false;
      }
    },
    isPage: (sender) => sender === window.webContents.mainFrame && sender.url === PAGE_URL,
  };
}

/** The right-hand end of the edge that a panel takes up. */
function usualTrayCorner(): Box {
  const { bounds, workArea } = screen.getPrimaryDisplay();
  const isAtBottom = workArea.y === bounds.y && workArea.height < bounds.height;
  // A panel may reserve no room, and must still not be covered.
  const y = isAtBottom ? workArea.y + workArea.height : Math.max(workArea.y, bounds.y + USUAL_PANEL);
  return { x: workArea.x + workArea.width - 1, y, width: 0, height: 0 };
}
