import { abbreviateHome } from '../../core/text/abbreviate-home.ts';
import { STATUSES } from '../../core/health/report.ts';
import type { Fix, Overview, SkillRow, ToolRow } from '../../shared/views.ts';

/** The overview, sorted and indexed once, so that typing in the search box stays quick with thousands of skills. */
export interface Inventory extends Overview {
  skillById: Map<string, SkillRow>;
  toolByNeed: Map<string, ToolRow>;
  /** By skill id: what a search looks through, folded. */
  searchText: Map<string, string>;
}

export function indexOverview(overview: Overview): Inventory {
  const byName = new Intl.Collator(undefined, { numeric: true });
  const rank = ({ status, muted }: SkillRow): number =>
    STATUSES.indexOf(status) + (muted ? STATUSES.length : 0);
  const skills = overview.skills.toSorted((a, b) => rank(a) - rank(b) || byName.compare(a.name, b.name));
  return {
    ...overview,
    skills,
    skillById: new Map(skills.map((skill) => [skill.id, skill])),
    toolByNeed: new Map(overview.tools.map((tool) => [tool.need, tool])),
    searchText: new Map(
      skills.map((skill) => [
        skill.id,
        fold([skill.name, skill.description, ...skill.needs.map(nameOfNeed)].join(' ')),
      ]),
    ),
  };
}

/** Case, and the full-width letters that an input method types, make no difference. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

export function nameOfNeed(need: string): string {
  return need.slice(need.indexOf(':') + 1);
}

export function namesOf({ skillById }: Inventory, ids: readonly string[]): string[] {
  return ids.flatMap((id) => skillById.get(id)?.name ?? []);
}

export function fixesFor({ fixes }: Inventory, need: string, skill?: string): Fix[] {
  return fixes.filter(
    (fix) => fix.needs.includes(need) && (skill === undefined || fix.skills.includes(skill)),
  );
}

export function abbreviate({ home }: Inventory, path: string | undefined): string | undefined {
  return path && abbreviateHome(path, home);
}
