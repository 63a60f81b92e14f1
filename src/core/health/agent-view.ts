import type { AgentId } from '../agents/agent.ts';
import { isInUse, isUsable, totalsOf, type Dependency, type Report, type SkillReport } from './report.ts';

/** One agent's view of a scan. Nothing is checked again. */
export function viewFor<Seen extends { report: Report }>(scan: Seen, agent: AgentId): Seen {
  return { ...scan, report: reportFor(scan.report, agent) };
}

/** The skills that an agent sees, with what it finds of each. */
export function reportFor(report: Report, agent: AgentId): Report {
  if (report.agent === agent) return report;
  const skills = report.skills
    .filter(({ agents }) => agents.includes(agent))
    .map((row) => rowFor(row, agent));
  return { ...report, agent, ...totalsOf(skills), skills };
}

function rowFor(row: SkillReport, agent: AgentId): SkillReport {
  const verdict = row.verdicts[agent];
  if (!verdict) return row;
  const { status, reason, shadowedBy } = verdict;
  return {
    ...row,
    status,
    usable: isUsable(status),
    reason: isInUse(verdict) ? undefined : reason,
    shadowedBy,
    verdicts: { [agent]: verdict },
    dependencies: row.dependencies.map((dependency) => dependencyFor(dependency, agent)),
  };
}

function dependencyFor(dependency: Dependency, agent: AgentId): Dependency {
  const { byAgent, lackedBy } = dependency;
  if (!byAgent && !lackedBy) return dependency;
  const own = byAgent?.[agent] ?? dependency;
  const lacks = lackedBy?.includes(agent);
  // Fixes are worked out for the worst finding. One serves another agent that lacks the thing in the same way.
  const fixed = lacks && own.state === dependency.state && own.path === dependency.path ? dependency : own;
  const { install, installSource, homepage, advice } = fixed;
  return {
    ...own,
    install,
    installSource,
    homepage,
    advice,
    byAgent: undefined,
    lackedBy: lacks ? [agent] : undefined,
  };
}
