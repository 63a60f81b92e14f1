import { unmuteFixed } from '../../core/health/mute.ts';
import { allRows, attentionLine, isLacking } from '../../core/health/report.ts';
import type { InstallJob } from '../../core/install/install-job.ts';
import { stepsToRun, type Plan, type Step } from '../../core/install/plan.ts';
import { withFootprint, type Footprint } from '../../core/install/planning/footprint.ts';
import { planInstall } from '../../core/install/planning/plan-install.ts';
import { commaList, msg, sentences, type Text } from '../../core/messages/message.ts';
import type { Scan } from '../../core/health/scanned.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { answerTo, canAsk, isYes } from '../terminal/ask.ts';
import { colour, errorColour, print, printAside, said, say, type Colours } from '../terminal/output.ts';
import { chooseSteps, isNamed, stepsNamed, without, type StepRequest } from './choose-steps.ts';
import { nextRecipe, nextRecipeLines } from './next-recipe.ts';
import { footprintLines, inCallOrder, INDENT, namesOf, remainderLines, stepLines } from './plan-text.ts';
import { outcomeLine, runSteps } from './run-steps.ts';

export interface InstallRequest extends StepRequest {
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
  plan: Plan & { footprint: Footprint };
  jobs: InstallJob[];
  wasInterrupted: boolean;
}

type Offer = Pick<InstallResult, 'plan'> & { steps: Step[] };

/** Shows the plan, asks, runs it and checks again. It writes to stderr, but for `toStdout`. */
export async function installInTerminal(scan: Scan, request: InstallRequest): Promise<InstallResult> {
  const offer = await offerFor(scan, request);
  const { plan, steps: shown } = offer;
  const [show, colours] = request.toStdout ? [print, colour] : [printAside, errorColour];
  // A plan that is to be approved must not vanish into a pipe.
  const isPiped = !request.yes && canAsk() && !process.stdout.isTTY;
  (isPiped ? printAside : show)(...planLines(scan, offer, request, colours));
  // With nothing to run, or for a skill that was asked for by name, what cannot be fixed is a failure too.
  const isStuck =
    !request.steps &&
    (isNamed(request)
      ? plan.unfixable.length > 0
      : shown.length === 0 && !request.skip && scan.report.attention > 0);
  const result: InstallResult = { ok: !isStuck, scan, plan, jobs: [], wasInterrupted: false };
  if (shown.length === 0) return result;
  const steps = request.yes ? shown : await approveSome(scan, shown, request.flag);
  if (steps.length === 0) {
    printAside(msg('install.nothingChanged'));
    return { ...result, ok: false };
  }

  await runInto(result, steps);
  const fixes = result.jobs.filter(({ step, state }) => step.needs.length > 0 || state === 'failed');
  const lines: string[] = [];
  const counts = { done: 0, failed: 0 };
  for (const job of fixes) {
    const outcome = await followThrough(result, job, request);
    lines.push(...outcome.lines);
    if (job.step.needs.length > 0) counts[outcome.isFixed ? 'done' : 'failed']++;
  }
  if (counts.failed > 0) result.ok = false;
  const unmuted = await unmuteFixed(scan.report, result.scan);
  show(
    '',
    colours.bold(said('install.result')),
    ...(colours.isColorSupported ? lines : lines.map(plainText)),
    ...summaryLines(scan, result.scan, steps, request.skills),
    ...(unmuted.length > 0
      ? [said('install.unmuted', { skills: namesOf(unmuted.map((name) => ({ name }))) })]
      : []),
    said('install.summary', {
      ...counts,
      attention: attentionLine(allRows(result.scan.report)),
    }),
  );
  return result;
}

/** A plan, and those of its steps that the request would run. */
export async function offerFor(scan: Scan, request: StepRequest): Promise<Offer> {
  const plan = await planInstall(scan, request);
  const { steps, footprint } = await withFootprint(scan, chooseSteps(plan, request));
  const sized = plan.steps.map((step) => steps.find(({ id }) => id === step.id) ?? step);
  return { plan: { ...plan, steps: sized, footprint }, steps };
}

