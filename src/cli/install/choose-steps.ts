import { stepsToRun, type Plan, type Step } from '../../core/install/plan.ts';
import type { Selection } from '../../core/install/planning/plan-install.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { commaList, msg } from '../../core/messages/message.ts';
import { oneLine } from '../../core/text/plain-text.ts';

export interface StepRequest extends Selection {
  /** Ids of the only steps to run. */
  steps?: string[];
  /** Names of tools or packages to leave out. */
  skip?: string[];
}

export function isNamed({ skills, tools, standIns }: Selection): boolean {
  return (skills ?? tools ?? standIns) !== undefined;
}

export function chooseSteps(plan: Plan, request: StepRequest): Step[] {
  const { steps, skip = [] } = request;
  const unknown = steps?.find((id) => stepsToRun(plan, [id]).length === 0);
  if (unknown !== undefined)
    throw new SkillbarError(
      'ERR_STEP_NOT_FOUND',
      msg('install.noStep', { id: unknown }),
      msg('install.seeSteps'),
    );
  const wanted = plan.steps.filter(
    (step) => step.needs.length > 0 && (isNamed(request) || step.inInstallAll),
  );
  const chosen = stepsToRun(plan, steps ?? wanted.map(({ id }) => id));
  const known = [...new Set([...plan.steps, ...chosen])];
  const skipped = skip.flatMap((name) => {
    const named = stepsNamed(known, name);
    if (named.length > 0) return named;
    const names = commaList(
      known.filter(({ needs }) => needs.length > 0).map(({ tool }) => oneLine(tool, 80)),
    );
    throw new SkillbarError(
      'ERR_STEP_NOT_FOUND',
      msg('install.noSuchSkip', { name: oneLine(name) }),
      known.length > 0 ? msg('install.itHas', { names }) : msg('install.nothingToInstall'),
    );
  });
  return skipped.length > 0 ? without(chosen, skipped) : chosen;
}

export function stepsNamed(steps: Step[], name: string): Step[] {
  return steps.filter(({ tool, needs, package: own }) => isCalled(name, [tool, own?.name], needs));
}

/** By the name of its tool, its package or a need that it meets, in any case. */
export function isCalled(name: string, names: (string | undefined)[], needs: string[]): boolean {
  return [...names, ...needs.map((need) => need.replace(/^[^:]*:/, ''))].some(
    (each) => each?.toLowerCase() === name.toLowerCase(),
  );
}

/** Also without the steps that wait for those, and those that served only them. */
export function without(steps: Step[], skipped: Step[]): Step[] {
  const gone = new Set(skipped.map(({ id }) => id));
  for (const { id, prerequisites } of steps) if (prerequisites.some((first) => gone.has(first))) gone.add(id);
  const left = steps.filter(({ id }) => !gone.has(id));
  return stepsToRun(
    { steps: left, fallbacks: [] },
    left.filter(({ needs }) => needs.length > 0).map(({ id }) => id),
  );
}
