import type { Kind } from '../inspection.ts';
import { wishOf } from '../programs/check-executable.ts';
import { checkCommand, closedGate } from '../programs/find-command.ts';
import { checkVerified } from '../programs/verification.ts';

export const command: Kind<'command'> = {
  is: 'tool',
  noun: '',
  waivedByAlways: true,
  check: (at, need) =>
    need.verification ? checkVerified(at, need, need.verification) : checkCommand(at, wishOf(need)),
  gate: (at, { name }, gate, found) => closedGate(at, [name], gate, found),
};
