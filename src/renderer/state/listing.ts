import type { AgentId } from '../../core/agents/agent.ts';
import { foldedUnder } from '../../core/health/order.ts';
import { needsAttention } from '../../core/health/report.ts';
import type { SkillRow, ToolRow } from '../../shared/views.ts';
import { TABS, type Filter, type Tab } from './filter.ts';
import { groupBy, lossOf, type Inventory } from './inventory.ts';
import { fold, matcherFor } from './search.ts';

/** Rows that stand behind one line until it is opened: those that came with an agent, and three kinds of the rest. */
export type Group = AgentId | 'unchecked' | 'unused' | 'examples';

/** `skills` are those that the item's buttons act on. */
export type ListItem = { key: string; skills: SkillRow[] } & (
  | { kind: 'skill'; skill: SkillRow }
  | { kind: 'tool'; tool: ToolRow }
  | { kind: 'group'; group: Group; isOpen: boolean }
);

export interface Listing {
  items: ListItem[];
  counts: Record<Tab, number>;
  /** All in the tab, and those of them that are in no group. */
  skills: SkillRow[];
  ungrouped: SkillRow[];
}

const SHORTEST_TOOL_QUERY = 2;

/** What the home page lists. `opened` are the groups that the user has opened. */
export function listing(inventory: Inventory, filter: Filter, opened: readonly Group[] = []): Listing {
  const { tab, agent, query, byTool } = filter;
  const matches = matcherFor(inventory.search, query);
  const matching = inventory.skills
    .filter(
      ({ id, agents }) => (!agent || agents.includes(agent)) && matches(inventory.search.texts.get(id) ?? ''),
    )
    .map((skill) => (agent ? { ...skill, ...skill.byAgent?.[agent] } : skill));
  const isCounted = (skill: SkillRow, each: Tab): boolean =>
    tabOf(skill) === each && !skill.example && (each !== 'working' || skill.status === 'ready');
  const counts = Object.fromEntries(
    TABS.map((each) => [each, matching.filter((skill) => isCounted(skill, each)).length]),
  ) as Listing['counts'];
  const skills = matching.filter((skill) => tab === 'all' || tabOf(skill) === tab);
  const groupOfRow = (skill: SkillRow): Group | undefined => (query ? undefined : groupOf(inventory, skill));
  const ungrouped = skills.filter((skill) => !groupOfRow(skill));
  const isNamed = ({ name }: { name: string }): boolean => query !== '' && matches(fold(name));

  const items = (): ListItem[] => {
    if (byTool) {
      const shown = skills.filter(({ example }) => !example);
      return toolItems(inventory, shown, tab === 'attention' ? 'lacks' : 'needs', isNamed);
    }
    // A search for a tool or a key finds the row that supplies it, too.
    const tools = query.length < SHORTEST_TOOL_QUERY ? [] : toolItems(inventory, skills, 'lacks', isNamed);
    const groups = groupBy(skills, (skill) => [groupOfRow(skill) ?? []].flat());
    return [
      ...ungrouped.filter(isNamed).map(skillItem),
      ...tools.filter(({ tool }) => isNamed(tool)),
      ...ungrouped.filter((skill) => !isNamed(skill)).map(skillItem),
      ...([...groups] as [Group, SkillRow[]][]).flatMap(([group, own]): ListItem[] => {
        const isOpen = opened.includes(group);
        return [
          { kind: 'group', key: group, group, isOpen, skills: own },
          ...(isOpen ? own.map(skillItem) : []),
        ];
      }),
    ];
  };
  return { items: items(), counts, skills, ungrouped };
}

function tabOf(skill: SkillRow): Tab {
  return needsAttention(skill) ? 'attention' : skill.muted && !skill.example ? 'muted' : 'working';
}

function groupOf(inventory: Inventory, skill: SkillRow): Group | undefined {
  const { example, muted, status } = skill;
  if (example) return 'examples';
  if (needsAttention(skill)) return foldedUnder(skill, lossOf(inventory, skill)?.at);
  if (muted || status === 'ready') return undefined;
  return status === 'unknown' ? 'unchecked' : 'unused';
}

function skillItem(skill: SkillRow): ListItem {
  return { kind: 'skill', key: skill.id, skill, skills: [skill] };
}

/** The skills regrouped by tool: those that the search names first, then those that do not work, then the most needed. */
function toolItems(
  inventory: Inventory,
  skills: readonly SkillRow[],
  which: 'needs' | 'lacks',
  isNamed: (tool: ToolRow) => boolean,
): (ListItem & { kind: 'tool' })[] {
  const rank = (tool: ToolRow): number => 2 * Number(isNamed(tool)) + Number(tool.state !== 'ok');
  return [...groupBy(skills, (skill) => skill[which])]
    .flatMap(([need, own]) => {
      const tool = inventory.toolByNeed.get(need);
      return tool ? [{ kind: 'tool' as const, key: need, tool, skills: own }] : [];
    })
    .sort((a, b) => rank(b.tool) - rank(a.tool) || b.skills.length - a.skills.length);
}
