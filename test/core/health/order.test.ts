import { expect, test } from 'vitest';
import { foldedUnder, mostUrgentFirst } from '../../../src/core/health/order.ts';

const row = (name: string, more = {}) => ({ name, status: 'unavailable' as const, muted: false, ...more });

test('problems are listed by loss, then by use, and what came with an agent is last and folded', () => {
  const rows = [
    row('lost', { cameWith: 'openclaw' }),
    row('today', { cameWith: 'openclaw', lastUsedAt: '2026-05-02' }),
    row('earlier', { lastUsedAt: '2026-05-01' }),
    row('sure-2'),
    row('sure-10'),
    row('likely', { status: 'at-risk' }),
    row('built-in', { cameWith: 'openclaw' }),
  ];
  const brokeAt = ({ name }: { name: string }) => (name === 'lost' ? '2026-04-01' : undefined);
  expect(mostUrgentFirst(rows.toReversed(), brokeAt)).toEqual(rows);
  expect(rows.filter((each) => foldedUnder(each, brokeAt(each)))).toMatchObject([{ name: 'built-in' }]);
});
