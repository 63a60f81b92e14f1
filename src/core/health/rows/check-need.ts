import { msg } from '../../messages/message.ts';
import { causeOf } from '../../messages/errors.ts';
import type { Need } from '../../skills/need.ts';

import type { VersionAnswer } from '../programs/ask-version.ts';
import { KINDS } from '../kinds/kinds.ts';
import { cannotVerify, withWarning, type Inspection } from '../inspection.ts';
import type { Dependency, Finding } from '../report.ts';

export async function checkNeed(at: Inspection, need: Need): Promise<Dependency> {
  let finding: VersionAnswer;
  try {
    finding = await KINDS[need.kind].check(at, need);
  } catch (error) {
    // One odd name must not cost the whole report.
    finding = cannotVerify(need.name, causeOf(error));
  }
  if (finding.refusal) finding = { ...finding, refusal: undefined };
  const isWaived =
    at.skill.always && need.required && finding.state !== 'ok' && KINDS[need.kind].waivedByAlways;
  if (!isWaived) return dependencyOf(need, finding);
  const warning = msg('health.waived', { name: need.name });
  return dependencyOf({ ...need, required: false }, withWarning(finding, warning));
}

export function dependencyOf(need: Need, finding: Finding): Dependency {
  const { kind, name, origin, wanted, evidence } = need;
  // A name from a bare list is reported as what it turned out to be.
  const sorted = kind === 'package' && !need.manager && finding.checkedAs?.name === name;
  return {
    kind: (sorted && finding.checkedAs?.kind) || kind,
    name,
    anyOf: kind === 'any-command' ? need.anyOf : undefined,
    manager: kind === 'package' ? need.manager : undefined,
    // A guess that cannot even be checked is no ground for doubting the skill.
    required: need.required && !(origin === 'inferred' && finding.state === 'unknown'),
    origin,
    wanted,
    ...finding,
    evidence,
  };
}
