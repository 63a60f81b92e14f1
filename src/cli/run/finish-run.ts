import { startJob } from '../../core/process/piped-job.ts';
import type { Exit } from '../../core/process/job.ts';
import type { OpenRun, RunPreview } from '../../core/run/run.ts';
import { printFailure, printJson, printProblems } from '../terminal/output.ts';
import { captureRun, watchRun, type Watched } from './watch-run.ts';

// As timeout(1) and a shell give them.
const TIMED_OUT = 124;
const INTERRUPTED = 130;

/** Runs what was opened, and tells how it went. Returns the exit code. */
export async function finishRun(preview: RunPreview, open: OpenRun, json: boolean): Promise<number> {
  // A closed pipe ends this process on the spot.
  const cleanUp = (): void => void open.cleanUp();
  process.once('exit', cleanUp);

  const captured = json ? await captureRun(open.launch) : undefined;
  const { exit, tail } = captured ?? (await runLive(preview, open));
  const notes = open.cleanUp();
  const explanations = await open.explain(exit, tail);
  const exitCode = exitCodeOf(exit);

  printProblems(notes);
  for (const explanation of explanations) printFailure(explanation.code, explanation);
  if (captured) {
    const { stdout, stderr, truncated } = captured;
    const { skill, command, sandbox, warnings } = preview;
    printJson({
      skill,
      command,
      sandbox,
      exitCode,
      stopped: exit.stopped,
      stdout,
      stderr,
      truncated,
      warnings: [...warnings, ...notes],
      error: explanations[0],
    });
  }
  return exitCode;
}

// The user's own command gets the terminal itself, as if it had been typed.
async function runLive({ kind }: RunPreview, { launch }: OpenRun): Promise<Watched> {
  return kind === 'command'
    ? { exit: await startJob(launch, { mode: 'attached' }).exit, tail: '' }
    : watchRun(launch);
}

function exitCodeOf({ code, stopped }: Exit): number {
  if (stopped === 'timeout') return TIMED_OUT;
  return stopped && (code <= 128 || code === 137) ? INTERRUPTED : code;
}
