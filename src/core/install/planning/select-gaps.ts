import { isInUse, isLacking } from '../../health/report.ts';
import { withSkills, type Scan } from '../../health/scanned.ts';
import { needKey } from '../../skills/need.ts';
import { isGap, type Gap } from '../gap.ts';

export interface Selection {
  /** Paths of skills. Without it, every skill that is in use, and neither muted nor one of Skillbar's examples. */
  skills?: string[];
  /** As `needKey` gives them, required or not. Without it, all that those skills require and lack. */
  needs?: string[];
}

/** What a plan is to close. A skill that is named brings along the skills that it depends on. */
export function selectGaps(scan: Scan, selection: Selection): Gap[] {
  const all = withSkills(scan);
  const inUse = all.filter(({ row }) => isInUse(row));
  const paths = selection.skills && new Set(selection.skills);
  const chosen = new Set(
    paths
      ? all.filter(({ row }) => paths.has(row.path) && row.status !== 'unsupported')
      : inUse.filter(({ row }) => !row.muted && !row.example),
  );
  const byName = new Map(inUse.map((each) => [each.row.name, each]));
  const keys = selection.needs && new Set(selection.needs);

  const gaps: Gap[] = [];
  for (const { skill, row } of chosen) {
    for (const dependency of row.dependencies) {
      const other = dependency.kind === 'skill' && isLacking(dependency) && byName.get(dependency.name);
      // That skill's own gaps stand for it, unless the two wait for each other.
      const isInCycle = row.problems.some(({ code }) => code === 'ERR_DEP_CYCLE');
      if (other && !isInCycle && other.row.dependencies.some(isLacking)) chosen.add(other);
      else if (keys ? keys.has(needKey(dependency)) && isGap(dependency) : isLacking(dependency))
        gaps.push({ skill, row, dependency });
    }
  }
  return gaps;
}
