import { oneLine } from '../../text/plain-text.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Parameter } from '../../skills/skill.ts';
import { BASE_DIR } from './mentions.ts';
import type { PlacedSlot } from './shell-script.ts';

/** A slot whose value the script hands on to be run, where no quoting of ours can reach. */
export interface ExecutedValue {
  slot: PlacedSlot;
  message: Text;
  /** The values that are let through, and how to say so. */
  accepts: RegExp;
  accepted: Text;
}

const HAZARDS = [
  { use: 'arithmetic', accepts: /^[+-]?\d+$/, accepted: msg('run.expected.wholeNumber') },
  {
    use: 'code',
    // No language gives emoji or CJK punctuation a meaning. PowerShell does take curly quotes for quotes.
    accepts: /^[\p{L}\p{M}\p{N}\p{Extended_Pictographic}\u3000-\u3011！（），：；？・ _.,:@%+=/-]*$/u,
    accepted: msg('run.expected.inert'),
  },
  { use: 'command', accepts: /^/, accepted: '' },
] as const;

export function executedValues(
  slots: readonly PlacedSlot[],
  parameters: readonly Parameter[],
): ExecutedValue[] {
  return slots.flatMap((slot) => {
    const type = parameters.find(({ name }) => name === slot.name)?.type;
    const isFreeText = slot.name !== BASE_DIR && (type === 'string' || type === 'path');
    const hazard = isFreeText ? HAZARDS.find(({ use }) => slot.uses.has(use)) : undefined;
    if (!hazard) return [];
    const message = msg(`run.executed.${hazard.use}`, { slot: `{{${oneLine(slot.name ?? '')}}}` });
    return [{ slot, message, accepts: hazard.accepts, accepted: hazard.accepted }];
  });
}
