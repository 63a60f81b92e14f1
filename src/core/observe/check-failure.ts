import { basename } from 'node:path';
import type { Dependency } from '../health/report.ts';
import type { PickedSkill, Scan } from '../health/scanned.ts';
import type { ScanContext } from '../host/session.ts';
import { checkOne } from '../install/planning/add-fixes.ts';
import type { Subject } from '../skills/skill.ts';
import { newSubject } from '../skills/blank.ts';
import type { Failure } from './failure-log.ts';
import { needOf, usesOf } from './observed-needs.ts';

/** `subjects` are those from whose folders nothing may be started. */
export type FailureContext = ScanContext & Pick<Scan, 'agents' | 'subjects'>;

/** A subject that needs just what was lacking, so that this gets the same verdict and fix as a skill's need. */
function subjectOf(failure: Failure): Subject {
  const { agent, kind, name, folder } = failure;
  const evidence = { file: '.', line: 0, text: name };
  const dir = folder ?? '';
  return newSubject({
    name: kind === 'file' ? basename(name) : name,
    dir,
    // A project's environment is then read like a skill's, and never started.
    format: folder ? 'folder' : 'single-file',
    bare: !folder,
    needs: [needOf(failure, { dir }, evidence)],
    uses: usesOf(failure, evidence),
    agents: { [agent]: { kind: 'active' } },
  });
}

export interface CheckedFailure extends PickedSkill {
  found: Dependency;
}

/** What the failure's agent finds of it now, with the fix. */
export async function checkFailure(context: FailureContext, failure: Failure): Promise<CheckedFailure> {
  const skill = subjectOf(failure);
  const row = await checkOne({ ...context, subjects: [...context.subjects, skill] }, skill, failure.agent);
  const [found] = row.dependencies as [Dependency];
  // Only the output chose this name, so no fix but the catalog's may rest on it.
  const isSound = found.installSource === 'catalog';
  return { skill, row, found: isSound ? found : { ...found, install: undefined, installSource: undefined } };
}
