import { hasEnded, type InstallJob } from '../../core/install/install-job.ts';
import { createInstaller, type Installer } from '../../core/install/jobs/installer.ts';
import type { Step } from '../../core/install/plan.ts';
import type { Scan } from '../../core/health/scanned.ts';
import { SIGNALS } from '../../core/process/signals.ts';
import { scan as scanAgain } from '../../core/scan.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { canAsk } from '../terminal/ask.ts';
import { errorColour, printAside, said, say, sayLine } from '../terminal/output.ts';
import { foldOutput } from './fold-output.ts';
import { titleOf } from './plan-text.ts';

export interface Run {
  jobs: InstallJob[];
  /** The last check. */
  scan: Scan;
  wasInterrupted: boolean;
}

const CTRL_C = '\x03';

/** Runs steps one after another, with their output folded on stderr and the terminal's keys as their input. */
export async function runSteps(scan: Scan, steps: Step[]): Promise<Run> {
  const hasTerminal = canAsk();
  const jobs = new Map<string, InstallJob>();
  const run = { scan, wasInterrupted: false };
  let current = '';
  let output = foldOutput(hasTerminal);

  const installer = createInstaller({
    parallel: 1,
    terminal: hasTerminal && terminalSize(),
    async rescan() {
      scan.session.caches.expire();
      return (run.scan = await scanAgain(scan.session));
    },
    onChange(job) {
      const was = jobs.get(job.id);
      jobs.set(job.id, job);
      if (job.state === 'running' && was?.state !== 'running' && !job.runWith) {
        current = job.id;
        output.end();
        output = foldOutput(hasTerminal);
        const done = [...jobs.values()].filter(hasEnded).length;
        printAside(
          '',
          errorColour.bold(`==> ${titleOf(job.step)}`) + errorColour.dim(` (${done + 1}/${steps.length})`),
          ...(job.command ? [errorColour.cyan(`$ ${plainText(say(job.command))}`)] : []),
        );
        // A sign-in is a conversation.
        if (job.step.action === 'sign-in') output.unfold();
      } else if (hasEnded(job) && (job.runWith ?? job.id) === current) {
        if (job.state === 'failed') output.unfold();
        output.end();
        printAside(outcomeLine(job));
      }
    },
    onOutput(id, text) {
      if (!jobs.get(id)?.runWith) output.add(text);
    },
  });

  const interrupt = (): void => {
    run.wasInterrupted = true;
    installer.cancelAll();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const type = (keys: string): void => {
    // Whoever types anything but a password wants to see what the job says.
    if (!jobs.get(current)?.asking) output.unfold();
    installer.write(current, keys);
  };
  const detach = hasTerminal ? attachTerminal(installer, type, interrupt) : undefined;
  try {
    installer.add(scan, steps);
    await installer.idle();
  } finally {
    detach?.();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  return { ...run, jobs: [...jobs.values()] };
}

export function exitCodeOf({ ok, wasInterrupted }: { ok: boolean; wasInterrupted: boolean }): number {
  // As a shell reports a program that Ctrl-C ended.
  return wasInterrupted ? 130 : Number(!ok);
}

export function outcomeLine({ state, tool, message }: InstallJob): string {
  const paint =
    state === 'succeeded' ? errorColour.green : state === 'failed' ? errorColour.red : errorColour.yellow;
  return `${paint(said('install.outcome', { state }))} ${oneLine(tool, 80)}: ${sayLine(message, 600)}`;
}

// Raw, so that it is the job's own terminal that decides what is echoed. A password is not.
function attachTerminal(
  installer: Installer,
  type: (keys: string) => void,
  interrupt: () => void,
): () => void {
  const { stdin, stderr } = process;
  const onKeys = (keys: Buffer): void => (keys.includes(CTRL_C) ? interrupt() : type(keys.toString()));
  const onResize = (): void => {
    const { columns, rows } = terminalSize();
    for (const { id } of installer.jobs()) installer.resize(id, columns, rows);
  };
  stdin.setRawMode(true).on('data', onKeys).resume();
  stderr.on('resize', onResize);
  return () => {
    stderr.off('resize', onResize);
    stdin.off('data', onKeys).setRawMode(false).pause();
  };
}

function terminalSize(): { columns: number; rows: number } {
  return { columns: process.stderr.columns || 80, rows: process.stderr.rows || 24 };
}
