import { AGENT_NAMES } from '../../../core/agents/agent.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import { stepsToRun, type Plan, type Step } from '../../../core/install/plan.ts';
import { planInstall } from '../../../core/install/planning/plan-install.ts';
import { dismissFailure, readFailures } from '../../../core/observe/failure-log.ts';
import type { ListedFailure } from '../../../core/observe/list-failures.ts';
import { needKey } from '../../../core/skills/need.ts';
import { fullName } from '../../../core/text/full-name.ts';
import { oneLine } from '../../../core/text/plain-text.ts';
import type { FailedNeed } from '../../../shared/views.ts';
import type { Monitor } from '../monitor/monitor.ts';
import { stepView, type Checked } from '../monitor/overview.ts';
import type { EngineApi } from '../protocol.ts';

export function failureHandlers(monitor: Monitor): Pick<EngineApi, 'failures:read' | 'failures:dismiss'> {
  return {
    'failures:read': async () => {
      const checked = await monitor.latest();
      return Promise.all((await failuresOf(checked)).map((failure) => viewOf(checked, failure)));
    },
    'failures:dismiss': async ({ id }) => {
      const { places } = (await monitor.latest()).session;
      if (readFailures(places).some((failure) => failure.id === id)) dismissFailure(places, id);
      await monitor.refresh();
    },
  };
}

/** The steps that these ids stand for, among the fixes of the failures that no skill owns. */
export async function failureSteps(scan: Scan, ids: string[]): Promise<Step[]> {
  const plans = await Promise.all((await failuresOf(scan)).map((failure) => planOf(scan, failure)));
  return plans.map((plan) => (plan ? stepsToRun(plan, ids) : [])).find((steps) => steps.length > 0) ?? [];
}

async function failuresOf(scan: Scan): Promise<ListedFailure[]> {
  return (await import('../../../core/observe/list-failures.ts')).listFailures(scan);
}

async function planOf(scan: Scan, { standIn, found }: ListedFailure): Promise<Plan | undefined> {
  return standIn && found.install ? planInstall(scan, { standIns: [standIn] }) : undefined;
}

async function viewOf(checked: Checked, failure: ListedFailure): Promise<FailedNeed> {
  const { id, name, agent, count, lastAt, folder, found, skills } = failure;
  const plan = await planOf(checked, failure);
  const step = plan?.steps.find(({ needs }) => needs.length > 0);
  return {
    id,
    name: oneLine(name),
    need: needKey(found),
    agentName: AGENT_NAMES[agent],
    count,
    lastAt,
    folder,
    state: found.state,
    reason: found.reason,
    advice: found.advice,
    skills: skills.map((row) => ({ id: row.path, name: oneLine(fullName(row)) })),
    step: plan && step && stepView(step, { ...checked, plan }),
  };
}
