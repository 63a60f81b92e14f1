import type { SkillRow, ToolRow } from '../../shared/views.ts';
import { listsFixes, TABS, type Filter, type Tab } from './filter.ts';
import { worstFirst, type Inventory } from './inventory.ts';
import { fold, matcherFor } from './search.ts';
import { GROUPS, todosOf, type Group, type Todo } from './todos.ts';

/** `skills` are those that muting the item would mute. */
export type ListItem = { key: string; skills: SkillRow[] } & (
  | { kind: 'heading'; group: Group; todos: Todo[] }
  | { kind: 'todo'; todo: Todo }
  | { kind: 'tool'; tool: ToolRow }
  | { kind: 'skill'; skill: SkillRow }
);

export interface Listing {
  items: ListItem[];
  counts: Record<Tab, number>;
  skills: SkillRow[];
}

export const IN_TAB: Record<Tab, (skill: SkillRow) => boolean> = {
  attention: ({ status, muted, example }) => status === 'unavailable' && !muted && !example,
  'at-risk': ({ status, muted, example }) => status === 'at-risk' && !muted && !example,
  ready: ({ status }) => status === 'ready',
  all: () => true,
};

/** What the home page lists. */
export function listing(inventory: Inventory, filter: Filter): Listing {
  const { tab, status, agent, query, flipped } = filter;
  const matches = matcherFor(inventory.search, query);
  const seen = agent
    ? worstFirst(
        inventory.skills
          .filter(({ agents }) => agents.includes(agent))
          .map((skill) => ({ ...skill, ...skill.byAgent?.[agent] })),
      )
    : inventory.skills;
  const matching = seen.filter(({ id }) => matches(inventory.search.texts.get(id) ?? ''));
  const counts = Object.fromEntries(TABS.map((each) => [each, matching.filter(IN_TAB[each]).length]));
  const skills = matching
    .filter(IN_TAB[tab])
    .filter(
      (skill) => tab !== 'all' || !status || (status === 'muted' ? skill.muted : skill.status === status),
    );

  const named = ({ name }: { name: string }): number => Number(query !== '' && matches(fold(name)));
  const items =
    listsFixes(tab) === flipped
      ? skills.toSorted((a, b) => named(b) - named(a)).map(skillItem)
      : flipped
        ? toolItems(inventory, skills, named)
        : todoItems(todosOf(inventory, skills));
  return { items, counts: counts as Listing['counts'], skills };
}

function skillItem(skill: SkillRow): ListItem {
  return { kind: 'skill', key: skill.id, skill, skills: [skill] };
}

/** The group with a recent loss leads. */
function todoItems(all: Todo[]): ListItem[] {
  const groups = new Set([...all.filter(({ loss }) => loss).map(({ group }) => group), ...GROUPS]);
  return [...groups].flatMap((group): ListItem[] => {
    const todos = all.filter((todo) => todo.group === group);
    if (todos.length === 0) return [];
    return [
      {
        kind: 'heading',
        key: group,
        group,
        todos,
        skills: [...new Set(todos.flatMap(({ skills }) => skills))],
      },
      ...todos.map((todo): ListItem => ({ kind: 'todo', key: todo.key, todo, skills: todo.skills })),
    ];
  });
}

function toolItems(
  inventory: Inventory,
  skills: readonly SkillRow[],
  named: (tool: ToolRow) => number,
): ListItem[] {
  const users = new Map<string, SkillRow[]>();
  for (const skill of skills)
    for (const need of skill.needs) if (!users.get(need)?.push(skill)) users.set(need, [skill]);
  const rank = (tool: ToolRow): number => 2 * named(tool) + Number(tool.state !== 'ok');
  return [...users]
    .flatMap(([need, own]) => {
      const tool = inventory.toolByNeed.get(need);
      return tool ? [{ kind: 'tool' as const, key: need, tool, skills: own }] : [];
    })
    .sort((a, b) => rank(b.tool) - rank(a.tool) || b.skills.length - a.skills.length);
}
