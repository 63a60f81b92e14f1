import { randomUUID } from 'node:crypto';
import { checkOne } from '../../../core/install/planning/add-fixes.ts';
import { msg, sentences, type Text } from '../../../core/messages/message.ts';
import { causeOf, codeOf, SkillbarError } from '../../../core/messages/errors.ts';
import { pickSkill } from '../../../core/health/pick-skill.ts';
import type { Exit, Job } from '../../../core/process/job.ts';
import type { OpenRun, PreparedRun } from '../../../core/run/run.ts';
import type { FieldFault, JobView, RunOffer } from '../../../shared/views.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';
import { createTicketBox } from '../ticket.ts';
import type { JobListener, JobSource } from './job-source.ts';

export interface Runs extends JobSource {
  offer: EngineApi['run:offer'];
  start: EngineApi['run:start'];
  has(id: string): boolean;
}

interface Run {
  view: JobView;
  job: Job;
  output: string;
  ended: Promise<void>;
}

// A run's output may hold secrets, so it is kept in memory only, and not for long.
const MOST_OUTPUT = 200_000;
const MOST_ENDED = 20;

export function createRuns(monitor: Monitor, listener: JobListener): Runs {
  const offers = createTicketBox<PreparedRun>();
  const runs = new Map<string, Run>();

  const finish = async (id: string, open: OpenRun, exit: Exit): Promise<void> => {
    const run = runs.get(id);
    if (!run) return;
    const explanations = await open.explain(exit, run.output).catch(() => []);
    const notes = [
      ...explanations.map(({ message, next }) => sentences(message, next)),
      ...open.cleanUp().map(({ message }) => message),
    ];
    const state = exit.stopped === 'cancelled' ? 'cancelled' : exit.code === 0 ? 'succeeded' : 'failed';
    run.view = { ...run.view, state, exitCode: exit.code, notes };
    const ended = [...runs.values()].filter(({ view }) => view.state !== 'running');
    for (const { view } of ended.slice(0, -MOST_ENDED)) runs.delete(view.id);
    listener.onChange();
  };

  const onOutput = (id: string, text: string): void => {
    const run = runs.get(id);
    if (run) run.output = (run.output + text).slice(-MOST_OUTPUT);
    listener.onOutput(id, text);
  };

  return {
    async offer({ id, values, args }) {
      const { prepareRun } = await import('../../../core/run/prepare-run.ts');
      const { ParameterError } = await import('../../../core/run/usage.ts');
      const scan = await monitor.refresh();
      const { skill } = pickSkill(scan, id);
      const picked = { skill, row: await checkOne(scan, skill) };
      // For a skill with no program the arguments would be a command, which the window may not send.
      if (!picked.row.runnable) {
        throw new SkillbarError(
          'ERR_SKILL_NOT_RUNNABLE',
          msg('window.noProgram', { skill: picked.row.name }),
          msg('window.askAgent'),
        );
      }
      const offer = async (noSandbox?: Text): Promise<RunOffer | FieldFault> => {
        try {
          const prepared = await prepareRun(scan, picked, {
            values,
            args,
            sandbox: !noSandbox,
            terminal: true,
          });
          return { ticket: offers.issue(prepared), preview: prepared.preview, noSandbox };
        } catch (error) {
          if (error instanceof ParameterError) return { field: error.parameter, message: error.fault };
          if (!noSandbox && codeOf(error) === 'ERR_SANDBOX_UNAVAILABLE') return offer(causeOf(error));
          throw error;
        }
      };
      return offer();
    },
    async start({ ticket, approved }) {
      const { startPtyJob } = await import('../../../core/process/pty-job.ts');
      const prepared = offers.redeem(ticket);
      const { skill, command, needsApproval, sandbox } = prepared.preview;
      if ((needsApproval || sandbox === 'none') && !approved) {
        throw new SkillbarError(
          'ERR_CONFIRMATION_REQUIRED',
          msg('window.notApproved', { skill }),
          msg('window.reviewRun'),
        );
      }
      if (needsApproval) await prepared.approve();

      const open = await prepared.open();
      const id = randomUUID();
      const job = startPtyJob(open.launch, (text) => onOutput(id, text));
      const view: JobView = {
        id,
        action: 'run',
        subject: skill,
        command,
        state: 'running',
        notes: [],
        queuedAt: new Date().toISOString(),
      };
      runs.set(id, { view, job, output: '', ended: job.exit.then((exit) => finish(id, open, exit)) });
      listener.onChange();
      return id;
    },
    has: (id) => runs.has(id),
    views: () => [...runs.values()].map(({ view }) => view),
    replay: (id) => runs.get(id)?.output ?? '',
    write: (id, input) => runs.get(id)?.job.write(input),
    resize: (id, columns, rows) => runs.get(id)?.job.resize(columns, rows),
    pause: (id) => runs.get(id)?.job.pause(),
    resume: (id) => runs.get(id)?.job.resume(),
    cancel: (id) => runs.get(id)?.job.cancel(),
    cancelAll: () => runs.forEach(({ job }) => job.cancel()),
    async idle() {
      for (const { ended } of runs.values()) await ended;
    },
  };
}
