import { distinct } from '../../core/messages/speaker.ts';
import { lines, msg, someOf, type Text } from '../../core/messages/message.ts';
import { nowWorking } from '../../shared/job-news.ts';
import type { FixTarget, Page, SkillRow, StepView, ToolRow } from '../../shared/views.ts';
import { request } from './bridge.ts';
import { fixesFor, isUnattended, questionsFor } from './fixes.ts';
import { nameOfNeed, namesOf } from './inventory.ts';
import { act, clearSelection, go, setPages, showToast, useStore, type Toast } from './store.ts';

/** The pages that lead to a job. Going back from it leads to where the user began, and not to one of these. */
const PASSING: Page['page'][] = ['choose', 'review', 'questions', 'undo', 'job', 'batch'];

/**
 * Does all that these skills need. What the catalog knows runs at once, unless `asList` asks for the checklist.
 * Anything else is reviewed first.
 */
export function startFix(target: FixTarget, { asList = false } = {}): void {
  const { inventory } = useStore.getState();
  if (!inventory) return;
  const { steps, tools } = fixesFor(inventory, target);
  const questions = questionsFor(inventory, target);
  const first = questions.length === 1 ? steps : steps.filter(isUnattended);
  const [unlocated] = tools;
  if (first.some(({ review }) => review) || (asList && first.length > 0))
    go({ page: 'review', steps: first, target });
  else if (first.length > 0) act(() => install(first, { target }));
  else if (questions.length > 0) go({ page: 'questions', target });
  else if (unlocated) act(() => locate(unlocated, target));
}

/** Starts steps and shows their batch. They join `batch`, or the one that is running. */
export async function install(
  steps: readonly StepView[],
  { target, confirmed = false, batch }: { target?: FixTarget; confirmed?: boolean; batch?: string },
): Promise<void> {
  const id = await request('install:start', { steps: steps.map((step) => step.id), confirmed, batch });
  const { targets, pages } = useStore.getState();
  const earlier = targets[id];
  const joined = earlier &&
    target && {
      skills: [...new Set([...earlier.skills, ...target.skills])],
      need: earlier.need === target.need ? target.need : undefined,
      skipped: [...(earlier.skipped ?? []), ...(target.skipped ?? [])],
    };
  useStore.setState({ targets: { ...targets, [id]: joined ?? target ?? earlier } });
  const shown = pages.at(-1);
  if (shown?.page !== 'batch' || shown.id !== id) showWork({ page: 'batch', id });
}

export function showWork(page: Page & { page: 'job' | 'batch' }): void {
  setPages([...useStore.getState().pages.filter((each) => !PASSING.includes(each.page)), page]);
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

/** For a need that was read from these skills' files by mistake. */
export async function dropNeed(
  skills: readonly Pick<SkillRow, 'id' | 'name'>[],
  need: string,
): Promise<void> {
  const ids = skills.map(({ id }) => id);
  await request('skill:decide', { ids, need, decision: 'dismiss' });
  showToast({
    tone: 'succeeded',
    title: msg('window.didDrop', { tool: nameOfNeed(need), names: someOf(skills.map(({ name }) => name)) }),
    undo: () => request('skill:decide', { ids, need, decision: 'reset' }),
  });
}

async function locate({ need, name }: ToolRow, target: FixTarget): Promise<void> {
  const path = await request('pick:path', { kind: 'file' });
  if (!path) return;
  const { command, nowReady } = await request('tool:locate', { need, path });
  // Skillbar now finds it, but an agent does so only once its folder is on the PATH.
  const { inventory } = useStore.getState();
  if (inventory && questionsFor(inventory, target).length > 0) go({ page: 'questions', target });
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
