import { argumentsFor, programOf, type Manager } from '../../catalog/managers/list.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { rulesOf } from '../calls.ts';
import type { Fix, Step } from '../plan.ts';

// Each question takes the manager about a second.
const MAX_QUESTIONS = 24;
const TIMEOUT_SECONDS = 30;

/** The steps with the size of their downloads, where the manager tells it beforehand. */
export function withSizes(context: ScanContext, steps: Step[]): Promise<Step[]> {
  const asked = new Set(
    steps.filter((step) => step.package && rulesOf(step)?.fetches).slice(0, MAX_QUESTIONS),
  );
  return Promise.all(
    steps.map(async (step) => {
      const size =
        asked.has(step) && (await fetchedBy(context, step)).reduce((sum, { bytes }) => sum + bytes, 0);
      return size ? { ...step, size } : step;
    }),
  );
}

/** The packages that an install would fetch. Empty when its manager does not say. */
export async function fetchedBy(
  context: ScanContext,
  fix: Fix | Step,
): Promise<{ name: string; bytes: number }[]> {
  const [manager, question, toolbox] = [fix.via as Manager, rulesOf(fix)?.fetches, toolboxFor(context)];
  const file = question && toolbox.find(programOf(manager));
  if (!file || !fix.package) return [];
  const { probe } = await import('../../process/probe.ts');
  const { code, stdout } = await probe({
    argv: [file, ...argumentsFor(manager, question.args, [fix.package.name])],
    env: { ...toolbox.env, LC_ALL: 'C' },
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  return code === 0 ? question.read(stdout) : [];
}
