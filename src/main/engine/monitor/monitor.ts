import { isDeepStrictEqual } from 'node:util';
import { createLiveInventories } from '../../../core/context/inventory/live.ts';
import { witness } from '../../../core/files/witness.ts';
import { checkContext } from '../../../core/health/inspection.ts';
import { reportOf } from '../../../core/health/report-view.ts';
import { allRows, needsAttention } from '../../../core/health/report.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import type { Session } from '../../../core/host/session.ts';
import type { Plan } from '../../../core/install/plan.ts';
import { withFixes } from '../../../core/install/planning/add-fixes.ts';
import { planInstall } from '../../../core/install/planning/plan-install.ts';
import { scan } from '../../../core/scan.ts';
import { DEFAULT_CONFIG } from '../../../core/store/config.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { Pulse } from '../../../shared/views.ts';
import { FIRST_PULSE, type Emit } from '../protocol.ts';
import { createLossLog } from './loss-log.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { overviewOf, type Checked } from './overview.ts';
import { haveSameRows, settingOf } from './sameness.ts';
import { watchTargets } from './watch-targets.ts';
import { createWatcher } from './watcher.ts';
import { isFirstRun } from './welcome.ts';

export interface Monitor {
  /** The last scan, or the first when none has ended yet. */
  latest(): Promise<Checked>;
  /** A scan that starts after this call. `fresh` forgets cached versions and the login shell. */
  refresh(fresh?: boolean): Promise<Checked>;
  /** The same, for callers that leave a failure to the pulse. */
  refreshQuietly(fresh?: boolean): Promise<void>;
  /** After an install: looks for losses and plans anew, and scans only if something changed since the install's own scan. */
  review(): Promise<void>;
  resend(): Promise<void>;
}

/** What the next check must do anew. */
type Want = 'scan' | 'fresh' | 'fixes' | 'plan';

// What leaves no trace in a file that a scan read is still noticed in the end.
const LONGEST_REST_MS = 3_600_000;

/** Keeps the report current: it scans when asked, on a timer, and when a watched folder changes. */
export function createMonitor(session: Session, emit: Emit, isInstalling: () => boolean): Monitor {
  const lossLog = createLossLog(session.places, emit);
  const inventories = createLiveInventories();
  const watcher = createWatcher({
    onEvent() {
      wants.add('scan');
      inventories.withdraw();
    },
    // An install changes what is watched, and is followed by a scan in any case.
    onChange: () => isInstalling() || void refreshQuietly(),
  });
  const wants = new Set<Want>();
  let last: Checked | undefined;
  let known = { setting: '', fixedAt: 0 };
  let targets = watchTargets(session, undefined);
  let pulse = FIRST_PULSE;
  let scannedAt = 0;
  let holds = async (): Promise<boolean> => false;
  let timer: NodeJS.Timeout | undefined;

  const beat = (change: Partial<Pulse>): void => {
    const before = pulse;
    pulse = { ...pulse, ...change };
    const isRoutine = isDeepStrictEqual({ ...pulse, checkedAt: before.checkedAt }, before);
    emit('pulse', { ...pulse, isRoutine });
  };

  // Made anew for a window that asks again: kept, it would take megabytes all day.
  const sendOverview = oneAtATime(async () => {
    if (last) emit('overview', JSON.stringify(await overviewOf(last, lossLog.losses(), lossLog.problems())));
  });

  const look = async (): Promise<Scan> => {
    watcher.forgetChanges();
    scannedAt = Date.now();
    const seen = await witness(() => scan(session, { fixes: false }), session.places.cache);
    holds = seen.holds;
    return seen.result;
  };

  const isAtRest = async (): Promise<boolean> => {
    const isSame = Math.abs(Date.now() - scannedAt) < LONGEST_REST_MS && !isInstalling() && (await holds());
    session.caches.save();
    return isSame;
  };

  const check = async (): Promise<Checked> => {
    // Only the timer asks for nothing.
    if (wants.size === 0) {
      const checkedAt = new Date().toISOString();
      if (last && (await isAtRest())) {
        beat({ checkedAt });
        return (last = { ...last, report: { ...last.report, checkedAt } });
      }
      wants.add('scan');
    }
    const wanted = new Set(wants);
    wants.clear();
    if (wanted.has('fresh')) session.caches.expire();
    const first = last && !wanted.has('scan') ? last : await look();
    // Our own upgrade may take a tool away for minutes. Losses are looked for again when it ends.
    const result = isInstalling() ? first : await lossLog.settle(first, look);
    const { report, config } = result;

    // Nearly every scan finds what the last one did, and fixes and a plan cost as much again as scanning.
    const setting = settingOf(result, [lossLog.losses(), lossLog.problems()]);
    const before = setting === known.setting && !wanted.has('plan') ? last : undefined;
    const areFixesRecent =
      !wanted.has('fixes') && Math.abs(Date.now() - known.fixedAt) < config.cacheTtl * 1000;
    if (before && areFixesRecent && haveSameRows(before, result, { fixes: false })) {
      last = { ...before, report: { ...before.report, checkedAt: report.checkedAt } };
    } else {
      const results = await withFixes(result.results, checkContext(result, result.subjects));
      const fixed = { ...result, results, report: reportOf(results) };
      const kept = before && haveSameRows(before, fixed, { fixes: true }) ? before.plan : undefined;
      last = { ...fixed, plan: kept ?? (await planFor(fixed)) };
      known = { setting, fixedAt: Date.now() };
      if (!kept) {
        targets = watchTargets(session, last);
        await sendOverview();
      }
    }
    const { language, notifications, shortcut, updates } = config;
    beat({
      checking: wants.has('fresh'),
      failure: undefined,
      attention: report.attention,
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
      return await inventories.keep(check);
    } catch (error) {
      wants.add('scan');
      beat({ checking: false, failure: failureOf(error) });
      throw error;
    } finally {
      clearTimeout(timer);
      const seconds = (last?.config ?? DEFAULT_CONFIG).scanInterval;
      timer = setTimeout(() => void quietly(checkNext()), Math.min(2 ** 31 - 1, seconds * 1000));
      if (watcher.follow(targets, scannedAt)) void refreshQuietly();
    }
  });

  const ask = (...more: Want[]): Promise<Checked> => {
    for (const want of more) wants.add(want);
    return checkNext();
  };
  const refresh = (fresh = false): Promise<Checked> => {
    inventories.withdraw();
    if (!fresh) return ask('scan', 'fixes');
    // Routine scans leave the tray alone: it would blink every minute.
    beat({ checking: true });
    return ask('scan', 'fresh', 'plan');
  };
  const refreshQuietly = (fresh?: boolean): Promise<void> => quietly(refresh(fresh));

  return {
    latest: async () => last ?? refresh(),
    refresh,
    refreshQuietly,
    review: () => quietly(ask('plan')),
    async resend() {
      await sendOverview();
      emit('pulse', pulse);
    },
  };
}

async function quietly(check: Promise<Checked>): Promise<void> {
  await check.catch(() => undefined);
}

// Muted skills too, so that their pages offer a fix.
function planFor(result: Scan): Promise<Plan> {
  const lacking = result.report.skills.filter(
    ({ status }) => status === 'unavailable' || status === 'at-risk',
  );
  return planInstall(result, { skills: lacking.map(({ path }) => path) });
}
