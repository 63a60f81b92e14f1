import { causeOf } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { usesAbilityOf, withAbilities } from '../abilities/abilities.ts';
import { cannotVerify, withWarning, type Inspection } from '../inspection.ts';
import { KINDS } from '../kinds/kinds.ts';
import type { VersionAnswer } from '../programs/ask-version.ts';
import type { Finding } from '../report.ts';

/** What is found of one need for this subject and agent. One check that fails does not cost the whole report. */
export async function checkNeed(at: Inspection, need: Need): Promise<Finding> {
  const kind = KINDS[need.kind];
  const { gate, unseen } = at.agent?.environment ?? {};
  let finding: VersionAnswer;
  try {
    finding = await kind.check(at, need);
    if (usesAbilityOf(at.subject, need)) finding = await withAbilities(at, need, finding);
  } catch (error) {
    finding = cannotVerify(need.name, causeOf(error));
  }
  if (finding.refusal) finding = { ...finding, refusal: undefined };

  const hidden = gate && need.gate && !at.subject.always && kind.gate?.(at, need, gate, finding);
  // What this machine has says nothing of the place where the agent's commands run.
  if (!hidden && unseen && (kind.is === 'tool' || kind.is === 'library'))
    return { ...cannotVerify(need.name, unseen), required: need.required && !need.quiet };
  if (hidden && (finding.state === 'ok' || finding.state === 'unknown' || finding.ability)) finding = hidden;

  if (!at.subject.always || !need.required || finding.state === 'ok' || !kind.waivedByAlways) return finding;
  return { ...withWarning(finding, msg('health.waived', { name: need.name })), required: false };
}
