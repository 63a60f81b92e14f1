import { msg } from '../../../core/messages/message.ts';
import { SkillbarError } from '../../../core/messages/errors.ts';
import { pastJobs, readJobLog } from '../../../core/install/history.ts';
import { hasEnded, type InstallJob, type PastJob } from '../../../core/install/install-job.ts';
import type { Installer } from '../../../core/install/jobs/installer.ts';
import { stepsToRun, type Plan } from '../../../core/install/plan.ts';
import type { Places } from '../../../core/store/places.ts';
import type { JobView } from '../../../shared/views.ts';
import type { Monitor } from '../monitor/monitor.ts';
import { fixOf } from '../monitor/overview.ts';
import type { EngineApi } from '../protocol.ts';
import { outOfDate } from '../ticket.ts';
import type { JobListener, JobSource } from './job-source.ts';

export interface Installs extends JobSource {
  start: EngineApi['install:start'];
  /** Reads the jobs of earlier starts, and of the CLI. */
  loadHistory(): Promise<void>;
}

export function createInstalls(places: Places, monitor: Monitor, listener: JobListener): Installs {
  // Made on first use: most days nothing is installed.
  let installer: Installer | undefined;
  let history: PastJob[] = [];
  let plan: Plan | undefined;

  const onChange = (job: InstallJob): void => {
    listener.onChange();
    // Losses were not looked for while it ran, and its outcome may rule a recipe out.
    if (hasEnded(job)) void monitor.refreshQuietly(true);
  };
  const rescan = async (): ReturnType<Monitor['refresh']> => {
    const checked = await monitor.refresh(true);
    plan = checked.plan;
    return checked;
  };
  const isLive = (id: string): boolean => installer?.jobs().some((job) => job.id === id) ?? false;

  return {
    async start({ fixes, confirmed }) {
      const { createInstaller } = await import('../../../core/install/jobs/installer.ts');
      const checked = await monitor.latest();
      // A step's id is made from what it runs, so one that is still planned is the one that was shown.
      if (fixes.some((id) => stepsToRun(checked.plan, [id]).length === 0)) throw outOfDate();
      const steps = stepsToRun(checked.plan, fixes);
      if (!confirmed && steps.some((step) => step.needsConfirmation)) {
        throw new SkillbarError(
          'ERR_CONFIRMATION_REQUIRED',
          msg('window.unvouched'),
          msg('window.reviewCommands'),
        );
      }
      plan = checked.plan;
      installer ??= createInstaller({
        rescan,
        onChange,
        onOutput: (id, text) => listener.onOutput(id, text),
      });
      return installer.add(checked, steps).map((job) => job.id);
    },
    async loadHistory() {
      history = await pastJobs(places).catch(() => []);
    },
    views: () => [
      ...(installer?.jobs() ?? []).map((job) => ({
        ...viewOf(job),
        step: job.step.id,
        next: nextFix(job, plan),
      })),
      ...history.filter(({ id }) => !isLive(id)).map(viewOf),
    ],
    replay(id) {
      if (installer && isLive(id)) return installer.replay(id);
      return history.some((job) => job.id === id) ? readJobLog(places, id) : '';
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

function viewOf({ id, tool, action, command, state, message, exitCode, queuedAt }: PastJob): JobView {
  return { id, subject: tool, action, command, state, notes: [message], exitCode, queuedAt };
}

function nextFix({ state, step }: InstallJob, plan: Plan | undefined): JobView['next'] {
  if (state !== 'failed' || !plan) return undefined;
  const steps = [...plan.fallbacks, ...plan.steps];
  const [next] = step.alternatives.flatMap((id) => steps.find((other) => other.id === id) ?? []);
  return next && fixOf(next, plan);
}
