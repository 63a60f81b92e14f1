import type { Fix, LossView, SkillRow, ToolRow } from '../../shared/views.ts';
import { nameOfNeed, type Inventory } from './inventory.ts';

/** What the user must do, in the order of the list. */
export const GROUPS = ['install', 'repair', 'key', 'signIn', 'setting', 'locate', 'stuck'] as const;
export type Group = (typeof GROUPS)[number];

/** One thing to do, and the skills that wait for it. */
export interface Todo {
  key: string;
  group: Group;
  title: string;
  /** Absent where nothing can be done, and the row is the skill's. */
  tool?: ToolRow;
  fix?: Fix;
  loss?: LossView;
  skills: SkillRow[];
  /** Those of `skills` that will then be ready. */
  unblocks: SkillRow[];
}

const GROUP_OF_ACTION: Partial<Record<Fix['action'], Group>> = { repair: 'repair', 'sign-in': 'signIn' };

/** All that these skills lack, each thing once: a recent loss first, then what unblocks most. */
export function todosOf(inventory: Inventory, skills: readonly SkillRow[]): Todo[] {
  const fixes = new Map<string, Fix[]>();
  for (const fix of inventory.fixes)
    for (const need of fix.needs) fixes.set(need, [...(fixes.get(need) ?? []), fix]);

  const todos = new Map<string, Todo>();
  const add = (skill: SkillRow, tool: ToolRow | undefined, fix?: Fix): void => {
    const key = fix?.id ?? tool?.need ?? skill.id;
    const group = fix ? (GROUP_OF_ACTION[fix.action] ?? 'install') : (tool?.remedy ?? 'stuck');
    const loss = inventory.losses.find(
      ({ need, restored }) => !restored && (tool ? need === tool.need : skill.lacks.includes(need)),
    );
    // A PATH fix is named for its folder, which says less than the tools in it.
    const title =
      fix?.action === 'path' ? fix.needs.map(nameOfNeed).join(', ') : (fix?.tool ?? tool?.name ?? skill.name);
    const todo = todos.get(key) ?? { key, group, title, tool, fix, loss, skills: [], unblocks: [] };
    todos.set(key, todo);
    if (todo.skills.at(-1) === skill) return;
    todo.skills.push(skill);
    const isAllItLacks = skill.lacks.length === 1 && !skill.unverified;
    if (fix ? fix.unblocks.includes(skill.id) : isAllItLacks && (group === 'key' || group === 'setting'))
      todo.unblocks.push(skill);
  };
  for (const skill of skills) {
    if (skill.lacks.length === 0) add(skill, undefined);
    for (const need of skill.lacks) {
      const tool = inventory.toolByNeed.get(need);
      const own = fixes.get(need)?.filter((fix) => fix.skills.includes(skill.id)) ?? [];
      if (own.length === 0) add(skill, tool?.remedy && tool);
      for (const fix of own) add(skill, tool, fix);
    }
  }
  return [...todos.values()].sort(
    (a, b) =>
      Number(Boolean(b.loss)) - Number(Boolean(a.loss)) ||
      b.unblocks.length - a.unblocks.length ||
      Number(b.fix?.inInstallAll ?? false) - Number(a.fix?.inInstallAll ?? false) ||
      b.skills.length - a.skills.length,
  );
}

/** What can be done about one need, for one skill or for all that lack it. */
export function todosFor(inventory: Inventory, need: string, id?: string): Todo[] {
  const skills = inventory.skills.filter(
    (skill) => (id ?? skill.id) === skill.id && skill.lacks.includes(need),
  );
  return todosOf(inventory, skills).filter(
    ({ tool, fix }) => fix?.needs.includes(need) ?? tool?.need === need,
  );
}
