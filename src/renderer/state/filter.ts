import type { AgentId } from '../../core/agents/agent.ts';
import type { Status } from '../../core/health/report.ts';

export const TABS = ['attention', 'at-risk', 'ready', 'all'] as const;
export type Tab = (typeof TABS)[number];

export interface Filter {
  query: string;
  tab: Tab;
  /** The tab that a search left, to which clearing it returns. */
  tabBefore?: Tab;
  /** Narrows the All tab. */
  status?: Status | 'muted';
  agent?: AgentId;
  /** Lists skills where the tab would list fixes, and tools where it would list skills. */
  flipped: boolean;
}

export const NO_FILTER: Filter = { query: '', tab: 'attention', flipped: false };

export function listsFixes(tab: Tab): boolean {
  return tab === 'attention' || tab === 'at-risk';
}

export function withTab(filter: Filter, tab: Tab): Filter {
  return { ...filter, tab, flipped: filter.flipped && listsFixes(tab) === listsFixes(filter.tab) };
}

/** A search that is just starting looks through everything; the tabs then narrow it. */
export function withQuery(filter: Filter, query: string): Filter {
  if (query && !filter.query) return { ...withTab(filter, 'all'), query, tabBefore: filter.tab };
  if (query || !filter.tabBefore) return { ...filter, query };
  return { ...withTab(filter, filter.tabBefore), query, tabBefore: undefined };
}
