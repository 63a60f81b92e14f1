import { expect, onTestFinished, test, vi } from 'vitest';
import { probe } from '../../../src/core/process/probe.ts';
import { isAlive } from '../../support/is-alive.ts';
import { makeHome } from '../../support/home.ts';

const sh = (script: string, env = {}) =>
  probe({ argv: ['/bin/sh', '-c', script], env: { PATH: '/usr/bin:/bin', ...env } });

test('does not wait for a background child that holds its output, and ends it', async () => {
  const result = await sh('sleep 300 & echo $!');
  expect(result).toMatchObject({ code: 0, timedOut: false });
  await expect.poll(() => isAlive(result.stdout)).toBe(false);
});

test('bounds the output, and reports a signal and a failure to start', async () => {
  expect((await sh('head -c 20000000 /dev/zero')).stdout.length).toBeLessThan(5_000_000);
  expect(await sh('kill -9 $$')).toMatchObject({ code: 137, signal: 'SIGKILL', timedOut: false });
  expect(await probe({ argv: ['/no/such/program'], env: {} })).toMatchObject({
    code: 127,
    startError: 'ENOENT',
  });
});

test('runs in parallel, at most eight at a time', async () => {
  const { skills: folder } = makeHome();
  // Each counts those that are running, once it has seen a second one arrive.
  const script =
    'cd "$DIR"; : > run.$$; : > seen.$$; until [ $(ls seen.* | wc -l) -gt 1 ]; do sleep 0.05; done; sleep 0.1; ls run.* | wc -l; rm run.$$';
  const results = await Promise.all(Array.from({ length: 20 }, () => sh(script, { DIR: folder })));
  expect(results.filter(({ timedOut }) => timedOut)).toEqual([]);
  expect(Math.max(...results.map(({ stdout }) => Number(stdout)))).toBeLessThanOrEqual(8);
});

test('works without a temporary folder', async () => {
  vi.stubEnv('TMPDIR', '/no/such/folder');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await sh('echo fine')).toMatchObject({ code: 0, stdout: 'fine\n' });
});
