import { hasEnded } from '../../core/install/install-job.ts';
import type { FixTarget, JobView, SkillRow, StepView, ToolRow } from '../../shared/views.ts';
import { nameOfNeed, rowsOf, type Inventory } from './inventory.ts';

/** All that can be done about what some skills lack, each thing once. */
export interface Fixes {
  steps: StepView[];
  /** What no step supplies and the user can: a variable, a setting, or where a tool is. */
  tools: ToolRow[];
}

/** What the user is asked after the installs: a sign-in, a step that they uncovered, a variable or a setting. */
export type Question = { step: StepView; tool?: undefined } | { tool: ToolRow; step?: undefined };

export function fixesFor(inventory: Inventory, { skills: ids, need: only }: FixTarget): Fixes {
  const [steps, tools] = [new Set<StepView>(), new Set<ToolRow>()];
  const skills = new Set(rowsOf(inventory, ids));
  for (const skill of skills) {
    for (const need of skill.lacks.filter((each) => !only || each === only)) {
      const tool = inventory.toolByNeed.get(need);
      const own = inventory.stepsByNeed.get(need)?.filter((step) => step.skills.includes(skill.id)) ?? [];
      for (const step of own) steps.add(step);
      if (own.length === 0 && tool?.remedy) tools.add(tool);
      // A skill that it builds on is fixed along with it.
      const other = tool?.kind === 'skill' && inventory.skills.find(({ name }) => name === nameOfNeed(need));
      if (other) skills.add(other);
    }
  }
  return { steps: [...steps], tools: [...tools] };
}

export function isUnattended({ action }: StepView): boolean {
  return action !== 'sign-in';
}

/** In the order of asking. What these jobs have tried is not asked again. */
export function questionsFor(
  inventory: Inventory,
  target: FixTarget,
  jobs: readonly JobView[] = [],
): Question[] {
  const { steps, tools } = fixesFor(inventory, target);
  const skipped = new Set(target.skipped);
  const isTried = (step: StepView): boolean =>
    jobs.some((job) => job.step === step.id || (job.state !== 'succeeded' && job.subject === step.tool));
  return [
    ...steps
      .filter((step) => !isTried(step) && !step.needs.every((need) => skipped.has(need)))
      .sort((a, b) => Number(isUnattended(b)) - Number(isUnattended(a)))
      .map((step) => ({ step })),
    ...tools
      .filter(({ need, remedy }) => remedy !== 'locate' && !skipped.has(need))
      .map((tool) => ({ tool })),
  ];
}

/** The job that is carrying out one of these steps, or else one whose last try failed. `jobs` are newest first. */
export function jobFor(jobs: readonly JobView[], steps: readonly StepView[]): JobView | undefined {
  const last = steps.flatMap(
    ({ id, tool, action }) =>
      jobs.find((job) => job.step === id || (job.subject === tool && job.action === action)) ?? [],
  );
  return (
    last.find(({ asking }) => asking) ??
    last.find(({ state }) => state === 'running') ??
    last.find((job) => !hasEnded(job)) ??
    last.find(({ state }) => state === 'failed')
  );
}

export function targetOf(skills: readonly SkillRow[], need?: string): FixTarget {
  return { skills: skills.map(({ id }) => id), need };
}
