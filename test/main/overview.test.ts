import { expect, test } from 'vitest';
import { planInstall } from '../../src/core/install/planning/plan-install.ts';
import { scan } from '../../src/core/scan.ts';
import { overviewOf } from '../../src/main/engine/monitor/overview.ts';
import { makeMachine } from '../support/checks.ts';
import { requires } from '../support/home.ts';
import { sh } from '../support/inferred.ts';

test('Locate is offered for a tool that is absent, and not where the skill must change', async () => {
  const machine = makeMachine();
  machine.skill('notes', requires({ bins: ['quill'] }));
  machine.skill('dates', {}, sh('date -v-1d +%F'));
  machine.tool('date', 'exit 1');
  const scanned = await scan(machine.session({ host: { root: machine.root } }));
  const { tools } = await overviewOf({ ...scanned, plan: await planInstall(scanned, {}) }, [], []);
  expect(tools.map(({ name, state, remedy }) => [name, state, remedy])).toEqual([
    ['date', 'broken', undefined],
    ['quill', 'missing', 'locate'],
  ]);
});
