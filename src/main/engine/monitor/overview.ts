import { AGENT_IDS, AGENT_NAMES } from '../../../core/agents/agent.ts';
import type { Problem } from '../../../core/messages/errors.ts';
import { isLacking, type Dependency, type SkillReport } from '../../../core/health/report.ts';
import { stepsToRun, type Plan, type Step } from '../../../core/install/plan.ts';
import { needKey } from '../../../core/skills/need.ts';
import { oneLine } from '../../../core/text/plain-text.ts';
import type { Fix, Overview, SkillRow, ToolRow } from '../../../shared/views.ts';
import type { Checked } from './monitor.ts';

const DESCRIPTION_LENGTH = 200;

export function overviewOf(
  { report, plan, host }: Checked,
  losses: Overview['losses'],
  problems: Problem[],
): Overview {
  return {
    host: report.host,
    home: host.home,
    agents: AGENT_IDS.filter((id) => report.skills.some(({ agents }) => agents.includes(id))).map((id) => ({
      id,
      name: AGENT_NAMES[id],
    })),
    problems: [...report.problems, ...problems],
    skills: report.skills.map(rowOf),
    tools: toolsOf(report.skills, plan),
    fixes: plan.steps.filter((step) => step.needs.length > 0).map((step) => fixOf(step, plan)),
    losses,
  };
}

export function fixOf(step: Step, plan: Plan): Fix {
  const steps = stepsToRun(plan, [step.id]);
  const { id, tool, action, command, needs, source, inInstallAll } = step;
  return {
    id,
    tool,
    action,
    command,
    needs,
    source,
    inInstallAll,
    commands: steps.map(({ command }) => command),
    notes: [...new Set(steps.flatMap(({ notes, doubt }) => (doubt ? [doubt, ...notes] : notes)))],
    needsConfirmation: steps.some((each) => each.needsConfirmation),
    skills: step.skills.map(({ path }) => path),
    unblocks: step.unblocks.map(({ path }) => path),
  };
}

function rowOf({ path, name, description, status, muted, agents, dependencies }: SkillReport): SkillRow {
  return {
    id: path,
    name: oneLine(name),
    description: oneLine(description, DESCRIPTION_LENGTH),
    status,
    muted,
    agents,
    needs: dependencies.filter(({ required }) => required).map(needKey),
    lacks: dependencies.filter(isLacking).map(needKey),
  };
}

function toolsOf(skills: readonly SkillReport[], plan: Plan): ToolRow[] {
  const worst = new Map<string, Dependency>();
  for (const dependency of skills.flatMap((skill) => skill.dependencies)) {
    const other = worst.get(needKey(dependency));
    if (dependency.required && (!other || rank(dependency) > rank(other)))
      worst.set(needKey(dependency), dependency);
  }
  const unfixable = new Map(plan.unfixable.map((entry) => [entry.need, entry]));
  return [...worst].map(([need, { kind, name, state, version, wanted, path, reason, advice, homepage }]) => ({
    need,
    kind,
    name: oneLine(name),
    state,
    version,
    wanted,
    path,
    reason,
    advice: advice ?? unfixable.get(need)?.why,
    homepage,
  }));
}

function rank(dependency: Dependency): number {
  return isLacking(dependency) ? 2 : Number(dependency.state === 'unknown');
}
