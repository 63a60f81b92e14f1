import type { AgentId } from '../../core/agents/agent.ts';
import { mostUrgentFirst } from '../../core/health/order.ts';
import type { LossView, Overview, SkillRow, StepView, ToolRow } from '../../shared/views.ts';
import { indexForSearch, type SearchIndex } from './search.ts';

/** The overview, sorted and indexed once, so that typing in the search box stays quick with thousands of skills. */
export interface Inventory extends Overview {
  skillById: Map<string, SkillRow>;
  toolByNeed: Map<string, ToolRow>;
  stepsByNeed: Map<string, StepView[]>;
  /** The names that several skills have. */
  sharedNames: Set<string>;
  search: SearchIndex;
}

export function indexOverview(overview: Overview): Inventory {
  const skills = mostUrgentFirst(overview.skills, (skill) => lossOf(overview, skill)?.at);
  const names = groupBy(skills, ({ name }) => [name]);
  return {
    ...overview,
    skills,
    skillById: new Map(skills.map((skill) => [skill.id, skill])),
    toolByNeed: new Map(overview.tools.map((tool) => [tool.need, tool])),
    stepsByNeed: groupBy(overview.steps, ({ needs }) => needs),
    sharedNames: new Set([...names].flatMap(([name, copies]) => (copies.length > 1 ? name : []))),
    search: indexForSearch(
      skills.map(({ id, name, needs, description }) => ({
        id,
        names: [name, ...needs.map(nameOfNeed)],
        prose: description,
      })),
    ),
  };
}

/** Each item goes under every one of its keys. */
export function groupBy<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    for (const key of new Set(keysOf(item))) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  return groups;
}

/** The latest loss that still breaks it. */
export function lossOf({ losses }: Overview, { lacks }: SkillRow): LossView | undefined {
  return lacks.length > 0
    ? losses.find(({ need, restored }) => !restored && lacks.includes(need))
    : undefined;
}

export function nameOfNeed(need: string): string {
  return need.slice(need.indexOf(':') + 1).replaceAll('|', ' / ');
}

export function namesOf(skills: readonly SkillRow[]): string[] {
  return [...new Set(skills.map(({ name }) => name))];
}

export function rowsOf({ skillById }: Inventory, ids: readonly string[]): SkillRow[] {
  return ids.flatMap((id) => skillById.get(id) ?? []);
}

export function agentName({ agents }: Inventory, agent: AgentId): string {
  return agents.find(({ id }) => id === agent)?.name ?? agent;
}
