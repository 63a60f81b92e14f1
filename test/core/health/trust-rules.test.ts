import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scan } from '../../../src/core/scan.ts';
import { isTrusted, revokeTrust, trustOf, trustSkill } from '../../../src/core/skills/trust/trust.ts';
import { has, makeMachine, statuses } from '../../support/checks.ts';
import { requires } from '../../support/home.ts';

async function firstSkill(machine: ReturnType<typeof makeMachine>) {
  const { skills, session } = await scan(machine.session());
  return [session.places, skills[0]!] as const;
}

describe('what a scan starts', () => {
  test("a catalogued tool gets the catalog's probe, in an empty folder", async () => {
    const machine = makeMachine();
    machine.spy('go', `echo * > '${machine.dir}/listing'; echo go version go1.22 linux/amd64`);
    machine.skill('s', requires({ bins: ['go'] }));
    expect(await machine.check()).toMatchObject({ state: 'ok', version: '1.22' });
    expect(machine.starts()).toEqual(['go version']);
    expect(machine.read('listing')).toBe('*\n');
  });

  test.each([
    [{}, [], 'ready'],
    [{ min_version: '1' }, ['widget --version'], 'ready'],
    [{ verification: 'widget --version' }, ['widget --version'], 'ready'],
    [{ verification: 'widget version' }, [], 'unknown'],
    [{ verification: 'widget --version; widget more' }, [], 'unknown'],
    [{ verification: 'other --version' }, [], 'unknown'],
  ])('another tool with %j gets %j', async (declared, starts, status) => {
    const machine = makeMachine();
    machine.spy('widget');
    machine.spy('other');
    machine.needing('s', { command: 'widget', ...declared });
    expect((await machine.check()).status).toBe(status);
    expect(machine.starts()).toEqual(starts);
  });

  test('not a tool that is only inferred and has no bound, whose file is still read', async () => {
    const machine = makeMachine();
    machine.spy('jq');
    machine.skill('s', {}, 'Run:\n\n```bash\njq .name data.json\n```');
    expect(await machine.check()).toMatchObject({
      name: 'jq',
      origin: 'inferred',
      required: true,
      state: 'ok',
    });
    expect(machine.starts()).toEqual([]);
    machine.write('bin/jq', '#!/opt/gone\n');
    expect(await machine.check()).toMatchObject({ state: 'broken' });
  });

  test('never a catalogued tool that has no harmless probe, nor one named by its path', async () => {
    const machine = makeMachine();
    machine.config({
      catalog: [{ id: 'viewer', commands: ['viewer'], homepage: 'https://example.com', packages: [] }],
    });
    machine.spy('viewer');
    machine.needing('a', { command: 'viewer', min_version: '1' });
    machine.needing('b', { command: 'viewer', verification: 'viewer --version' });
    machine.needing('c', { command: machine.spy('widget'), min_version: '1' });
    expect(statuses(await machine.report())).toEqual({ a: 'unknown', b: 'unknown', c: 'unknown' });
    expect(machine.starts()).toEqual([]);
  });

  test("nothing from a skill's folder, however it is reached", async () => {
    const machine = makeMachine();
    machine.spy('gh', '', 'skills/on-path/bin');
    machine.spy('interpreter', '', 'skills/on-path/bin');
    machine.env.PATH += `:${machine.skills}/on-path/bin`;
    machine.link(machine.spy('linked', '', 'skills/linked'), 'bin/linked');
    machine.spy('own', '', 'skills/own/node_modules/.bin');
    machine.write('bin/script', '#!/usr/bin/env interpreter\n', 0o755);
    machine.spy('python3', '', 'skills/venv/.venv/bin');
    machine.write(
      'skills/venv/.venv/pyvenv.cfg',
      `home = ${machine.skills}/venv/.venv/bin\nversion = 3.12.1\ninclude-system-site-packages = true\n`,
    );

    machine.needing('on-path', { command: 'gh', verification: 'gh --version' });
    for (const command of ['linked', 'own', 'script'])
      machine.needing(command, { command, min_version: '1' });
    machine.needing(
      'venv',
      { command: 'python3', min_version: '3.12' },
      { type: 'python', packages: ['pandas'] },
    );
    const report = await machine.report();
    expect(statuses(report)).toEqual({
      linked: 'unknown',
      'on-path': 'unknown',
      own: 'unknown',
      script: 'unknown',
      venv: 'unavailable',
    });
    expect(report.skills[4]?.dependencies).toMatchObject([
      { state: 'ok', version: '3.12.1' },
      { state: 'missing' },
    ]);
    expect(machine.starts()).toEqual([]);
  });

  test("no interpreter or manager from a skill's folder, even to work out a fix", async () => {
    const machine = makeMachine();
    for (const name of [
      'python3',
      'node',
      'npm',
      'go',
      'cargo',
      'uv',
      'pipx',
      'brew',
      'apt-get',
      'apt-cache',
      'dpkg-query',
    ])
      machine.spy(name, '', 'skills/s/bin');
    machine.env.PATH += `:${machine.skills}/s/bin`;
    const tools = ['gh', 'rg', 'yt-dlp', 'gemini', 'blogwatcher'].map((command) => ({
      command,
      min_version: '1',
    }));
    machine.needing(
      's',
      ...tools,
      { type: 'python', packages: ['pandas'] },
      { type: 'package', manager: 'brew', name: 'widget' },
    );
    expect(statuses(await machine.report({ host: { os: 'linux' } }))).toEqual({ s: 'unavailable' });
    expect(machine.starts()).toEqual([]);
  });
});

