import { randomUUID } from 'node:crypto';
import { msg } from '../../core/messages/message.ts';
import { SkillbarError } from '../../core/messages/errors.ts';

export interface TicketBox<Value> {
  issue(value: Value): string;
  redeem(ticket: string): Value;
}

/** Holds the one thing last shown for approval, so that a yes applies to that and to nothing else, once. */
export function createTicketBox<Value>(): TicketBox<Value> {
  let held: { ticket: string; value: Value } | undefined;
  return {
    issue: (value) => (held = { ticket: randomUUID(), value }).ticket,
    redeem(ticket) {
      if (held?.ticket !== ticket) throw outOfDate();
      const { value } = held;
      held = undefined;
      return value;
    },
  };
}

export function outOfDate(): SkillbarError {
  return new SkillbarError('ERR_OUT_OF_DATE', msg('window.outOfDate'), msg('window.lookAgain'));
}
