import type { AgentId } from '../../core/agents/agent.ts';
import type { Status } from '../../core/health/report.ts';
import type { Fix, SkillRow, ToolRow } from '../../shared/views.ts';
import { fold, type Inventory } from './inventory.ts';

export const TABS = ['attention', 'at-risk', 'ready', 'all'] as const;
export type Tab = (typeof TABS)[number];

export interface Filter {
  query: string;
  tab: Tab;
  /** Narrows the All tab. */
  status?: Status | 'muted';
  agent?: AgentId;
  byTool: boolean;
}

export const NO_FILTER: Filter = { query: '', tab: 'attention', byTool: false };

export type ListItem = { key: string } & (
  | { kind: 'heading'; heading: 'byHand' | 'skillsHeading' }
  | { kind: 'fix'; fix: Fix }
  | { kind: 'tool'; tool: ToolRow; skills: string[] }
  | { kind: 'skill'; skill: SkillRow }
);

export interface Listing {
  items: ListItem[];
  counts: Record<Tab, number>;
  installAll: Fix[];
}

const IN_TAB: Record<Tab, (skill: SkillRow) => boolean> = {
  attention: ({ status, muted }) => status === 'unavailable' && !muted,
  'at-risk': ({ status, muted }) => status === 'at-risk' && !muted,
  ready: ({ status }) => status === 'ready',
  all: () => true,
};

/** What the home page lists. Where something is lacking, the fixes lead: a recent loss, then what unblocks most. */
export function listing(inventory: Inventory, filter: Filter): Listing {
  const words = fold(filter.query).split(/\s+/).filter(Boolean);
  const matching = inventory.skills.filter(
    ({ id, agents }) =>
      (!filter.agent || agents.includes(filter.agent)) &&
      words.every((word) => inventory.searchText.get(id)?.includes(word)),
  );
  const counts = Object.fromEntries(
    TABS.map((tab) => [tab, matching.filter(IN_TAB[tab]).length]),
  ) as Listing['counts'];
  const skills = matching
    .filter(IN_TAB[filter.tab])
    .filter((skill) => filter.tab !== 'all' || hasStatus(skill, filter.status));

  const leadsWithFixes = filter.tab === 'attention' || filter.tab === 'at-risk';
  const fixes = leadsWithFixes ? fixesOf(inventory, skills) : [];
  const installAll = fixes.filter((fix) => fix.inInstallAll);
  if (filter.byTool) return { items: toolItems(inventory, skills, 'needs', words), counts, installAll };

  const fixed = new Set(fixes.flatMap((fix) => fix.needs));
  const byHand = leadsWithFixes
    ? toolItems(inventory, skills, 'lacks', words).filter(({ key }) => !fixed.has(key))
    : [];
  const named = (skill: SkillRow): number => Number(words.every((word) => fold(skill.name).includes(word)));
  const sorted = words.length > 0 ? skills.toSorted((a, b) => named(b) - named(a)) : skills;
  const items: ListItem[] = [
    ...fixes.map((fix): ListItem => ({ kind: 'fix', key: fix.id, fix })),
    ...heading('byHand', byHand.length > 0),
    ...byHand,
    ...heading('skillsHeading', fixes.length + byHand.length > 0),
    ...sorted.map((skill): ListItem => ({ kind: 'skill', key: skill.id, skill })),
  ];
  return { items, counts, installAll };
}

function hasStatus(skill: SkillRow, status: Filter['status']): boolean {
  return status === undefined || (status === 'muted' ? skill.muted : skill.status === status);
}

function heading(name: 'byHand' | 'skillsHeading', shown: boolean): ListItem[] {
  return shown ? [{ kind: 'heading', key: name, heading: name }] : [];
}

function fixesOf({ fixes, losses }: Inventory, skills: readonly SkillRow[]): Fix[] {
  const ids = new Set(skills.map(({ id }) => id));
  const lost = new Set(losses.filter(({ restored }) => !restored).map(({ need }) => need));
  const isLost = (fix: Fix): number => Number(fix.needs.some((need) => lost.has(need)));
  const listed = (id: string): boolean => ids.has(id);
  return fixes
    .map((fix) => ({ ...fix, skills: fix.skills.filter(listed), unblocks: fix.unblocks.filter(listed) }))
    .filter((fix) => fix.skills.length > 0)
    .sort((a, b) => isLost(b) - isLost(a) || b.unblocks.length - a.unblocks.length);
}

function toolItems(
  inventory: Inventory,
  skills: readonly SkillRow[],
  which: 'needs' | 'lacks',
  words: string[],
): ListItem[] {
  const users = new Map<string, string[]>();
  for (const skill of skills) {
    for (const need of skill[which]) {
      if (!users.get(need)?.push(skill.id)) users.set(need, [skill.id]);
    }
  }
  const rank = ({ name, state }: ToolRow): number =>
    (words.some((word) => fold(name).includes(word)) ? 2 : 0) + Number(state !== 'ok');
  return [...users]
    .flatMap(([need, ids]) => {
      const tool = inventory.toolByNeed.get(need);
      return tool ? [{ kind: 'tool' as const, key: need, tool, skills: ids }] : [];
    })
    .sort((a, b) => rank(b.tool) - rank(a.tool) || b.skills.length - a.skills.length);
}
