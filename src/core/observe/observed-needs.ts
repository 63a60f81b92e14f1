import { join, relative } from 'node:path';
import { isInside, statOf } from '../files/disk.ts';
import type { ScanContext } from '../host/session.ts';
import { normalName } from '../host/site-packages.ts';
import { withDecisions } from '../infer/decisions.ts';
import type { Evidence, Need } from '../skills/need.ts';
import type { Subject, AbilityUse } from '../skills/skill.ts';
import { skillSettings } from '../store/config.ts';
import { readObservedNeeds, type Failure, type ObservedNeed } from './failure-log.ts';

/** The same subjects, each with the needs that an agent was seen to lack for it. */
export function addObservedNeeds(subjects: Subject[], { session, config }: ScanContext): Subject[] {
  const failures = readObservedNeeds(session.places);
  if (failures.length === 0) return subjects;
  const paths = new Set(failures.flatMap(({ owners }) => owners.map(({ path }) => path)));
  return subjects.map((subject) =>
    (paths.has(subject.path) ? failures : []).reduce((skill, failure) => {
      const evidence = evidenceFor(skill, failure);
      if (!evidence) return skill;
      const [need] = withDecisions([needOf(failure, skill, evidence)], skillSettings(config, skill));
      return need ? withNeed(skill, need, failure, evidence) : skill;
    }, subject),
  );
}

/** Undefined when the failure is not this skill's, or the file that showed it has been edited since. */
export function evidenceFor({ path, dir }: Subject, { owners, name }: ObservedNeed): Evidence | undefined {
  const owner = owners.find((each) => each.path === path);
  const stats = owner && statOf(join(dir, owner.file));
  return stats && Math.floor(stats.mtimeMs) <= Date.parse(owner.at)
    ? { file: owner.file, line: owner.line, text: name }
    : undefined;
}

/** What a failure makes a subject in `dir` need. */
export function needOf(
  { kind, name, folder }: Failure,
  { dir }: Pick<Subject, 'dir'>,
  evidence: Evidence,
): Need {
  const base = { name, required: true, origin: 'observed' as const, evidence: [evidence] };
  if (kind === 'python') return { ...base, kind, onlyImported: true };
  if (kind === 'file')
    return {
      ...base,
      kind,
      start: 'directly',
      name: dir && isInside(name, dir) ? relative(dir, name) : name,
    };
  if (kind === 'node' && folder && !isInside(folder, dir)) return { ...base, kind, inProjects: true };
  return { ...base, kind } as Need;
}

export function usesOf({ kind, name, ability }: Failure, evidence: Evidence): AbilityUse[] {
  return ability ? [{ kind: kind as AbilityUse['kind'], name, ability, evidence }] : [];
}

export function isSameNeed(a: Pick<Need, 'kind' | 'name'>, b: Pick<Need, 'kind' | 'name'>): boolean {
  return (
    a.kind === b.kind && (a.kind === 'python' ? normalName(a.name) === normalName(b.name) : a.name === b.name)
  );
}

function withNeed(skill: Subject, need: Need, failure: Failure, evidence: Evidence): Subject {
  const known = skill.needs.find((each) => isSameNeed(each, need));
  const { origin, required } = need;
  // What the author declares stands. What was inferred keeps its version and its evidence, and is now certain.
  const certain =
    known?.origin === 'inferred'
      ? ({ ...need, ...known, ...(need.kind === 'file' && need), origin, required, quiet: undefined } as Need)
      : (known ?? need);
  return {
    ...skill,
    needs: known ? skill.needs.map((each) => (each === known ? certain : each)) : [...skill.needs, need],
    uses: failure.ability ? [...(skill.uses ?? []), ...usesOf(failure, evidence)] : skill.uses,
  };
}
