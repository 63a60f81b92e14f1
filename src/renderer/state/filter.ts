import type { AgentId } from '../../core/agents/agent.ts';

export const TABS = ['attention', 'working', 'muted'] as const;
export type Tab = (typeof TABS)[number];

export interface Filter {
  query: string;
  /** A search looks through every tab, until one is chosen. */
  tab: Tab | 'all';
  /** The tab that a search left, to which clearing it returns. */
  tabBefore?: Tab;
  agent?: AgentId;
  byTool: boolean;
}

export const NO_FILTER: Filter = { query: '', tab: 'attention', byTool: false };

export function withQuery(filter: Filter, query: string): Filter {
  const { tab, tabBefore } = filter;
  if (query && !filter.query && tab !== 'all') return { ...filter, query, tab: 'all', tabBefore: tab };
  return query ? { ...filter, query } : { ...filter, query, tab: tabBefore ?? tab, tabBefore: undefined };
}
