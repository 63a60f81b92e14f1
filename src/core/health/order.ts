import { byNumbers } from '../text/number-order.ts';
import { isBroken, needsAttention, type SkillReport } from './report.ts';

type Row = Pick<SkillReport, 'name' | 'status' | 'muted' | 'example' | 'cameWith' | 'lastUsedAt'>;

/**
 * Recent losses and failures, then what the user uses, then the rest of the user's problems, and then those that came
 * with an agent. `brokeAt` gives the time of the loss or failure that still breaks a row.
 */
export function mostUrgentFirst<Each extends Row>(
  rows: readonly Each[],
  brokeAt: (row: Each) => string | undefined,
): Each[] {
  const later = (a = '', b = ''): number => Number(a < b) - Number(a > b);
  return rows.toSorted(
    (a, b) =>
      later(brokeAt(a), brokeAt(b)) ||
      later(a.lastUsedAt, b.lastUsedAt) ||
      rankOf(a) - rankOf(b) ||
      byNumbers(a.name.toLowerCase(), b.name.toLowerCase()),
  );
}

/** The agent behind whose one line a problem stands: it came with that agent, and was neither used nor lost. */
export function foldedUnder(row: Row, brokeAt: string | undefined): Row['cameWith'] {
  return row.lastUsedAt || brokeAt ? undefined : row.cameWith;
}

function rankOf(row: Row): number {
  if (row.example) return 5;
  if (!needsAttention(row)) return isBroken(row) ? 4 : 3;
  return row.cameWith ? 2 : Number(row.status === 'at-risk');
}
