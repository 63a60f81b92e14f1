import type { InstallJob } from '../../core/install/install-job.ts';
import { stepsToRun, type Plan, type Step } from '../../core/install/plan.ts';
import { planInstall } from '../../core/install/planning/plan-install.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg, sentences } from '../../core/messages/message.ts';
import type { Scan } from '../../core/scan.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { canAsk, confirm } from '../terminal/ask.ts';
import { colour, errorColour, print, printAside, said, say } from '../terminal/output.ts';
import { nextRecipe, nextRecipeLines } from './next-recipe.ts';
import { INDENT, remainderLines, stepLines } from './plan-text.ts';
import { outcomeLine, runSteps } from './run-steps.ts';

export interface InstallRequest {
  /** Paths. Without them, every skill that is in use and not muted. */
  skills?: string[];
  /** Ids of the only steps to run. */
  steps?: string[];
  yes: boolean;
  /** The flag that would answer when there is no terminal to ask on. */
  flag?: string;
  /** The plan and the result are the command's own output. */
  toStdout?: boolean;
}

export interface InstallResult {
  /** All that it set out to fix now works. */
  ok: boolean;
  scan: Scan;
  plan: Plan;
  jobs: InstallJob[];
  wasInterrupted: boolean;
}

/** Shows the plan, asks, runs it and checks again. It writes to stderr, but for `toStdout`. */
export async function installInTerminal(scan: Scan, request: InstallRequest): Promise<InstallResult> {
  const plan = await planInstall(scan, { skills: request.skills });
  const steps = chooseSteps(plan, request);
  const [show, colours] = request.toStdout ? [print, colour] : [printAside, errorColour];
  // A plan that is to be approved must not vanish into a pipe.
  const isPiped = !request.yes && canAsk() && !process.stdout.isTTY;
  (isPiped ? printAside : show)(...planLines(plan, steps, request, colours));
  // With nothing to run, or for a skill that was asked for by name, what cannot be fixed is a failure too.
  const isStuck =
    !request.steps &&
    (request.skills
      ? plan.unfixable.some(({ declared }) => declared)
      : steps.length === 0 && scan.report.attention > 0);
  const result: InstallResult = { ok: !isStuck, scan, plan, jobs: [], wasInterrupted: false };
  if (steps.length === 0) return result;
  if (!request.yes && !(await approve(steps, request.flag))) {
    printAside(msg('install.nothingChanged'));
    return { ...result, ok: false };
  }

  await runInto(result, steps);
  const fixes = result.jobs.filter(({ step, state }) => step.needs.length > 0 || state === 'failed');
  const lines: string[] = [];
  for (const job of fixes) {
    const outcome = await followThrough(result, job, request);
    lines.push(...outcome.lines);
    if (job.step.needs.length > 0 && !outcome.isFixed) result.ok = false;
  }
  show(
    '',
    colours.bold(said('install.result')),
    ...(colours.isColorSupported ? lines : lines.map(plainText)),
    summaryLine(scan, result.scan),
  );
  return result;
}

/** What is known only by inference is installed only for a skill that is named. */
export function chooseSteps(plan: Plan, { skills, steps }: Omit<InstallRequest, 'yes'>): Step[] {
  const unknown = steps?.find((id) => stepsToRun(plan, [id]).length === 0);
  if (unknown !== undefined) {
    throw new SkillbarError(
      'ERR_STEP_NOT_FOUND',
      msg('install.noStep', { id: unknown }),
      msg('install.seeSteps'),
    );
  }
  const wanted = plan.steps.filter((step) => step.needs.length > 0 && (skills || step.inInstallAll));
  return stepsToRun(plan, steps ?? wanted.map(({ id }) => id));
}

export function planLines(
  plan: Plan,
  steps: Step[],
  request: Pick<InstallRequest, 'skills' | 'steps'>,
  colours: typeof colour,
): string[] {
  const title =
    steps.length === 0
      ? said('install.nothingToInstall')
      : colours.bold(said('install.plan', { count: steps.length }));
  return [
    title,
    ...stepLines(steps, colours),
    ...(request.steps ? [] : remainderLines(plan, steps, request.skills !== undefined, colours)),
  ];
}

function approve(steps: Step[], flag = '--yes'): Promise<boolean> {
  const unchecked = steps.filter(({ needsConfirmation }) => needsConfirmation).length;
  const count = steps.length;
  printAside('');
  return confirm(
    unchecked === 0
      ? msg('install.runSteps', { count })
      : msg(unchecked === count ? 'install.runUnchecked' : 'install.runPartlyUnchecked', {
          count,
          unchecked,
        }),
    flag,
  );
}

async function runInto(result: InstallResult, steps: Step[]): Promise<InstallJob[]> {
  const { jobs, scan, wasInterrupted } = await runSteps(result.scan, steps);
  Object.assign(result, { scan, wasInterrupted, jobs: [...result.jobs, ...jobs] });
  return jobs;
}

/** Reports a job. After a failure it offers the next recipe, but never under --yes, which approved only what was shown. */
async function followThrough(
  result: InstallResult,
  job: InstallJob,
  request: InstallRequest,
): Promise<{ isFixed: boolean; lines: string[] }> {
  const { state, step, id } = job;
  const lines = [`  ${outcomeLine(job)}`];
  if (state !== 'failed') return { isFixed: state === 'succeeded', lines };
  lines.push(INDENT + said('install.itsLog', { id }));
  if (step.needs.length === 0) return { isFixed: false, lines };

  const plan = await planInstall(result.scan, { skills: request.skills });
  const next = nextRecipe(plan, step, result.jobs);
  if (next && !request.yes && canAsk() && !result.wasInterrupted) {
    const steps = stepsToRun(plan, [next.id]);
    printAside(
      '',
      errorColour.bold(said('install.anotherWay', { tool: oneLine(step.tool, 80) })),
      ...stepLines(steps, errorColour),
    );
    const retry =
      (await approve(steps)) && (await runInto(result, steps)).find((each) => each.step.id === next.id);
    if (retry) return followThrough(result, retry, request);
  }
  const none =
    INDENT +
    say(
      sentences(
        msg('install.noOtherRecipe'),
        step.homepage && msg('install.seePage', { page: step.homepage }),
      ),
    );
  return {
    isFixed: false,
    lines: [...lines, ...(next ? nextRecipeLines(result.scan, plan, next, request.skills) : [none])],
  };
}

function summaryLine({ report: before }: Scan, { report: after }: Scan): string {
  return said('install.summary', {
    usable: after.usable,
    wasUsable: before.usable,
    unavailable: after.unavailable,
    wasUnavailable: before.unavailable,
  });
}
