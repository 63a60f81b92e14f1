import { distinct } from '../../core/messages/speaker.ts';
import { lines, msg, type Text } from '../../core/messages/message.ts';
import { nowWorking } from '../../shared/job-news.ts';
import type { Fix, SkillRow, ToolRow } from '../../shared/views.ts';
import { someOf } from '../../shared/words.ts';
import { request } from './bridge.ts';
import { namesOf } from './inventory.ts';
import { act, clearSelection, go, setPages, showToast, useStore, type Toast } from './store.ts';

/** One click runs what the catalog vouches for, and its row shows how that goes. Anything else is reviewed first. */
export function startFix(fix: Fix): void {
  if (fix.review) go({ page: 'review', fixes: [fix] });
  else act(() => install([fix], false));
}

export async function install(fixes: readonly Fix[], reviewed: boolean): Promise<void> {
  const [first] = await request('install:start', { fixes: fixes.map(({ id }) => id), confirmed: reviewed });
  const isOnJob = useStore.getState().pages.at(-1)?.page === 'job';
  if (first && (reviewed || isOnJob || fixes.some(({ action }) => action === 'sign-in'))) showJob(first);
}

/** Going back from the log leads to where the user began, not to a review or a failed attempt. */
export function showJob(id: string): void {
  const pages = useStore.getState().pages.filter(({ page }) => !['review', 'undo', 'job'].includes(page));
  setPages([...pages, { page: 'job', id }]);
}

export async function mute(skills: readonly SkillRow[], muted: boolean): Promise<void> {
  const changed = skills.filter((skill) => skill.muted !== muted);
  const ids = changed.map(({ id }) => id);
  await request('skill:mute', { ids, muted });
  clearSelection();
  showToast({
    tone: muted ? 'muted' : 'succeeded',
    title: msg(muted ? 'window.didMute' : 'window.didUnmute', { names: someOf(namesOf(changed)) }),
    undo: () => request('skill:mute', { ids, muted: !muted }),
  });
}

export async function locate({ need, name }: ToolRow): Promise<void> {
  const path = await request('pick:path', { kind: 'file' });
  if (!path) return;
  const { command, nowReady } = await request('tool:locate', { need, path });
  showResult(msg('window.located', { tool: name, path }), nowReady, () =>
    request('settings:change', { tool: { name: command } }),
  );
}

export async function addFolder(): Promise<void> {
  const path = await request('pick:path', { kind: 'folder' });
  if (path) await request('settings:change', { folder: { list: 'skillDirs', path, listed: true } });
}

export function showResult(title: Text, nowReady: string[], undo: Toast['undo'], next: Text[] = []): void {
  showToast({
    tone: 'succeeded',
    title,
    body: lines([nowWorking([{ nowReady }]) ?? [], distinct(next)].flat()),
    undo,
  });
}
