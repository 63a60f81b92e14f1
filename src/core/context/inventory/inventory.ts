import { dirname } from 'node:path';
import { viewFor } from '../../health/report-view.ts';
import { withSkills, withSubjects, type PickedSkill, type Snapshot } from '../../health/scanned.ts';
import { needsAttention, type SkillReport, type Status } from '../../health/report.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import type { AgentId } from '../../agents/agent.ts';
import { fullName } from '../../text/full-name.ts';
import { selfCommand, shellLine } from '../self-command.ts';
import { gapsOf, labelOf, type Gap } from './gaps.ts';

/** What an agent may be told of a skill. No field holds shell text or a package that the skill chose. */
export interface InventorySkill {
  name: string;
  plugin?: string;
  kind?: SkillReport['kind'];
  description: string;
  status: Status;
  usable: boolean;
  missing_deps: string[];
  gaps: Gap[];
  /** Tools that work, but that an agent's PATH does not reach. */
  toolPaths: { name: string; path: string }[];
  path: string;
  agents: readonly AgentId[];
  project?: string;
  runnable: boolean;
  capabilities: string[];
  examples: string[];
}

/** What `context --json` prints. */
export interface Inventory {
  schema: 1;
  total: number;
  usable: number;
  unavailable: number;
  checkedAt: string;
  agent?: AgentId;
  /** What to type for `skillbar`, when that is not on PATH. */
  command?: string;
  skills: InventorySkill[];
  /** The servers, hooks and plugins that are broken. Absent when there are none. */
  integrations?: InventorySkill[];
}

/** Every skill; or, for an agent, those that it looks at, as it sees them. */
export function inventoryOf(scan: Snapshot, agent = scan.report.agent): Inventory {
  const { report, host, session } = scan;
  const isForModel = ({ skill }: PickedSkill): boolean => {
    const loadState = agent && skill.agents[agent];
    // Its author or the user keeps it from the model on purpose.
    return !(loadState?.kind === 'active' && loadState.unlisted);
  };
  const view = agent ? viewFor(scan, agent) : scan;
  const skills = withSkills(view).filter(isForModel).map(entryOf);
  const broken = view.report.integrations.some(needsAttention)
    ? withSubjects(view)
        .filter(({ row }) => row.kind && needsAttention(row))
        .map(entryOf)
    : undefined;
  const found = toolboxFor(scan).find('skillbar');
  const isOnPath = found !== undefined && host.path.includes(dirname(found));
  const command = isOnPath ? undefined : shellLine(selfCommand(session.env), host.os);
  return {
    schema: 1,
    ...totalsOf(skills),
    checkedAt: report.checkedAt,
    agent,
    command,
    skills,
    integrations: broken,
  };
}

/** Without the skills of projects other than the one that holds `cwd`: the agent will not load them there. */
export function inProject(inventory: Inventory, cwd: string | undefined): Inventory {
  const projects = new Set(
    [...inventory.skills, ...(inventory.integrations ?? [])].flatMap(({ project }) => project ?? []),
  );
  const here = cwd === undefined ? undefined : realPathOf(cwd);
  const near = [...projects].filter((project) => here && isInside(here, realPathOf(project)));
  const isHere = ({ project }: InventorySkill): boolean => project === undefined || near.includes(project);
  const skills = inventory.skills.filter(isHere);
  return { ...inventory, ...totalsOf(skills), skills, integrations: inventory.integrations?.filter(isHere) };
}

export function totalsOf(skills: InventorySkill[]): Pick<Inventory, 'total' | 'usable' | 'unavailable'> {
  return {
    total: skills.length,
    usable: skills.filter((skill) => skill.usable).length,
    unavailable: skills.filter((skill) => skill.status === 'unavailable').length,
  };
}

export function entryOf({ skill, row }: PickedSkill): InventorySkill {
  const gaps = gapsOf(fullName(row), row.dependencies);
  return {
    name: row.name,
    plugin: row.plugin,
    kind: row.kind,
    description: row.description,
    status: row.status,
    usable: row.usable,
    missing_deps: gaps.filter((gap) => gap.state !== 'unknown').map((gap) => gap.name),
    gaps,
    toolPaths: row.dependencies.flatMap((dependency) =>
      dependency.hiddenFromAgents && dependency.path
        ? [{ name: labelOf(dependency), path: dependency.path }]
        : [],
    ),
    path: row.path,
    agents: row.agents,
    project: skill.project,
    runnable: row.runnable,
    capabilities: skill.capabilities,
    examples: skill.examples.map((example) => example.input),
  };
}
