import { basename } from 'node:path';
import type { AgentId } from '../agents/agent.ts';
import { needKey } from '../skills/need.ts';
import { fullName } from '../text/full-name.ts';
import {
  allRows,
  needsAttention,
  isInUse,
  isLacking,
  type Dependency,
  type DependencyState,
  type Report,
} from './report.ts';

/** For each skill's path, the required dependencies that worked when last checked, and the tool that met each. */
export type Working = Record<string, Record<string, string>>;

/** One tool that worked and no longer does, however many skills lean on it. */
export interface Loss {
  /** The need's key, which finds it in a report. */
  need: string;
  tool: string;
  state: DependencyState;
  version?: string;
  skills: string[];
  /** Those that lost it, when it is not gone for all that load these skills. */
  agents?: AgentId[];
  /** It is not known to have worked. An agent's command has just failed on it. */
  observed?: boolean;
  at: string;
}

/** Compares a report with what worked before. A check that could not be made changes nothing. */
export function findLosses(before: Working, report: Report): { working: Working; losses: Loss[] } {
  if (report.host.shellFailure) return { working: before, losses: [] };

  const working: Working = {};
  const losses = new Map<string, Loss>();
  const names = new Set(report.skills.map((skill) => skill.name));
  for (const skill of allRows(report).filter(isInUse)) {
    for (const dependency of skill.dependencies.filter(({ required }) => required)) {
      // With the range in the key, a skill that is edited to want more has lost nothing.
      const key = `${needKey(dependency)} ${dependency.wanted ?? ''}`.trimEnd();
      const was = before[skill.path] ?? {};
      // What works for only some agents is kept under each one's name.
      const keyFor = (agent: AgentId): string => `${key} @${agent}`;
      const keep = (under: string, found: Dependency): void => {
        const tool = found.state === 'ok' ? toolOf(found) : (was[under] ?? was[key]);
        if (tool !== undefined) (working[skill.path] ??= {})[under] = tool;
      };
      // So that a failure is told of once.
      const seen = `${key} observed`;
      const isObserved = dependency.origin === 'observed';
      if (isObserved) (working[skill.path] ??= {})[seen] = dependency.name;
      if (!isLacking(dependency)) {
        keep(key, dependency);
        continue;
      }
      const { state, version, lackedBy = [], byAgent } = dependency;
      const loading = (Object.keys(skill.verdicts) as AgentId[]).filter((agent) =>
        isInUse(skill.verdicts[agent] ?? skill),
      );
      for (const agent of loading)
        if (!lackedBy.includes(agent)) keep(keyFor(agent), byAgent?.[agent] ?? dependency);

      const losing = lackedBy.filter((agent) => was[key] ?? was[keyFor(agent)]);
      const lost = was[key] ?? (losing[0] && was[keyFor(losing[0])]);
      const tool = lost ?? (isObserved && !was[seen] ? dependency.name : undefined);
      // A skill that is still there but broken is told of under the tool that broke it.
      if (tool === undefined || (dependency.kind === 'skill' && names.has(dependency.name))) continue;
      const loss = losses.get(tool) ?? {
        need: needKey(dependency),
        tool,
        state,
        version,
        skills: [],
        agents: [],
        ...(lost === undefined && { observed: true }),
        at: report.checkedAt,
      };
      losses.set(tool, loss);
      const isForAll = losing.length === loading.length && state !== 'off-path';
      loss.agents =
        isForAll || losing.length === 0
          ? undefined
          : loss.agents && [...new Set([...loss.agents, ...losing])];
      if (!loss.skills.includes(fullName(skill))) loss.skills.push(fullName(skill));
    }
  }

  const muted = new Set(
    allRows(report)
      .filter((skill) => skill.muted)
      .map(fullName),
  );
  // A skill and a server may share a name.
  for (const row of allRows(report).filter(needsAttention)) muted.delete(fullName(row));
  const told = [...losses.values()]
    .map((loss) => ({
      ...loss,
      skills: withDependents(loss.skills, report).filter((name) => !muted.has(name)),
    }))
    .filter((loss) => loss.skills.length > 0);
  return { working, losses: told };
}

export function worksAgain(loss: Loss, report: Report): boolean {
  const states = allRows(report)
    .filter((skill) => loss.skills.includes(fullName(skill)) || loss.skills.includes(skill.name))
    .flatMap((skill) => skill.dependencies.filter((dependency) => needKey(dependency) === loss.need))
    .flatMap(
      (dependency) => loss.agents?.map((agent) => dependency.byAgent?.[agent] ?? dependency) ?? dependency,
    )
    .map(({ state }) => state);
  return states.length > 0 && states.every((state) => state === 'ok');
}

function toolOf({ kind, name, anyOf, path }: Dependency): string {
  if (kind !== 'any-command' || !path) return name;
  return anyOf?.find((command) => basename(path).replace(/\.(exe|cmd|bat)$/i, '') === command) ?? name;
}

/** A skill names another without its plugin. */
function isNamed(full: string, name: string): boolean {
  return full === name || full.endsWith(`:${name}`);
}

function withDependents(broken: string[], report: Report): string[] {
  const chained = report.skills.filter((skill) => skill.dependencies.some(({ kind }) => kind === 'skill'));
  const names = new Set(broken);
  for (const name of names) {
    for (const skill of chained) {
      if (
        skill.dependencies.some(
          (need) => need.kind === 'skill' && isNamed(name, need.name) && isLacking(need),
        )
      ) {
        names.add(fullName(skill));
      }
    }
  }
  return [...names];
}
