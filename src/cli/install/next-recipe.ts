import type { InstallJob } from '../../core/install/install-job.ts';
import { stepsToRun, type Plan, type Step } from '../../core/install/plan.ts';
import type { Selection } from '../../core/install/planning/plan-install.ts';
import type { Scan } from '../../core/health/scanned.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWords } from '../../core/text/shell-words.ts';
import { said, sayLine } from '../terminal/output.ts';
import { commandLines, INDENT } from './plan-text.ts';

/** The best recipe for what `failed` was to fix that no job has tried. `plan` is for the machine as it is now. */
export function nextRecipe(plan: Plan, failed: Step, jobs: InstallJob[]): Step | undefined {
  // A toolchain that has reached the PATH since then does not make it another recipe.
  const essence = ({ task }: Step): string => JSON.stringify({ ...task, pathFirst: undefined });
  const tried = new Set(jobs.filter(({ state }) => state === 'failed').map(({ step }) => essence(step)));
  const paths = new Set(failed.skills.map(({ path }) => path));
  const ids = plan.steps
    .filter(
      ({ needs, skills }) =>
        needs.some((need) => failed.needs.includes(need)) &&
        (paths.size === 0 || skills.some(({ path }) => paths.has(path))),
    )
    .flatMap(({ id, alternatives }) => [id, ...alternatives]);
  const id = ids.find((each) => !stepsToRun(plan, [each]).some((part) => tried.has(essence(part))));
  return [...plan.steps, ...plan.fallbacks].find((step) => step.id === id);
}

/** How to run that recipe. */
export function nextRecipeLines(
  scan: Scan,
  plan: Plan,
  next: Step,
  { skills = [], tools = [] }: Selection,
): string[] {
  const names = scan.subjects
    .filter(({ path }) => skills.includes(path))
    .map((each) => oneLine(fullName(each)));
  const dirs = scan.session.dirs.flatMap((dir) => ['--dir', dir]);
  return [
    INDENT + said('install.nextRecipe', { source: sayLine(next.sourceText) }),
    ...stepsToRun(plan, [next.id]).flatMap((part) => commandLines(part).map((line) => `  ${line}`)),
    INDENT +
      said('install.toRunIt', {
        line: shellWords(['skillbar', 'install-missing', ...names, ...tools, ...dirs, '--step', next.id]),
      }),
  ];
}