export function planLines(
  scan: Scan,
  { plan, steps }: Offer,
  request: StepRequest,
  colours: Colours,
): string[] {
  return [
    steps.length === 0
      ? said('install.nothingToInstall')
      : colours.bold(said('install.plan', { count: steps.length })),
    ...stepLines(steps, colours, scan, plan),
    ...footprintLines(plan.footprint),
    ...(request.steps ? [] : remainderLines(plan, steps, colours)),
  ];
}

/** The steps that the user agrees to. An answer that names some leaves them out, and the rest is asked about again. */
async function approveSome(scan: Scan, steps: Step[], flag = '--yes'): Promise<Step[]> {
  const isSeveral = steps.filter(({ needs }) => needs.length > 0).length > 1;
  printAside('', ...(isSeveral && canAsk() ? [errorColour.dim(said('install.skipHint'))] : []));
  const answer = await answerTo(questionFor(steps), flag);
  if (isYes(answer)) return steps;
  const named = answer
    .split(/[\s,]+/)
    .map((word) =>
      /^[1-9]\d*$/.test(word)
        ? inCallOrder(steps).slice(Number(word) - 1, Number(word))
        : stepsNamed(steps, word),
    );
  const rest = named.every((each) => each.length > 0) ? without(steps, named.flat()) : [];
  if (rest.length === 0) return [];
  const { footprint } = await withFootprint(scan, rest);
  printAside('', ...stepLines(rest, errorColour, scan), ...footprintLines(footprint));
  return approveSome(scan, rest, flag);
}

export function questionFor(steps: Step[]): Text {
  const [count, unchecked] = [
    steps.length,
    steps.filter(({ needsConfirmation }) => needsConfirmation).length,
  ];
  if (unchecked === 0) return msg('install.runSteps', { count });
  return msg(unchecked === count ? 'install.runUnchecked' : 'install.runPartlyUnchecked', {
    count,
    unchecked,
  });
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
  // Another recipe would meet a full disk too, but may do without sudo, this lock or this server.
  if (step.needs.length === 0 || job.cause === 'disk-full' || step.action === 'sign-in')
    return { isFixed: false, lines };

  const plan = await planInstall(result.scan, request);
  const next = nextRecipe(plan, step, result.jobs);
  if (next && !request.yes && canAsk() && !result.wasInterrupted) {
    const steps = stepsToRun(plan, [next.id]);
    printAside(
      '',
      errorColour.bold(said('install.anotherWay', { tool: oneLine(step.tool, 80) })),
      ...stepLines(steps, errorColour, result.scan),
    );
    const retry =
      (await approveSome(result.scan, steps)).length === steps.length &&
      (await runInto(result, steps)).find((each) => each.step.id === next.id);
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
    lines: [
      ...lines,
      ...(next ? nextRecipeLines(result.scan, plan, next, request) : job.cause ? [] : [none]),
    ],
  };
}

/** What became of the skills that were named or worked on. */
function summaryLines(
  { report: before }: Scan,
  { report: after }: Scan,
  steps: Step[],
  named: string[] = [],
): string[] {
  const paths = new Set([...named, ...steps.flatMap(({ skills }) => skills.map(({ path }) => path))]);
  const wasReady = new Set(
    allRows(before)
      .filter(({ status }) => status === 'ready')
      .map(({ path }) => path),
  );
  const ready = allRows(after).filter(({ path, status }) => status === 'ready' && !wasReady.has(path));
  const lacking = allRows(after)
    .filter(({ path, dependencies }) => paths.has(path) && dependencies.some(isLacking))
    .map((row) => {
      const detail = commaList(row.dependencies.filter(isLacking).map((each) => oneLine(each.name, 80)));
      return `  ${said('common.labelled', { subject: oneLine(fullName(row), 60), detail })}`;
    });
  return [
    ...(ready.length > 0 ? [said('install.nowReady', { skills: namesOf(ready) })] : []),
    ...(lacking.length > 0 ? [said('install.stillLacking'), ...lacking] : []),
  ];
}
