import { STATUSES } from '../../core/health/report.ts';
import type { Overview, SkillRow, ToolRow } from '../../shared/views.ts';
import { indexForSearch, type SearchIndex } from './search.ts';

/** The overview, sorted and indexed once, so that typing in the search box stays quick with thousands of skills. */
export interface Inventory extends Overview {
  skillById: Map<string, SkillRow>;
  toolByNeed: Map<string, ToolRow>;
  search: SearchIndex;
}

export function indexOverview(overview: Overview): Inventory {
  const byName = new Intl.Collator(undefined, { numeric: true });
  const skills = worstFirst(overview.skills.toSorted((a, b) => byName.compare(a.name, b.name)));
  return {
    ...overview,
    skills,
    skillById: new Map(skills.map((skill) => [skill.id, skill])),
    toolByNeed: new Map(overview.tools.map((tool) => [tool.need, tool])),
    search: indexForSearch(
      skills.map(({ id, name, needs, description }) => ({
        id,
        names: [name, ...needs.map(nameOfNeed)],
        prose: description,
      })),
    ),
  };
}

export function worstFirst(skills: readonly SkillRow[]): SkillRow[] {
  const rank = ({ status, muted, example }: SkillRow): number =>
    STATUSES.indexOf(status) + (muted || example ? STATUSES.length : 0);
  return skills.toSorted((a, b) => rank(a) - rank(b));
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
