import { msg, type Text } from '../../../core/messages/message.ts';
import { AGENT_NAMES, type AgentId } from '../../../core/agents/agent.ts';
import { abilityNamed } from '../../../core/catalog/abilities.ts';
import { KINDS } from '../../../core/health/kinds/kinds.ts';
import { isLacking, type Dependency, type SkillReport } from '../../../core/health/report.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import { stepsToRun, type Plan, type Step } from '../../../core/install/plan.ts';
import type { Problem } from '../../../core/messages/errors.ts';
import { distinct } from '../../../core/messages/speaker.ts';
import { needKey } from '../../../core/skills/need.ts';
import { oneLine } from '../../../core/text/plain-text.ts';
import type { Fix, LossView, Overview, SkillRow, ToolRow } from '../../../shared/views.ts';

export interface Checked extends Scan {
  plan: Plan;
}

const DESCRIPTION_LENGTH = 200;

export async function overviewOf(
  checked: Checked,
  losses: LossView[],
  problems: Problem[],
): Promise<Overview> {
  const { report, plan } = checked;
  return {
    host: report.host,
    agents: checked.agents.present.map((id) => ({
      id,
      name: AGENT_NAMES[id],
    })),
    problems: [...report.problems, ...problems],
    skills: report.skills.map(rowOf),
    tools: await toolsOf(checked),
    fixes: plan.steps.filter((step) => step.needs.length > 0).map((step) => fixOf(step, plan)),
    losses,
  };
}

export function fixOf(step: Step, plan: Plan): Fix {
  const steps = stepsToRun(plan, [step.id]);
  const { id, tool, action, via, needs, source, inInstallAll } = step;
  const choices = step.choices.flatMap((other) => plan.fallbacks.find((each) => each.id === other) ?? []);
  const needsConfirmation = steps.some((each) => each.needsConfirmation);
  const warnings = distinct(steps.flatMap((each) => [each.doubt ?? [], each.warnings].flat()));
  return {
    id,
    tool,
    action,
    via,
    needs,
    source,
    inInstallAll,
    commands: steps.map(({ command }) => command),
    notes: distinct(steps.flatMap(({ notes }) => notes)),
    warnings,
    needsConfirmation,
    review: needsConfirmation || warnings.length > 0 || choices.length > 0,
    choices: choices.length > 0 ? choices.map((other) => fixOf({ ...other, choices: [] }, plan)) : undefined,
    summary: summaryOf(step),
    editsPath: steps.some((each) => each !== step && each.action === 'path'),
    skills: step.skills.map(({ path }) => path),
    unblocks: step.unblocks.map(({ path }) => path),
  };
}

function summaryOf({ action, task }: Step): Text | undefined {
  if (action === 'sign-in') return msg('window.ownSignIn');
  if (task.kind === 'mode') return msg('window.makeExecutable');
  if (task.kind === 'line-ends') return msg('window.convertLineEnds');
  const file = task.kind === 'path' ? task.profile : 'file' in task ? task.file : undefined;
  return action === 'path' && file ? msg('window.addToPathIn', { file }) : undefined;
}

function rowOf(row: SkillReport): SkillRow {
  const { path, name, description, status, muted, example, agents, verdicts } = row;
  const required = row.dependencies.filter((dependency) => dependency.required);
  const lacking = required.filter(isLacking);
  const byAgent = Object.entries(verdicts).flatMap(([agent, verdict]) => {
    const own = lacking.filter(({ lackedBy }) => lackedBy?.includes(agent as AgentId) ?? true);
    const differs = verdict.status !== status || own.length !== lacking.length;
    return differs ? [[agent, { status: verdict.status, lacks: own.map(needKey) }] as const] : [];
  });
  return {
    id: path,
    name: oneLine(name),
    description: oneLine(description, DESCRIPTION_LENGTH),
    status,
    muted,
    example,
    agents,
    needs: required.map(needKey),
    lacks: [...new Set(lacking.map(needKey))],
    unverified: required.some(({ state }) => state === 'unknown') || undefined,
    byAgent: byAgent.length > 0 ? Object.fromEntries(byAgent) : undefined,
  };
}

async function toolsOf({ report, plan, host }: Checked): Promise<ToolRow[]> {
  const worst = new Map<string, Dependency>();
  for (const dependency of report.skills.flatMap((skill) => skill.dependencies)) {
    const other = worst.get(needKey(dependency));
    if (dependency.required && (!other || rank(dependency) > rank(other)))
      worst.set(needKey(dependency), dependency);
  }
  const unfixable = new Map(plan.unfixable.map((entry) => [entry.need, entry]));
  const files = new Map<string, string | undefined>();
  for (const [need, { kind, name, state }] of worst) {
    if (kind === 'config' && state === 'missing')
      files.set(
        need,
        (await import('../../../core/install/keys/agent-setting.ts')).switchFor(host, name)?.file,
      );
  }
  return [...worst].map(
    ([need, { kind, name, state, version, wanted, path, reason, advice, homepage, ability }]) => ({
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
      remedy: files.get(need)
        ? 'setting'
        : kind === 'env'
          ? 'key'
          : KINDS[kind].is === 'tool' && abilityNamed(ability ?? '')?.lacks !== 'form'
            ? 'locate'
            : undefined,
      file: files.get(need),
    }),
  );
}

function rank(dependency: Dependency): number {
  return isLacking(dependency) ? 2 : Number(dependency.state === 'unknown');
}