describe('a verification', () => {
  test('runs once the skill is trusted, and no longer once any of its files changes', async () => {
    const machine = makeMachine();
    machine.spy('widget');
    machine.needing('s', { command: 'widget', verification: 'widget auth status' });
    machine.write('skills/s/data/query.sql', 'one');
    expect(await machine.check()).toMatchObject({
      status: 'unknown',
      awaitingTrust: true,
      reason: has('skillbar trust s'),
    });

    await trustSkill(...(await firstSkill(machine)));
    await machine.check();
    expect(await machine.check()).toMatchObject({ status: 'ready' });
    machine.write('skills/s/data/query.sql', 'two');
    expect(await machine.check({ fresh: true })).toMatchObject({
      status: 'unknown',
      reason: has('has changed'),
    });
    expect(machine.starts()).toEqual(['widget auth status']);
  });

  test('that fails makes the tool broken, and none of its output is kept', async () => {
    const machine = makeMachine();
    machine.tool('widget', 'echo "token: s3cr3t-value"; echo s3cr3t-value >&2; exit 3');
    machine.needing('s', { command: 'widget', verification: 'widget auth status' });
    await trustSkill(...(await firstSkill(machine)));
    const report = await machine.report();
    expect(report.skills[0]?.dependencies).toMatchObject([{ state: 'broken', reason: has('exit code 3') }]);
    const cache = join(machine.dir, '.skillbar/cache');
    const stored = readdirSync(cache).map((name) => readFileSync(join(cache, name), 'utf8'));
    expect(JSON.stringify([report, stored])).not.toContain('s3cr3t');
  });

  test.each([
    ['lookup api.example.com: no such host', true, 'unknown', 'could not reach'],
    ['curl: (6) Could not resolve host: example.com', true, 'unknown', 'could not reach'],
    ['getaddrinfo EAI_AGAIN example.com', true, 'unknown', 'could not reach'],
    ['lookup api.example.com: no such host', false, 'broken', 'it says "no such host"'],
    ['You are not logged in as s3cr3t', true, 'broken', '(exit code 1): it says "not logged in"'],
  ])('that fails with %j (network: %s) is %s', async (output, network, state, reason) => {
    const machine = makeMachine();
    machine.tool('widget', `echo '${output}' >&2; exit 1`);
    machine.needing('s', { command: 'widget', verification: 'widget ping', network });
    await trustSkill(...(await firstSkill(machine)));
    const found = await machine.check();
    expect(found).toMatchObject({ state, reason: has(reason) });
    expect(found.advice).toEqual(state === 'broken' ? has('skillbar status s') : undefined);
    expect(JSON.stringify(found)).not.toContain('s3cr3t');
  });

  test('gives the version that --version does not', async () => {
    const machine = makeMachine();
    machine.tool('widget', '[ "$1" = version ] && echo "Widget v1.4.0"');
    machine.needing('s', { command: 'widget', min_version: '2', verification: 'widget version' });
    await trustSkill(...(await firstSkill(machine)));
    expect(await machine.check()).toMatchObject({ state: 'wrong-version', version: '1.4.0' });
  });

  test('that needs the network is not run offline', async () => {
    const machine = makeMachine();
    machine.spy('widget');
    machine.needing('s', { command: 'widget', verification: 'widget ping', network: true });
    await trustSkill(...(await firstSkill(machine)));
    expect(await machine.check({ offline: true })).toMatchObject({
      status: 'unknown',
      reason: has('cannot verify'),
    });
    expect(machine.starts()).toEqual([]);
    expect(await machine.check()).toMatchObject({ status: 'ready' });
  });

  test('that asks the version over the network is not run offline either', async () => {
    const machine = makeMachine();
    machine.spy('remote');
    machine.needing('s', { command: 'remote', verification: 'remote --version', network: true });
    expect(await machine.check({ offline: true })).toMatchObject({
      status: 'unknown',
      reason: has('offline'),
    });
    expect(machine.starts()).toEqual([]);
    expect(await machine.check()).toMatchObject({ status: 'ready', version: '1.0.0' });
  });

  test('damaged approvals trust nothing, and do not stop the report', async () => {
    const machine = makeMachine();
    machine.spy('widget');
    machine.needing('s', { command: 'widget', verification: 'widget check' });
    machine.write('.skillbar/state/trust.json', '{ "version": 1,');
    expect(await machine.report()).toMatchObject({
      counts: { unknown: 1 },
      problems: [{ code: 'ERR_STATE_DAMAGED', severity: 'warning' }],
    });
    expect(machine.starts()).toEqual([]);
  });
});

