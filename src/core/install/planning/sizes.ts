import { argumentsFor, programOf, type Manager } from '../../catalog/managers/list.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { rulesOf } from '../calls.ts';
import type { Step } from '../plan.ts';

// Each question takes the manager about a second.
const MAX_QUESTIONS = 24;
const TIMEOUT_SECONDS = 30;

/** The steps with the size of their downloads, where the manager tells it beforehand. */
export async function withSizes(context: ScanContext, steps: Step[]): Promise<Step[]> {
  const { probe } = await import('../../process/probe.ts');
  const toolbox = toolboxFor(context);
  const asked = new Set(steps.filter((step) => step.package && rulesOf(step)?.size).slice(0, MAX_QUESTIONS));
  return Promise.all(
    steps.map(async (step) => {
      const [manager, size] = [step.via as Manager, rulesOf(step)?.size];
      const file = asked.has(step) && toolbox.find(programOf(manager));
      if (!file || !size || !step.package) return step;
      const { code, stdout } = await probe({
        argv: [file, ...argumentsFor(manager, size.args, [step.package.name])],
        env: { ...toolbox.env, LC_ALL: 'C' },
        timeoutSeconds: TIMEOUT_SECONDS,
      });
      return { ...step, size: (code === 0 && size.read(stdout)) || undefined };
    }),
  );
}
