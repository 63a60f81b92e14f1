import { refreshAgentFiles } from '../../../core/context/inventory/refresh.ts';
import { withFixes } from '../../../core/install/planning/add-fixes.ts';
import type { Plan } from '../../../core/install/plan.ts';
import { planInstall } from '../../../core/install/planning/plan-install.ts';
import { scan, type Scan } from '../../../core/scan.ts';
import type { Session } from '../../../core/host/session.ts';
import { DEFAULT_CONFIG } from '../../../core/store/config.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { Pulse } from '../../../shared/views.ts';
import { createLossLog } from './loss-log.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { overviewOf } from './overview.ts';
import { FIRST_PULSE, type Emit } from '../protocol.ts';
import { haveSameRows, settingOf } from './sameness.ts';
import { watchTargets } from './watch-targets.ts';
import { createWatcher } from './watcher.ts';
import { isFirstRun } from './welcome.ts';

export interface Checked extends Scan {
  plan: Plan;
}

export interface Monitor {
  /** The last scan, or the first when none has ended yet. */
  latest(): Promise<Checked>;
  /** A scan that starts after this call. `fresh` forgets cached versions and the login shell. */
  refresh(fresh?: boolean): Promise<Checked>;
  /** The same, for callers that leave a failure to the pulse. */
  refreshQuietly(fresh?: boolean): Promise<void>;
  resend(): void;
}

/** Keeps the report current: it scans when asked, on a timer, and when a watched folder changes. */
export function createMonitor(session: Session, emit: Emit, isInstalling: () => boolean): Monitor {
  const lossLog = createLossLog(session.places, emit);
  const watcher = createWatcher(() => void refreshQuietly());
  let last: Checked | undefined;
  let known = { setting: '', fixedAt: 0 };
  let overview: string | undefined;
  let targets = watchTargets(session, undefined);
  let pulse = FIRST_PULSE;
  let wantsFresh = false;
  /** By anything but the timer. */
  let wasAsked = false;
  let timer: NodeJS.Timeout | undefined;

  const beat = (change: Partial<Pulse>): void => emit('pulse', (pulse = { ...pulse, ...change }));

  const check = async (): Promise<Checked> => {
    const isFresh = wantsFresh;
    wantsFresh = false;
    if (isFresh) session.caches.expire();
    const isRoutine = !wasAsked;
    wasAsked = false;
    const look = (): Promise<Scan> => scan(session, { fixes: false });
    // Our own upgrade may take a tool away for minutes. Losses are looked for again when it ends.
    const result = isInstalling() ? await look() : await lossLog.scanAndTell(look);
    const { report, config } = result;

    // Nearly every scan finds what the last one did, and fixes and a plan cost as much again as scanning.
    const setting = settingOf(result, [lossLog.losses(), lossLog.problems()]);
    const before = setting === known.setting && !isFresh ? last : undefined;
    const areFixesRecent = Math.abs(Date.now() - known.fixedAt) < config.cacheTtl * 1000;
    if (before && isRoutine && areFixesRecent && haveSameRows(before, result, { fixes: false })) {
      last = { ...before, report: { ...before.report, checkedAt: report.checkedAt } };
    } else {
      const fixed = { ...result, report: await withFixes(report, result.skills, result) };
      const kept = before && haveSameRows(before, fixed, { fixes: true }) ? before.plan : undefined;
      last = { ...fixed, plan: kept ?? (await planFor(fixed)) };
      known = { setting, fixedAt: Date.now() };
      if (!kept) {
        targets = watchTargets(session, last);
        emit('overview', (overview = JSON.stringify(overviewOf(last, lossLog.losses(), lossLog.problems()))));
      }
    }
    beat({
      checking: wantsFresh,
      failure: undefined,
      attention: report.attention,
      checkedAt: report.checkedAt,
      language: config.language,
      notifications: config.notifications,
      updates: config.updates,
      firstRun: await isFirstRun(session.places),
    });
    await refreshAgentFiles(last);
    return last;
  };

  const checkNext: () => Promise<Checked> = oneAtATime(async () => {
    try {
      return await check();
    } catch (error) {
      beat({ checking: false, failure: failureOf(error) });
      throw error;
    } finally {
      clearTimeout(timer);
      timer = setTimeout(
        () => void checkNext().catch(() => undefined),
        Math.min(2 ** 31 - 1, (last?.config ?? DEFAULT_CONFIG).scanInterval * 1000),
      );
      if (watcher.follow(targets)) void refreshQuietly();
    }
  });

  const refresh = (fresh = false): Promise<Checked> => {
    wantsFresh ||= fresh;
    wasAsked = true;
    // Routine scans leave the tray alone: it would blink every minute.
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
    resend() {
      if (overview) emit('overview', overview);
      beat({});
    },
  };
}

// Muted skills too, so that their pages offer a fix.
function planFor(result: Scan): Promise<Plan> {
  const lacking = result.report.skills.filter(
    ({ status }) => status === 'unavailable' || status === 'at-risk',
  );
  return planInstall(result, { skills: lacking.map(({ path }) => path) });
}