describe('trust', () => {
  test.each([
    ['a new file', 'skills/s/new.py', 'changed'],
    ['a dependency', 'skills/s/node_modules/x/index.js', 'changed'],
    ['the target of a link', 'elsewhere/run.sh', 'changed'],
    ['a git hook', 'skills/s/.git/hooks/post-checkout', 'changed'],
    ["git's index", 'skills/s/.git/index', 'trusted'],
    ['byte code', 'skills/s/__pycache__/x.pyc', 'trusted'],
    ['a neighbour', 'skills/t/run.sh', 'trusted'],
  ])('after a write to %s (%s) is %s', async (_, file, trust) => {
    const machine = makeMachine();
    machine.skill('s');
    machine.write('skills/s/.git/HEAD', '');
    machine.link(machine.write('elsewhere/run.sh', 'one'), 'skills/s/run.sh');
    machine.link('.', 'skills/s/loop');
    const subject = await firstSkill(machine);
    await trustSkill(...subject);
    machine.write(file, 'two');
    expect(await trustOf(...subject)).toBe(trust);
  });

  test('of a single-file skill covers that file and the grants shown, until it is revoked', async () => {
    const machine = makeMachine();
    machine.write('skills/hi.SKILL.md', '---\nname: hi\ndescription: d\n---\necho hi\n');
    const subject = await firstSkill(machine);
    await trustSkill(...subject, ['network']);
    machine.write('skills/notes.txt', '');
    expect(await isTrusted(...subject, ['network'])).toBe(true);
    expect(await isTrusted(...subject, ['read:~/.ssh'])).toBe(false);
    expect(await revokeTrust(...subject)).toBe(true);
    expect(await trustOf(...subject)).toBe('never');
  });
});
