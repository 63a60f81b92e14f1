import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createJobs } from '../../src/main/engine/jobs/jobs.ts';
import { createMonitor } from '../../src/main/engine/monitor/monitor.ts';
import type { Overview } from '../../src/shared/views.ts';
import { creates, entry, makeMachine } from '../support/machine.ts';

test('the app shows declared needs first, and then scans once for a finished job and never for nothing', async () => {
  const machine = makeMachine();
  machine.tool(
    'brew',
    `PATH=/usr/bin:/bin; [ "$1" = install ] || exit 0; ${creates(join(machine.bin, 'quill'))}`,
  );
  machine.config({ catalog: ['quill', 'nib'].map((name) => entry(name, [{ manager: 'brew', name }])) });
  machine.needing('notes', ['quill']);
  machine.needing('sketch', ['nib']);

  let scans = 0;
  // The watcher then passes over the removal of this home.
  let isOver = false;
  onTestFinished(() => void (isOver = true));
  const overviews: Overview[] = [];
  const host = { root: join(machine.dir, 'root'), path: [machine.bin], isRoot: false };
  const session = machine.session({
    caller: 'app',
    host,
    onProgress: (progress) => (scans += Number(!progress)),
  });
  const monitor = createMonitor(
    session,
    (event, payload) => event === 'overview' && overviews.push(JSON.parse(payload as string)),
    () => isOver || jobs.isInstalling(),
  );
  const jobs = createJobs(session.places, monitor, () => undefined);

  const { plan } = await monitor.latest();
  expect(overviews.map(({ skills, steps }) => [skills.length, steps.length])).toEqual([
    [2, 0],
    [2, 2],
  ]);
  await monitor.refresh();
  expect(scans).toBe(1);

  const steps = plan.steps.filter(({ tool }) => tool === 'quill').map(({ id }) => id);
  await jobs.handlers['install:start']({ steps, confirmed: true });
  await expect.poll(() => jobs.isInstalling()).toBe(false);
  const { report } = await monitor.refresh();
  expect([report.skills.map(({ status }) => status), scans]).toEqual([['ready', 'unavailable'], 2]);
});
