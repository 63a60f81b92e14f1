import type { Fix } from '../../shared/views.ts';
import { request } from './bridge.ts';
import { act, go, useStore } from './store.ts';

// About four lines of a row.
const MOST_SHOWN = 180;

/** One click runs what the catalog vouches for and a row can show whole. Anything else is reviewed first. */
export function isOneClick({ needsConfirmation, commands }: Fix): boolean {
  return !needsConfirmation && (commands.length === 1 || commands.join('').length <= MOST_SHOWN);
}

export function startFix(fix: Fix): void {
  if (isOneClick(fix)) act(() => install([fix], false));
  else go({ page: 'confirm', fixes: [fix] });
}

export async function install(fixes: readonly Fix[], confirmed: boolean): Promise<void> {
  const [first] = await request('install:start', { fixes: fixes.map(({ id }) => id), confirmed });
  // Going back from the log leads to where the user began, not to a review or a failed attempt.
  useStore.setState(({ pages }) => ({
    pages: pages.filter(({ page }) => page !== 'confirm' && page !== 'job'),
  }));
  if (fixes.length > 1) go({ page: 'activity' });
  if (first) go({ page: 'job', id: first });
}
