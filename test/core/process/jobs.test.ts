import { spawn, spawnSync } from 'node:child_process';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Launch } from '../../../src/core/process/job.ts';
import { killTree, processTree, signalAll } from '../../../src/core/process/kill-tree.ts';
import { startJob } from '../../../src/core/process/piped-job.ts';
import { startPtyJob } from '../../../src/core/process/pty-job.ts';
import { makeHome } from '../../support/home.ts';
import { uniqueSleep } from '../../support/runs.ts';

const launchOf = (script: string, timeoutSeconds?: number): Launch => ({
  argv: ['/bin/bash', '--norc', '-c', script],
  env: { PATH: '/usr/bin:/bin' },
  cwd: '/',
  timeoutSeconds,
});

function started<Job extends { cancel(): void }>(start: (hear: (chunk: string | Buffer) => void) => Job) {
  let output = '';
  const job = start((chunk) => void (output += chunk.toString()));
  onTestFinished(() => job.cancel());
  return { job, output: () => output };
}

const inPty = (launch: Launch) => started((hear) => startPtyJob(launch, hear));
const attached = (launch: Launch) =>
  started((hear) => startJob(launch, { mode: 'attached', onStdout: hear, onStderr: hear }));

describe.for([
  ['in a pty', inPty],
  ['attached', attached],
] as const)('a job %s', ([, start]) => {
  test('gives all of its output before its exit code', async () => {
    const { job, output } = start(launchOf('seq 1 20000; echo last >&2; exit 3'));
    expect(await job.exit).toEqual({ code: 3 });
    expect(output().trimEnd().split(/\r?\n/)).toEqual([
      ...Array.from({ length: 20_000 }, (_, n) => String(n + 1)),
      'last',
    ]);
  });

  test('that a signal killed has not succeeded', async () => {
    expect(await start(launchOf('kill -KILL $$')).job.exit).toEqual({ code: 137 });
  });

  test('is cancelled with its orphans, its other groups and what ignores SIGTERM', async () => {
    const sleep = uniqueSleep();
    const { job } = start(
      launchOf(`trap '' TERM HUP; (${sleep.command} &); set -m; ${sleep.command} & wait`),
    );
    await expect.poll(sleep.count).toBe(2);
    job.cancel();
    expect(await job.exit).toMatchObject({ stopped: 'cancelled' });
    await expect.poll(sleep.count).toBe(0);
  });

  test('gets to clean up when it is cancelled', async () => {
    const { job, output } = start(
      launchOf(`trap 'echo cleaned; exit' TERM; echo ready; while :; do sleep 0.1; done`),
    );
    await expect.poll(output).toContain('ready');
    job.cancel();
    await job.exit;
    expect(output()).toContain('cleaned');
  });

  test('times out, but not early when the limit is huge', async () => {
    expect(await start(launchOf('sleep 100', 0.1)).job.exit).toMatchObject({ stopped: 'timeout' });
    expect(await start(launchOf('sleep 0.1', 1e9)).job.exit).toEqual({ code: 0 });
  });
});

test('a pty takes input and a new size, and ignores both once it has ended', async () => {
  const { job, output } = inPty(launchOf('read word; echo "got $word"; stty size'));
  job.resize(100, 30);
  job.write('hi\r');
  await job.exit;
  expect(output()).toContain('got hi\r\n30 100');
  expect(() => [job.write('x'), job.resize(1, 1), job.cancel()]).not.toThrow();
});

test('a paused pty can be cancelled', async () => {
  const { job, output } = inPty(launchOf('yes'));
  await expect.poll(() => output().length).toBeGreaterThan(0);
  job.pause();
  job.cancel();
  expect(await job.exit).toMatchObject({ stopped: 'cancelled' });
});

test('a paused pty loses nothing when its program ends meanwhile', async () => {
  const { job, output } = inPty(launchOf('read; seq 1 300'));
  job.pause();
  job.write('\r');
  await job.exit;
  expect(output()).toMatch(/\b300\r\n$/);
});

test('a pty whose program ended before the first read loses nothing', async () => {
  const home = makeHome();
  const { job, output } = inPty(
    launchOf(`for n in {1..200}; do printf 語語語語語語語語語語; done; touch ${home.dir}/done`),
  );
  spawnSync('/bin/sh', ['-c', `until [ -e ${home.dir}/done ]; do sleep 0.05; done; sleep 0.05`], {
    timeout: 2000,
  });
  await job.exit;
  expect(output()).toBe('語'.repeat(2000));
});

test('an attached job that cannot start says so', async () => {
  const { job } = attached({ ...launchOf(''), argv: ['/absent/program'] });
  await expect(job.exit).rejects.toMatchObject({ code: 'ERR_START_FAILED' });
});

test('killTree ends a tree, and nothing beside it', async () => {
  const [inside, beside] = [uniqueSleep(), uniqueSleep()];
  const start = (script: string) => spawn('/bin/sh', ['-c', script], { stdio: 'ignore' });
  const tree = start(`${inside.command} & sh -c '${inside.command}; :'; :`);
  const neighbour = start(`exec ${beside.command}`);
  onTestFinished(() => void neighbour.kill());
  await expect.poll(() => [inside.count(), beside.count()]).toEqual([2, 1]);
  killTree(tree.pid!);
  await expect.poll(() => [inside.count(), beside.count()]).toEqual([0, 1]);
});

test.for([1, 0, -1, -4242, Number.NaN])('ending the tree of pid %d is refused', (pid) => {
  // Replaced, so that a fault here signals nothing.
  const kill = vi.spyOn(process, 'kill').mockReturnValue(true);
  onTestFinished(() => kill.mockRestore());
  expect(processTree(pid)).toEqual([]);
  killTree(pid);
  signalAll([pid, 4242], 'SIGKILL');
  expect(kill.mock.calls.map(([target]) => target)).toEqual([-4242, 4242]);
});

test('an unattended job has no input, and leaves a daemon that holds its output running', async () => {
  const sleep = uniqueSleep();
  const { job, output } = started((hear) =>
    startJob(launchOf(`read || echo no input; ${sleep.command} & echo $!`), {
      mode: 'unattended',
      onStdout: hear,
    }),
  );
  expect(await job.exit).toEqual({ code: 0 });
  const [said, daemon] = output().split('\n');
  onTestFinished(() => killTree(Number(daemon)));
  expect([said, sleep.count()]).toEqual(['no input', 1]);
});
