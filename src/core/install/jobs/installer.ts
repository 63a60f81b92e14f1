import { randomBytes } from 'node:crypto';
import type { Scan } from '../../health/scanned.ts';
import { causeOf, messageOf } from '../../messages/errors.ts';
import { msg, sentences, type Text } from '../../messages/message.ts';
import { english } from '../../messages/speaker.ts';
import type { Job } from '../../process/job.ts';
import { oneLine } from '../../text/plain-text.ts';
import { taskOfCall } from '../calls.ts';
import { describeTask } from '../describe-task.ts';
import { recordJob } from '../history.ts';
import { hasEnded, type InstallJob } from '../install-job.ts';
import type { Step } from '../plan.ts';
import { asksForPassword } from './causes.ts';
import { conclude, type Ending } from './conclude.ts';
import { openJobOutput, secretsOf, type JobOutput } from './job-output.ts';
import { runCall } from './run-call.ts';
import { linkUp, nextMove, sharersOf, type Queued } from './schedule.ts';
import { verifyAgain, readyOf } from './verify.ts';

export interface InstallerOptions {
  /** A new scan that uses no cached version and no cached login shell. It decides whether a job succeeded. */
  rescan(): Promise<Scan>;
  onChange?(job: InstallJob): void;
  onOutput?(jobId: string, text: string): void;
  /** How many jobs may run at once, each for a different manager. */
  parallel?: number;
  /** The size of a job's terminal until it is resized. With `false` jobs get none, and a prompt fails at once. */
  terminal?: { columns: number; rows: number } | false;
}

export interface Installer {
  /** Queues steps as `stepsToRun` gives them. One that is already queued or running keeps its job. */
  add(scan: Scan, steps: readonly Step[]): InstallJob[];
  /** Those that have not ended and the latest that have, oldest first. */
  jobs(): InstallJob[];
  /** The end of a job's output. */
  replay(jobId: string): string;
  write(jobId: string, input: string): void;
  resize(jobId: string, columns: number, rows: number): void;
  pause(jobId: string): void;
  resume(jobId: string): void;
  cancel(jobId: string): void;
  cancelAll(): void;
  /** Settles when every job has ended. */
  idle(): Promise<void>;
}

interface Entry extends Queued {
  scan: Scan;
  output: JobOutput;
  stopper: AbortController;
  size?: { columns: number; rows: number };
  terminal?: Job;
}

const CANCELLED = { state: 'cancelled', message: msg('install.cancelled') } as const;
// Older jobs are in the history.
const MAX_ENDED = 50;

