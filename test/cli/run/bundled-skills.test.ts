import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { makeMachine } from '../../support/checks.ts';
import { ROOT } from '../../support/home.ts';
import { makeRunHome, needsBubblewrap } from '../../support/runs.ts';

test.for([
  'hello_world.SKILL.md',
  'restart_db.SKILL.md',
  'deploy_webapp.SKILL.md',
  'disk-usage',
  'checksum',
  'analyze_logs',
])('%s passes lint', async (name) => {
  const { exitCode, stdout } = await makeRunHome().cli(['lint', join(ROOT, 'skills', name)]);
  expect(exitCode).toBe(0);
  expect(stdout).not.toMatch(/WARN_|ERR_/);
});

test('those that stay in the sandbox run at once', async (context) => {
  needsBubblewrap(context);
  const home = makeRunHome();
  const file = home.write('data/small', 'abc');
  home.write('data/big one', 'x'.repeat(300_000));
  const sha256 = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';

  expect(await home.cli(['invoke', 'hello_world', '--name', '$(id)'])).toMatchObject({
    stdout: expect.stringMatching(/^Hello, \$\(id\)!/),
    stderr: '',
  });
  expect((await home.cli(['invoke', 'disk-usage', '--folder', 'data', '--top', '1'])).stdout).toMatch(
    /^ +[\d.]+ KiB {2}big one\n$/,
  );
  expect((await home.cli(['invoke', 'checksum', '--file', file])).stdout).toBe(`${sha256}\n`);
  expect(
    (await home.cli(['invoke', 'checksum', '--file', file, '--expect', sha256.toUpperCase()])).exitCode,
  ).toBe(0);
  expect((await home.cli(['invoke', 'checksum', '--file', file, '--expect', ''])).exitCode).toBe(1);
});

test('restart_db asks, since kubectl reaches the network and ~/.kube', async (context) => {
  needsBubblewrap(context);
  const home = makeRunHome();
  home.tool('kubectl', 'echo "$*"');
  const args = ['invoke', 'restart_db', '--db_name', 'pg'];
  expect(await home.cli(args)).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/~\/\.kube[^]*ERR_CONFIRMATION_REQUIRED/),
  });
  expect((await home.cli([...args, '--yes'])).stdout).toBe(
    'rollout restart deployment/pg --namespace=default\nrollout status deployment/pg --namespace=default --timeout=300s\n',
  );
});

test('restart_db takes --deployment too, and refuses kube-system', async () => {
  const home = makeRunHome();
  home.tool('kubectl', 'echo "$*"');
  const run = (...args: string[]) => home.cli(['invoke', 'restart_db', '--yes', '--no-sandbox', ...args]);
  expect((await run('--deployment', 'pg')).stdout).toMatch(/^rollout restart deployment\/pg /);
  for (const namespace of ['kube-system', ' Kube-System'])
    expect(await run('--deployment', 'pg', '--namespace', namespace)).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringMatching(/^ERR_PARAMETER_INVALID: restart_db forbids ".*" for --namespace/),
    });
});

test.for([0, 1])('deploy_webapp, when the rollout ends with %i', async (code) => {
  const home = makeRunHome();
  home.tool(
    'kubectl',
    `case "$1 $2" in get*) echo 7 ;; 'rollout status') exit ${code} ;; *) echo "$*" ;; esac`,
  );
  const args = ['--deployment', 'shop', '--image', 'shop:2', '--yes', '--no-sandbox'];
  expect(await home.cli(['invoke', 'deploy_webapp', ...args])).toMatchObject({
    exitCode: code,
    stdout:
      'set image deployment/shop shop=shop:2 --namespace=default\n' +
      'rollout undo deployment/shop --namespace=default --to-revision=7\n'.repeat(code),
  });
});

test('analyze_logs needs only Node, and groups what differs in numbers alone', async (context) => {
  needsBubblewrap(context);
  const home = makeRunHome();
  home.linkNode();
  const log = [
    '2026-01-01 10:00:00 INFO started with no error',
    '2026-01-01 10:00:01 [ERROR] query 17 timed out',
    '{"level":50,"msg":"query 204 timed out"}',
    '{"level":"warn","message":"disk is 91% full"}',
    '10.0.0.1 - - [01/Jan/2026] "GET /cart?id=3 HTTP/1.1" 502 17',
    '    at main (app.js:3)',
  ].join('\r\n');
  for (const file of [home.write('app.log', log), home.write('app.log.gz', gzipSync(log))])
    expect((await home.cli(['invoke', 'analyze_logs', '--file', file])).stdout.split('\n')).toEqual([
      'Lines: 6 | error: 3 | warning: 1 | info: 1 | debug: 0',
      '      2  error    line 2: query 17 timed out',
      '      1  error    line 5: 502 GET /cart',
      '',
    ]);
});

test('an example that lacks its tool asks for no attention, and is installed only by name', async () => {
  const home = makeMachine();
  // Whatever this machine has, the first on the PATH is a download that failed.
  home.write('bin/kubectl', '', 0o755);
  const health = await home.cli(['health', '--strict', '--json']);
  const { attention, skills } = JSON.parse(health.stdout);
  expect([health.exitCode, attention]).toEqual([0, 0]);
  expect(skills).toContainEqual(expect.objectContaining({ name: 'restart_db', status: 'unavailable' }));
  expect((await home.cli(['install-missing', '--dry-run', '--json'])).stdout).not.toContain('kubectl');
  expect((await home.cli(['install-missing', 'restart_db', '--dry-run'])).stdout).toContain('kubectl');
});
