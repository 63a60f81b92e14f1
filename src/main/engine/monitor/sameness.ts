import type { Dependency, SkillReport } from '../../../core/health/report.ts';
import type { Scan } from '../../../core/scan.ts';
import { isMapping } from '../../../core/files/data.ts';
import { fileIdentity } from '../../../core/files/file-identity.ts';

const FIX_FIELDS = new Set<string>([
  'install',
  'installSource',
  'homepage',
  'advice',
] satisfies (keyof Dependency)[]);

/** All that the plan, the overview and the watched places are made from, besides the rows. */
export function settingOf({ report, folders, config, host }: Scan, losses: unknown): string {
  // A manager that comes or goes changes the plan, and perhaps no row.
  const path = host.path.map((folder) => folder + fileIdentity(folder));
  return JSON.stringify([
    { ...report, checkedAt: undefined, skills: undefined },
    folders,
    config,
    path,
    losses,
  ]);
}

/** Whether two scans found the same of the same skills. It allocates next to nothing, since it runs every minute. */
export function haveSameRows(a: Scan, b: Scan, { fixes }: { fixes: boolean }): boolean {
  const isSameRow = (row: SkillReport, index: number): boolean =>
    a.skills[index]?.stamp === b.skills[index]?.stamp && isSame(row, b.report.skills[index], fixes);
  return a.skills.length === b.skills.length && a.report.skills.every(isSameRow);
}

function isSame(a: unknown, b: unknown, fixes: boolean): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return (
      Array.isArray(b) && a.length === b.length && a.every((item, index) => isSame(item, b[index], fixes))
    );
  if (!isMapping(a) || !isMapping(b)) return false;
  for (const key in a) if (!isSame(a[key], b[key], fixes) && (fixes || !FIX_FIELDS.has(key))) return false;
  for (const key in b)
    if (!(key in a) && b[key] !== undefined && (fixes || !FIX_FIELDS.has(key))) return false;
  return true;
}