export function createInstaller(options: InstallerOptions): Installer {
  const { parallel = 3, terminal = { columns: 80, rows: 24 } } = options;
  const entries = new Map<string, Entry>();
  const idlers: (() => void)[] = [];
  const open = (): Entry[] => [...entries.values()].filter(({ job }) => !hasEnded(job));

  const change = (entry: Entry, fields: Partial<InstallJob>): void => {
    entry.job = { ...entry.job, ...fields };
    options.onChange?.(entry.job);
  };

  const rescan = async (): Promise<Scan> => {
    const scan = await options.rescan();
    for (const entry of open()) entry.scan = scan;
    return scan;
  };

  const start = (first: Entry, sharers: Entry[]): void => {
    const call = [first, ...sharers];
    const signal = AbortSignal.any(call.map(({ stopper }) => stopper.signal));
    const steps: [Step, ...Step[]] = [first.job.step, ...sharers.map(({ job }) => job.step)];
    const command = describeTask(taskOfCall(steps, first.scan.host), first.scan.host);
    for (const entry of call) {
      entry.isBusy = true;
      change(entry, {
        state: 'running',
        message: msg('install.running'),
        command,
        runWith: entry === first ? undefined : first.job.id,
      });
    }
    const ran = Promise.resolve().then(async () => {
      const result = await runCall(first.scan, steps, {
        terminal: terminal ? (first.size ?? terminal) : undefined,
        signal,
        onOutput(text) {
          const asking = asksForPassword(text) || undefined;
          for (const entry of call) {
            entry.output.add(text);
            if (entry.job.asking !== asking) change(entry, { asking });
          }
        },
        onTerminal: (started) => call.forEach((entry) => (entry.terminal = started)),
      });
      if (signal.aborted) return result;
      for (const entry of call) {
        entry.output.flush();
        const exitCode = result.error ? undefined : result.outcome.code;
        change(entry, { state: 'checking', message: msg('install.checking'), exitCode, asking: undefined });
      }
      return result;
    });
    const checked = ran.then((result) => (signal.aborted || result.error ? undefined : rescan()));
    // Each job hears of a check that fails.
    checked.catch(() => undefined);
    for (const entry of call)
      void advance(entry, async () => {
        const ending = await conclude(entry, {
          result: await ran,
          checked,
          isShared: sharers.length > 0,
          signal,
        });
        if (ending !== 'again') return ending;
        change(entry, {
          state: 'queued',
          message: msg('install.queued'),
          command: entry.job.step.command,
          runWith: undefined,
          asking: undefined,
        });
        return undefined;
      });
  };

  const recheck = async ({ job }: Entry): Promise<Ending> => {
    const { state, ...rest } = verifyAgain(job.step, await rescan());
    return { state: state === 'landed' ? 'succeeded' : state, ...rest };
  };

  const end = async (entry: Entry, ending: Ending): Promise<void> => {
    const { output, scan } = entry;
    output.flush();
    const ended = {
      ...ending,
      message: withoutSecrets(ending.message, output),
      endedAt: new Date().toISOString(),
    };
    const {
      step,
      runWith: _runWith,
      asking: _asking,
      ...past
    } = { ...entry.job, ...ended, command: output.hide(english(entry.job.command)) };
    await recordJob(scan.session.places, past, output.log()).catch((error: unknown) => {
      ended.message = sentences(ended.message, msg('install.logNotKept', { cause: causeOf(error) }));
    });
    entry.terminal = undefined;
    change(entry, {
      ...ended,
      asking: undefined,
      nowReady: ended.state === 'succeeded' ? readyOf(step, scan) : [],
    });
  };

  const advance = async (entry: Entry, work: () => Promise<Ending | undefined> | Ending): Promise<void> => {
    entry.isBusy = true;
    let ending: Ending | undefined;
    try {
      ending = await work();
    } catch (error) {
      const isCancelled = entry.stopper.signal.aborted;
      if (!isCancelled) entry.output.add(`${oneLine(messageOf(error))}\r\n`);
      ending = isCancelled ? CANCELLED : { state: 'failed', message: causeOf(error) };
    }
    if (ending) await end(entry, ending);
    entry.isBusy = false;
    pump();
  };

  const pump = (): void => {
    const waiting = open();
    for (const entry of waiting) {
      if (entry.isBusy || hasEnded(entry.job)) continue;
      const move = entry.stopper.signal.aborted ? CANCELLED : nextMove(entry, waiting, parallel);
      if (move === 'run')
        start(
          entry,
          sharersOf(
            entry,
            waiting.filter(({ stopper }) => !stopper.signal.aborted),
          ),
        );
      else if (move === 'recheck') void advance(entry, () => recheck(entry));
      else if (move !== 'wait') void advance(entry, () => move);
    }
    const ended = [...entries.values()].filter(({ job }) => hasEnded(job));
    for (const { job } of ended.slice(0, -MAX_ENDED)) entries.delete(job.id);
    if (waiting.length === 0) for (const resolve of idlers.splice(0)) resolve();
  };

  const enqueue = (scan: Scan, step: Step, secrets: string[]): Entry => {
    const id = randomBytes(4).toString('hex');
    const { tool, action, command } = step;
    const queuedAt = new Date().toISOString();
    const entry: Entry = {
      job: { id, step, tool, action, command, state: 'queued', message: msg('install.queued'), queuedAt },
      scan,
      output: openJobOutput(secrets, (text) => options.onOutput?.(id, text)),
      stopper: new AbortController(),
      prerequisites: [],
      leaders: [],
      followUps: [],
    };
    entries.set(id, entry);
    options.onChange?.(entry.job);
    return entry;
  };

  const cancel = (chosen: (Entry | undefined)[]): void => {
    for (const entry of chosen) entry?.stopper.abort();
    pump();
  };

  return {
    add(scan, steps) {
      const secrets = secretsOf(scan);
      const byStep = new Map(open().map((entry) => [entry.job.step.id, entry]));
      const added = steps.map((step) => byStep.get(step.id) ?? enqueue(scan, step, secrets));
      linkUp(added);
      pump();
      return added.map(({ job }) => job);
    },
    jobs: () => [...entries.values()].map(({ job }) => job),
    replay: (id) => entries.get(id)?.output.replay() ?? '',
    write(id, input) {
      // Jobs that share a call share its output.
      for (const { output } of open()) output.noteInput(input);
      entries.get(id)?.terminal?.write(input);
    },
    resize(id, columns, rows) {
      const entry = entries.get(id);
      if (entry) entry.size = { columns, rows };
      entry?.terminal?.resize(columns, rows);
    },
    pause: (id) => entries.get(id)?.terminal?.pause(),
    resume: (id) => entries.get(id)?.terminal?.resume(),
    cancel: (id) => cancel([entries.get(id)]),
    cancelAll: () => cancel(open()),
    idle: () => (open().length === 0 ? Promise.resolve() : new Promise((resolve) => idlers.push(resolve))),
  };
}

/** A message may quote what a tool printed. */
function withoutSecrets(text: Text, output: JobOutput): Text {
  const hide = (key: string, value: unknown): unknown =>
    typeof value === 'string' && key !== 'id' ? oneLine(output.hide(value), 600) : value;
  return JSON.parse(JSON.stringify(text, hide)) as Text;
}
