import { randomUUID } from 'node:crypto';
import { unmuteFixed } from '../../../core/health/mute.ts';
import type { Change } from '../../../core/install/journal/journal.ts';
import { pastJobs, readJobLog } from '../../../core/install/history.ts';
import { hasEnded, type InstallJob, type PastJob } from '../../../core/install/install-job.ts';
import type { Installer } from '../../../core/install/jobs/installer.ts';
import { stepsToRun, type Step } from '../../../core/install/plan.ts';
import { footprintText, withFootprint } from '../../../core/install/planning/footprint.ts';
import { SkillbarError } from '../../../core/messages/errors.ts';
import { msg, someOf } from '../../../core/messages/message.ts';
import type { Places } from '../../../core/store/places.ts';
import { sizeText } from '../../../core/text/size.ts';
import type { ChangeView, JobView, StepView } from '../../../shared/views.ts';
import { failureSteps } from '../handlers/failures.ts';
import type { Monitor } from '../monitor/monitor.ts';
import { stepView, type Checked } from '../monitor/overview.ts';
import type { EngineApi } from '../protocol.ts';
import { outOfDate } from '../ticket.ts';
import type { JobListener, JobSource } from './job-source.ts';

export interface Installs extends JobSource {
  handlers: Pick<EngineApi, Extract<keyof EngineApi, `${'install' | 'changes'}:${string}`>>;
  /** Reads the jobs of earlier starts, and of the CLI. */
  loadHistory(): Promise<void>;
}

// The jobs of earlier batches are in the history.
const MOST_BATCHES = 10;

