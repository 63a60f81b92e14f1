import { programOf, type Manager } from '../../catalog/managers/list.ts';
import type { FailureCause } from '../../catalog/managers/rules.ts';
import type { Scan } from '../../health/scanned.ts';
import { causeOf, messageOf } from '../../messages/errors.ts';
import { msg, sentences, type Text } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import { rulesOf, taskOfCall } from '../calls.ts';
import { describeTask } from '../describe-task.ts';
import { failure } from '../failure.ts';
import type { Recording } from '../journal/journal.ts';
import type { Argv, Outcome, Step, Task } from '../plan.ts';
import { causeIn } from './causes.ts';
import { recordSteps } from './record-step.ts';
import { runTask, type TaskOptions } from './run-task.ts';

// The cause is among the last things that a manager prints, and an early warning may have been overcome.
const TAIL_CHARACTERS = 8000;

/** How one call of a manager, or any other step, went. */
export interface CallResult {
  outcome: Outcome;
  /** Why it could not be done or started. */
  error?: Text;
  cause?: FailureCause;
  /** What the manager said that the user should know, though it may have succeeded. */
  caveat?: Text;
}

/** Runs steps that share a call, through the journal. */
export async function runCall(
  scan: Scan,
  steps: [Step, ...Step[]],
  options: TaskOptions,
): Promise<CallResult> {
  let result: CallResult = { outcome: { code: 1 } };
  try {
    const remarks = await recordSteps(scan, steps, async (recording) => {
      result = await runWithRetry(scan, recording, steps, options);
      return result.outcome.code === 0;
    });
    return remarks.length > 0 ? { ...result, caveat: sentences(result.caveat, ...remarks) } : result;
  } catch (error) {
    return { outcome: { code: 1 }, error: causeOf(error), cause: causeIn(messageOf(error), steps[0]) };
  }
}

/** When the manager's lists turn out stale, it fetches them and tries once more. */
async function runWithRetry(
  scan: Scan,
  recording: Recording,
  steps: [Step, ...Step[]],
  options: TaskOptions,
): Promise<CallResult> {
  const [first] = steps;
  const { refresh, caveat } = rulesOf(first) ?? {};
  const attempt = async (parts: Parameters<typeof taskOfCall>[0]): Promise<CallResult> => {
    let printed = '';
    const onOutput = (text: string): void => {
      printed = (printed + text).slice(-TAIL_CHARACTERS);
      options.onOutput(text);
    };
    try {
      if (first.action === 'sign-in' && !options.terminal) throw failure(msg('install.signInNeedsTerminal'));
      const outcome = await runTask(
        recording,
        { ...first, task: taskOfCall(parts, scan.host) },
        { ...options, onOutput },
      );
      const cause = outcome.code === 0 ? undefined : causeIn(printed, first, outcome.code);
      return { outcome, cause, caveat: caveat?.[0].test(printed) ? caveat[1] : undefined };
    } catch (error) {
      if (!options.signal.aborted) onOutput(`${oneLine(messageOf(error))}\r\n`);
      return { outcome: { code: 1 }, error: causeOf(error), cause: causeIn(printed, first) };
    }
  };

  const result = await attempt(steps);
  if (result.cause !== 'stale-lists' || !refresh || first.task.kind !== 'command' || options.signal.aborted)
    return result;
  const asRoot = scan.host.isRoot ? [] : first.task.argv.slice(0, 1);
  const task: Task = {
    kind: 'command',
    argv: [...asRoot, programOf(first.via as Manager), ...refresh] as Argv,
  };
  options.onOutput(`$ ${describeTask(task, scan.host)}\r\n`);
  return attempt([{ task }, ...steps]);
}
