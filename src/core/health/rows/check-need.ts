import { causeOf } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { usesAbilityOf, withAbilities } from '../abilities/abilities.ts';
import { cannotVerify, withWarning, type Inspection } from '../inspection.ts';
import { KINDS } from '../kinds/kinds.ts';
import type { VersionAnswer } from '../programs/ask-version.ts';
import type { Dependency, Finding } from '../report.ts';

/** What was found, or will be. Skills that need the same tool get the same promise. */
export type Answer = VersionAnswer | Promise<VersionAnswer>;

export function askAbout(at: Inspection, need: Need): Answer {
  try {
    const answer = KINDS[need.kind].check(at, need);
    return usesAbilityOf(at.skill, need)
      ? Promise.resolve(answer).then((found) => withAbilities(at, need, found))
      : answer;
  } catch (error) {
    return Promise.reject(error);
  }
}

/** The dependency that an answer makes of a need. One check that fails does not cost the whole report. */
export function judgeNeed(
  at: Inspection,
  need: Need,
  result: PromiseSettledResult<VersionAnswer>,
): Dependency {
  const kind = KINDS[need.kind];
  const { gate, unseen } = at.judge?.environment ?? {};
  let finding: VersionAnswer =
    result.status === 'fulfilled' ? result.value : cannotVerify(need.name, causeOf(result.reason));
  if (finding.refusal) finding = { ...finding, refusal: undefined };

  const hidden = gate && need.gate && !at.skill.always && kind.gate?.(at, need, gate, finding);
  // What this machine has says nothing of the place where the agent's commands run.
  if (!hidden && unseen && (kind.is === 'tool' || kind.is === 'library'))
    return { ...dependencyOf(need, cannotVerify(need.name, unseen)), required: need.required && !need.quiet };
  if (hidden && (finding.state === 'ok' || finding.state === 'unknown' || finding.ability)) finding = hidden;

  if (!at.skill.always || !need.required || finding.state === 'ok' || !kind.waivedByAlways)
    return dependencyOf(need, finding);
  return dependencyOf(
    { ...need, required: false },
    withWarning(finding, msg('health.waived', { name: need.name })),
  );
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
    evidence: finding.evidence ?? evidence,
  };
}
