import { isDeepStrictEqual } from 'node:util';
import { refreshAgentFiles } from '../../../core/context/inventory/refresh.ts';
import { allRows, attentionLine, needsAttention } from '../../../core/health/report.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import type { Session } from '../../../core/host/session.ts';
import type { Plan } from '../../../core/install/plan.ts';
import { planInstall } from '../../../core/install/planning/plan-install.ts';
import { scan } from '../../../core/scan.ts';
import { renewed } from '../../../core/snapshot.ts';
import { DEFAULT_CONFIG } from '../../../core/store/config.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { Pulse } from '../../../shared/views.ts';
import { FIRST_PULSE, type Emit } from '../protocol.ts';
import { createLossLog } from './loss-log.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { overviewOf, type Checked } from './overview.ts';
import { watchTargets } from './watch-targets.ts';
import { createWatcher } from './watcher.ts';
import { isFirstRun } from './welcome.ts';

export interface Monitor {
  /** The last scan, or the first when none has ended yet. */
  latest(): Promise<Checked>;
  /** The last scan if it holds after this call, and else a new one. `fresh` forgets cached versions and the login shell. */
  refresh(fresh?: boolean): Promise<Checked>;
  /** The same, for callers that leave a failure to the pulse. */
  refreshQuietly(fresh?: boolean): Promise<void>;
  resend(): Promise<void>;
}

const NO_PLAN: Plan = { schema: 1, steps: [], fallbacks: [], unfixable: [] };

/** Keeps the report current: it checks when asked, on a timer, and when a watched folder changes. */
export function createMonitor(session: Session, emit: Emit, isInstalling: () => boolean): Monitor {
  const lossLog = createLossLog(session.places, emit);
  // An install changes what is watched, and is followed by a check in any case.
  const watch = createWatcher(() => isInstalling() || void refreshQuietly());
  let last: Checked | undefined;
  // What the window shows: until the first scan ends, the declared needs alone.
  let shown: Checked | undefined;
  let wantsFresh = false;
  let isSettled = false;
  let pulse = FIRST_PULSE;
  let timer: NodeJS.Timeout | undefined;

  const beat = (change: Partial<Pulse>): void => {
    const before = pulse;
    pulse = { ...pulse, ...change };
    const isRoutine = isDeepStrictEqual({ ...pulse, checkedAt: before.checkedAt }, before);
    emit('pulse', { ...pulse, isRoutine });
  };

  // Made anew for a window that asks again: kept, it would take megabytes all day.
  const sendOverview = oneAtATime(async () => {
    if (shown)
      emit('overview', JSON.stringify(await overviewOf(shown, lossLog.losses(), lossLog.problems())));
  });

  const showDeclared = async (early: Scan): Promise<void> => {
    shown = { ...early, plan: NO_PLAN };
    beat({ language: early.config.language });
    await sendOverview();
  };

  /** `known` with the time of this check if it still holds, and else a new scan. */
  const look = async (known?: Scan): Promise<Scan> => {
    const same = known && (await renewed(known));
    if (same) return same;
    isSettled = false;
    return scan(session, last ? undefined : showDeclared);
  };

  const check = async (): Promise<Checked> => {
    const fresh = wantsFresh;
    wantsFresh = false;
    if (fresh) session.caches.expire();
    let result = await look(fresh || pulse.failure ? undefined : last);
    // Our own upgrade may take a tool away for minutes. Losses are looked for when it ends.
    const settles = !isSettled && !isInstalling();
    if (settles) {
      result = await lossLog.settle(result, async () => (result = await look(result)));
      isSettled = true;
    }
    const kept = last?.reads === result.reads ? last.plan : undefined;
    const wasUsed = last?.results.uses !== result.results.uses;
    shown = last = { ...result, plan: kept ?? (await planFor(result)) };
    if (!kept) watch(watchTargets(last));
    if (!kept || settles || wasUsed) {
      await sendOverview();
      refreshAgentFiles(last);
    }
    const { report, config } = last;
    const { language, notifications, shortcut, updates } = config;
    beat({
      checking: wantsFresh,
      failure: undefined,
      attention: report.attention,
      heading: attentionLine(allRows(report)),
      isSevere: allRows(report).some((row) => needsAttention(row) && row.status !== 'at-risk'),
      checkedAt: report.checkedAt,
      language,
      notifications,
      shortcut,
      updates,
      firstRun: await isFirstRun(session.places),
    });
    return last;
  };

  const checkNext: () => Promise<Checked> = oneAtATime(async () => {
    try {
      return await check();
    } catch (error) {
      if (!last) watch({ folders: [], files: [session.places.configFile] });
      beat({ checking: false, failure: failureOf(error) });
      throw error;
    } finally {
      clearTimeout(timer);
      const seconds = (last?.config ?? DEFAULT_CONFIG).scanInterval;
      timer = setTimeout(() => void refreshQuietly(), Math.min(2 ** 31 - 1, seconds * 1000));
    }
  });

  const refresh = (fresh = false): Promise<Checked> => {
    wantsFresh ||= fresh;
    // Routine checks leave the tray alone: it would blink every minute.
    if (fresh) beat({ checking: true });
    return checkNext();
  };
  const refreshQuietly = async (fresh?: boolean): Promise<void> => {
    await refresh(fresh).catch(() => undefined);
  };

  return {
    latest: async () => last ?? refresh(),
    refresh,
    refreshQuietly,
    async resend() {
      await sendOverview();
      emit('pulse', pulse);
    },
  };
}

// Muted skills too, so that their pages offer a fix.
function planFor(result: Scan): Promise<Plan> {
  const lacking = allRows(result.report).filter(
    ({ status }) => status === 'unavailable' || status === 'at-risk',
  );
  return planInstall(result, { skills: lacking.map(({ path }) => path) });
}
