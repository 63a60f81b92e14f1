import { msg, type Text } from '../../../core/messages/message.ts';
import { AGENT_NAMES, type AgentId } from '../../../core/agents/agent.ts';
import { abilityNamed } from '../../../core/catalog/abilities.ts';
import type { Catalog } from '../../../core/catalog/catalog.ts';
import { KINDS } from '../../../core/health/kinds/kinds.ts';
import { allRows, isLacking, type Dependency, type SkillReport } from '../../../core/health/report.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import { valueKindOf } from '../../../core/install/keys/value-kind.ts';
import { stepsToRun, type Plan, type Step } from '../../../core/install/plan.ts';
import type { Problem } from '../../../core/messages/errors.ts';
import { distinct } from '../../../core/messages/speaker.ts';
import { needKey } from '../../../core/skills/need.ts';
import { fullName } from '../../../core/text/full-name.ts';
import { oneLine } from '../../../core/text/plain-text.ts';
import type { StepView, LossView, Overview, SkillRow, ToolRow } from '../../../shared/views.ts';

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
    skills: allRows(report).map(rowOf),
    tools: await toolsOf(checked),
    steps: plan.steps.filter((step) => step.needs.length > 0).map((step) => stepView(step, checked)),
    losses,
  };
}

export function stepView(step: Step, checked: Checked): StepView {
  const { plan, catalog } = checked;
  const steps = stepsToRun(plan, [step.id]);
  const { id, tool, action, via, needs, source } = step;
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
    commands: steps.map(({ command }) => command),
    notes: distinct(steps.flatMap(({ notes }) => notes)),
    warnings,
    needsConfirmation,
    review: needsConfirmation || warnings.length > 0 || choices.length > 0,
    choices:
      choices.length > 0 ? choices.map((other) => stepView({ ...other, choices: [] }, checked)) : undefined,
    summary: summaryOf(step),
    about: action === 'install' ? aboutOf(catalog, needs[0] ?? '', tool) : undefined,
    editsPath: steps.some((each) => each !== step && each.action === 'path'),
    skills: step.skills.map(({ path }) => path),
    unblocks: step.unblocks.map(({ path }) => path),
  };
}

function aboutOf(catalog: Catalog, need: string, name: string): Text | undefined {
  const [library] = (['python', 'node'] as const).filter((kind) => need.startsWith(`${kind}:`));
  if (library) return msg(`window.kind.${library}`);
  const command = need.slice(need.indexOf(':') + 1);
  const entry = catalog.byCommand(name) ?? catalog.byPackage(name) ?? catalog.byCommand(command);
  return oneLine(entry?.description ?? '') || undefined;
}

function summaryOf({ action, task }: Step): Text | undefined {
  if (action === 'sign-in') return msg('window.ownSignIn');
  if (task.kind === 'mode') return msg('window.makeExecutable');
  if (task.kind === 'line-ends') return msg('window.convertLineEnds');
  const file = task.kind === 'path' ? task.profile : 'file' in task ? task.file : undefined;
  return action === 'path' && file ? msg('window.addToPathIn', { file }) : undefined;
}

function rowOf(row: SkillReport): SkillRow {
  const { path, kind, description, status, muted, example, cameWith, agents, verdicts } = row;
  const required = row.dependencies.filter((dependency) => dependency.required);
  const lacking = required.filter(isLacking);
  const inferred = lacking.filter(({ origin }) => origin === 'inferred').map(needKey);
  const byAgent = Object.entries(verdicts).flatMap(([agent, verdict]) => {
    const own = lacking.filter(({ lackedBy }) => lackedBy?.includes(agent as AgentId) ?? true);
    const differs = verdict.status !== status || own.length !== lacking.length;
    return differs ? [[agent, { status: verdict.status, lacks: own.map(needKey) }] as const] : [];
  });
  return {
    id: path,
    kind,
    name: oneLine(fullName(row)),
    description: oneLine(description, DESCRIPTION_LENGTH),
    status,
    muted,
    example,
    cameWith,
    project: row.project,
    lastUsedAt: row.lastUsedAt,
    reason: status === 'invalid' ? (row.reason ?? row.problems[0]?.message) : undefined,
    agents,
    needs: required.map(needKey),
    lacks: [...new Set(lacking.map(needKey))],
    inferred: inferred.length > 0 ? inferred : undefined,
    byAgent: byAgent.length > 0 ? Object.fromEntries(byAgent) : undefined,
  };
}

async function toolsOf({ report, plan, host, catalog }: Checked): Promise<ToolRow[]> {
  const worst = new Map<string, Dependency>();
  for (const dependency of allRows(report).flatMap((skill) => skill.dependencies)) {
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
      name: oneLine(name).replaceAll('|', ' / '),
      state,
      version,
      wanted,
      path,
      reason,
      advice: advice ?? unfixable.get(need)?.why,
      homepage,
      remedy: files.get(need)
        ? 'setting'
        : kind === 'env' && state !== 'broken'
          ? 'variable'
          : KINDS[kind].is === 'tool' && abilityNamed(ability ?? '')?.lacks !== 'form'
            ? 'locate'
            : undefined,
      file: files.get(need),
      holds: kind === 'env' ? valueKindOf(name) : undefined,
      about: KINDS[kind].is === 'tool' ? aboutOf(catalog, need, name) : undefined,
    }),
  );
}

function rank(dependency: Dependency): number {
  return isLacking(dependency) ? 2 : Number(dependency.state === 'unknown');
}