export function createInstalls(places: Places, monitor: Monitor, listener: JobListener): Installs {
  // Made on first use: most days nothing is installed.
  let installer: Installer | undefined;
  let history: PastJob[] = [];
  let latest: Checked | undefined;
  // The installer forgets jobs that have ended, and a batch must count them all.
  const jobs = new Map<string, InstallJob & { batch?: string }>();
  let adding: string | undefined;

  const onChange = (job: InstallJob): void => {
    jobs.set(job.id, { ...job, batch: jobs.has(job.id) ? jobs.get(job.id)?.batch : adding });
    listener.onChange();
    // Losses were not looked for while it ran, and its outcome may rule a recipe out.
    if (job.state === 'cancelled') void monitor.refreshQuietly(true);
    else if (hasEnded(job)) void monitor.refreshQuietly();
  };
  const rescan = async (): ReturnType<Monitor['refresh']> => {
    const checked = await monitor.refresh(true);
    const unmuted = latest ? await unmuteFixed(latest.report, checked).catch(() => []) : [];
    return (latest = unmuted.length > 0 ? await monitor.refresh() : checked);
  };
  const isLive = (id: string): boolean => installer?.jobs().some((job) => job.id === id) ?? false;

  const queue = async (checked: Checked, steps: Step[], batch?: string): Promise<string[]> => {
    const { createInstaller } = await import('../../../core/install/jobs/installer.ts');
    latest = checked;
    adding = batch;
    installer ??= createInstaller({ rescan, onChange, onOutput: (id, text) => listener.onOutput(id, text) });
    return installer.add(checked, steps).map((job) => job.id);
  };

  /** A new try takes the place of the one that failed, so that a batch counts each tool once. */
  const makeRoom = (batch: string, steps: Step[]): void => {
    const ids = new Set(steps.map(({ id }) => id));
    const kept = [...new Set([...jobs.values()].map((job) => job.batch))].slice(-MOST_BATCHES);
    for (const job of jobs.values()) {
      if (!hasEnded(job)) continue;
      if (!kept.includes(job.batch)) jobs.delete(job.id);
      else if (job.batch === batch && [job.step.id, ...job.step.alternatives].some((id) => ids.has(id)))
        job.batch = undefined;
    }
  };

  const undoSteps = async (ids: string[]): Promise<Step[]> => {
    const { planUndo } = await import('../../../core/install/planning/plan-undo.ts');
    const steps = await planUndo(await monitor.latest(), ids);
    if (steps.length === 0) throw outOfDate();
    return steps;
  };

  return {
    handlers: {
      'install:start': async ({ steps: ids, confirmed, batch: given }) => {
        const checked = await monitor.latest();
        // A step's id is made from what it runs, so one that is still planned is the one that was shown.
        const isPlanned = ids.every((id) => stepsToRun(checked.plan, [id]).length > 0);
        const steps = isPlanned ? stepsToRun(checked.plan, ids) : await failureSteps(checked, ids);
        if (!isPlanned && ids.some((id) => !steps.some((step) => step.id === id))) throw outOfDate();
        if (!confirmed && steps.some((step) => step.needsConfirmation))
          throw new SkillbarError(
            'ERR_CONFIRMATION_REQUIRED',
            msg('window.skillsChoice'),
            msg('window.reviewCommands'),
          );
        const running = [...jobs.values()].find((job) => job.batch && !hasEnded(job));
        const batch = running?.batch ?? given ?? randomUUID();
        makeRoom(batch, steps);
        await queue(checked, steps, batch);
        return batch;
      },
      'install:footprint': async ({ steps: ids, language }) => {
        const checked = await monitor.latest();
        const { footprint } = await withFootprint(checked, stepsToRun(checked.plan, ids));
        return footprintText(footprint, (bytes) => sizeText(bytes, language));
      },
      'changes:read': async () => {
        const { listChanges } = await import('../../../core/install/journal/journal.ts');
        return (await listChanges(places)).flatMap(changeOf).toReversed();
      },
      'changes:offer': async ({ id }) => {
        const { listChanges, neededBy } = await import('../../../core/install/journal/journal.ts');
        const [steps, changes, { report }] = await Promise.all([
          undoSteps([id]),
          listChanges(places),
          monitor.latest(),
        ]);
        const users = changes.flatMap((change) => (change.id === id ? neededBy(report, change) : []));
        return {
          commands: steps.map(({ command }) => command).filter(Boolean),
          notes: steps.flatMap(({ notes }) => notes),
          warnings: users.length > 0 ? [msg('window.breaks', { names: someOf(users) })] : [],
        };
      },
      'changes:undo': async ({ ids }) => queue(await monitor.latest(), await undoSteps(ids)),
    },
    async loadHistory() {
      history = await pastJobs(places).catch(() => []);
    },
    views: () => [
      ...[...jobs.values()].map((job) => ({
        ...viewOf(job),
        batch: job.batch,
        step: job.step.id,
        serves: job.step.needs.length === 0 && job.action !== 'remove',
        terminal: job.runWith,
        asking: job.asking,
        nowReady: job.nowReady,
        retry: plannedStep(job, [job.step.id], latest),
        next: plannedStep(job, job.step.alternatives, latest),
      })),
      ...history.filter(({ id }) => !jobs.has(id)).map(viewOf),
    ],
    replay(id) {
      if (installer && isLive(id)) return installer.replay(id);
      return jobs.has(id) || history.some((job) => job.id === id) ? readJobLog(places, id) : '';
    },
    write: (id, input) => installer?.write(id, input),
    resize: (id, columns, rows) => installer?.resize(id, columns, rows),
    pause: (id) => installer?.pause(id),
    resume: (id) => installer?.resume(id),
    cancel: (id) => installer?.cancel(id),
    cancelAll: () => installer?.cancelAll(),
    idle: async () => installer?.idle(),
  };
}

// The page has a list of its own for the agents that are connected.
function changeOf({ id, name, kind, at, skills, effects }: Change): ChangeView[] {
  const [file] = effects.flatMap((effect) =>
    effect.kind === 'key' || effect.kind === 'setting' || effect.kind === 'service-path' ? effect.path : [],
  );
  return kind === 'connection' ? [] : [{ id, name, kind, at, skills, file }];
}

function viewOf({ id, tool, action, command, state, message, exitCode, queuedAt }: PastJob): JobView {
  return { id, subject: tool, action, command, state, notes: [message], exitCode, queuedAt };
}

/** For a job that failed, the first of these steps that is still planned. */
function plannedStep({ state }: InstallJob, ids: readonly string[], checked?: Checked): StepView | undefined {
  if (state !== 'failed' || !checked) return undefined;
  const steps = [...checked.plan.fallbacks, ...checked.plan.steps];
  const [step] = ids.flatMap((id) => steps.find((other) => other.id === id) ?? []);
  return step && stepView(step, checked);
}
