import { causeOf } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { usesAbilityOf, withAbilities } from '../abilities/abilities.ts';
import { cannotVerify, withWarning, type Inspection } from '../inspection.ts';
import { KINDS } from '../kinds/kinds.ts';
import type { VersionAnswer } from '../programs/ask-version.ts';
import type { Finding } from '../report.ts';

/** What was found, or will be. Skills that need the same tool get the same promise. */
export type Answer = VersionAnswer | Promise<VersionAnswer>;

export function askAbout(at: Inspection, need: Need): Answer {
  try {
    const answer = KINDS[need.kind].check(at, need);
    return usesAbilityOf(at.subject, need)
      ? Promise.resolve(answer).then((found) => withAbilities(at, need, found))
      : answer;
  } catch (error) {
    return Promise.reject(error);
  }
}

/** What an answer means for this subject and agent. One check that fails does not cost the whole report. */
export function findingOf(at: Inspection, need: Need, result: PromiseSettledResult<VersionAnswer>): Finding {
  const kind = KINDS[need.kind];
  const { gate, unseen } = at.agent?.environment ?? {};
  let finding: VersionAnswer =
    result.status === 'fulfilled' ? result.value : cannotVerify(need.name, causeOf(result.reason));
  if (finding.refusal) finding = { ...finding, refusal: undefined };

  const hidden = gate && need.gate && !at.subject.always && kind.gate?.(at, need, gate, finding);
  // What this machine has says nothing of the place where the agent's commands run.
  if (!hidden && unseen && (kind.is === 'tool' || kind.is === 'library'))
    return { ...cannotVerify(need.name, unseen), required: need.required && !need.quiet };
  if (hidden && (finding.state === 'ok' || finding.state === 'unknown' || finding.ability)) finding = hidden;

  if (!at.subject.always || !need.required || finding.state === 'ok' || !kind.waivedByAlways) return finding;
  return { ...withWarning(finding, msg('health.waived', { name: need.name })), required: false };
}
