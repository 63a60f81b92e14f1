import { statOf } from '../files/disk.ts';
import { viewFor } from '../health/report-view.ts';
import { isLacking, type Dependency, type SkillReport } from '../health/report.ts';
import { withSkills, type PickedSkill, type Scan } from '../health/scanned.ts';
import { needKey } from '../skills/need.ts';
import { skillSettings } from '../store/config.ts';
import { checkFailure } from './check-failure.ts';
import { forgetFailure, readFailures, type RecordedFailure } from './failure-log.ts';
import { evidenceFor, isSameNeed, needOf } from './observed-needs.ts';

/** A failure that is still so. */
export interface ListedFailure extends RecordedFailure {
  found: Dependency;
  /** Those whose need it has become. */
  skills: SkillReport[];
  /** What stands for a skill in a plan, where none owns it. */
  standIn?: PickedSkill;
}

// What no skill needs, and no agent has tried for so long, is no longer wanted.
const KEPT_MS = 30 * 24 * 3600 * 1000;

/** Checks each recorded failure again, and forgets those that work now. The newest is first. */
export async function listFailures(scan: Scan): Promise<ListedFailure[]> {
  const { places, agent, caches } = scan.session;
  const failures = readFailures(places).filter((each) => !agent || each.agent === agent);
  const listed = await Promise.all(failures.map((failure) => listedOf(scan, failure)));
  caches.save();
  return listed.filter((each) => each !== undefined);
}

async function listedOf(scan: Scan, failure: RecordedFailure): Promise<ListedFailure | undefined> {
  const { agent, kind, name, folder, lastAt } = failure;
  const owners = (failure.owners.length > 0 ? withSkills(viewFor(scan, agent)) : []).flatMap(
    ({ skill, row }) => {
      const evidence = evidenceFor(skill, failure);
      if (!evidence) return [];
      const need = needOf(failure, skill, evidence);
      const isDismissed = skillSettings(scan.config, skill).dismissed?.includes(needKey(need));
      return { row, isDismissed, found: row.dependencies.find((each) => isSameNeed(each, need)) };
    },
  );
  if (owners.length > 0 && owners.every(({ isDismissed }) => isDismissed)) return undefined;
  const lacking = owners.filter(({ found }) => found && isLacking(found));
  if (lacking[0]?.found)
    return { ...failure, found: lacking[0].found, skills: lacking.map(({ row }) => row) };

  const isGone = [folder, kind === 'file' && name].some((path) => path && !statOf(path));
  const isMet = owners.some(({ found }) => found?.required && found.state === 'ok');
  const checked =
    isGone || isMet || Date.now() - Date.parse(lastAt) > KEPT_MS
      ? undefined
      : await checkFailure(scan, failure);
  if (checked && checked.found.state !== 'ok')
    return { ...failure, found: checked.found, skills: [], standIn: checked };
  forgetFailure(scan.session.places, failure.id);
  return undefined;
}
