import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe } from '../../../src/core/process/probe.ts';
import { toolboxFor } from '../../../src/core/host/toolbox.ts';
import { scan } from '../../../src/core/scan.ts';
import { has, makeMachine, statuses } from '../../support/checks.ts';
import { isAlive } from '../../support/is-alive.ts';
import { requires } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';

describe('a file that cannot run', () => {
  test.each([
    [
      'an interpreter that is gone',
      '#!/opt/gone/python3.9\n',
      0o755,
      'interpreter /opt/gone/python3.9, which is gone',
    ],
    [
      'an interpreter that env cannot find',
      '#!/usr/bin/env -S gonelang -w\n',
      0o755,
      'gonelang, which is not on PATH',
    ],
    ['CRLF', '#!/bin/sh\r\necho hi\r\n', 0o755, '"/bin/sh\\r"'],
    ['no execute bit', '#!/bin/sh\n', 0o644, 'no execute permission'],
    ['no content', '', 0o755, 'empty file'],
    ['a web page', '<!DOCTYPE html>\n<h1>404</h1>', 0o755, 'web page'],
    ['a pointer of Git LFS', 'version https://git-lfs.github.com/spec/v1\nsize 12\n', 0o755, 'Git LFS'],
  ])('with %s is broken, and says so', async (_, content, mode, cause) => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget'] }));
    const path = machine.write('bin/widget', content, mode);
    expect(await machine.check()).toMatchObject({
      status: 'unavailable',
      state: 'broken',
      path,
      reason: has(cause),
    });
  });

  test('a dangling symlink is broken, unless the shell would go on to a good copy', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget'] }));
    machine.link('/opt/gone/widget', 'bin/widget');
    expect(await machine.check()).toMatchObject({ state: 'broken', reason: has('/opt/gone/widget is gone') });
    const path = machine.tool('widget', '', 'later');
    machine.env.PATH += `:${machine.dir}/later`;
    expect(await machine.check()).toMatchObject({ state: 'ok', path });
  });

  test('a real binary is broken when cut short, for another machine, or without its loader', async (context) => {
    if (process.platform !== 'linux') return context.skip('reads ELF files');
    const binary = readFileSync('/bin/ls');
    const loader = /\/ld-[\w.-]+/.exec(binary.toString('latin1', 0, 4096));
    needs(context, loader, 'a dynamically linked /bin/ls');
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget'] }));
    const reasonFor = async (bytes: Buffer, host = {}) => {
      machine.write('bin/widget', bytes, 0o755);
      return (await machine.check({ host })).reason;
    };
    expect(await reasonFor(binary)).toBeUndefined();
    expect(await reasonFor(binary.subarray(0, 6000))).toContain('cut short');
    expect(await reasonFor(binary, { arch: process.arch === 'x64' ? 'arm64' : 'x64' })).toContain(
      'is built for',
    );
    expect(await reasonFor(binary, { os: 'darwin' })).toContain('is a Linux program');
    binary.write('/no', loader.index);
    expect(await reasonFor(binary)).toContain('needs the loader');
  });

  test('a catalogued tool that fails to start is broken, with its message and no secret', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['gh'] }));
    machine.env.GH_TOKEN = 'ghp_0123456789';
    machine.tool(
      'gh',
      'echo "gh: error while loading shared libraries: libx.so.1.2 $GH_TOKEN" >&2; exit 127',
    );
    expect(await machine.check()).toMatchObject({ state: 'broken', reason: has('libx.so.1.2 $GH_TOKEN') });
  });

  test('sg is not taken for ast-grep, and is not started', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['sg'] }));
    machine.link(machine.spy('newgrp'), 'bin/sg');
    expect(await machine.check()).toMatchObject({ state: 'broken', reason: has('another program') });
    expect(machine.starts()).toEqual([]);
    rmSync(join(machine.bin, 'sg'));
    machine.tool('sg', 'echo "ast-grep 0.39.5"');
    expect(await machine.check()).toMatchObject({ state: 'ok', version: '0.39.5' });
  });
});

test.each([
  ['exit 0', 'ok'],
  ['echo 0.30.0', 'ok'],
  ['echo "sg: group --version does not exist" >&2; exit 1', 'broken'],
  ['echo sg from util-linux 2.41', 'broken'],
])('an sg that does `%s` is %s', async (script, state) => {
  const machine = makeMachine();
  machine.skill('s', requires({ bins: ['sg'] }));
  machine.tool('sg', script);
  expect(await machine.check()).toMatchObject({ state });
});

describe('versions', () => {
  test.each([
    [{ min_version: '2.0.0' }, 'wrong-version', 'gh 1.9.2 is older than 2.0.0'],
    [{ max_version: '1.8' }, 'wrong-version', 'gh 1.9.2 is newer than 1.8'],
    [{ min_version: '1.9.2', max_version: '1.9' }, 'ok', undefined],
  ])('gh 1.9.2 against %j is %s', async (bounds, state, reason) => {
    const machine = makeMachine();
    machine.tool('gh', 'echo "gh version 1.9.2 (2021-04-20)"');
    machine.needing('s', { command: 'gh', ...bounds });
    const found = await machine.check();
    expect([found.state, found.version, found.reason]).toEqual([state, '1.9.2', reason]);
  });

  test('an old copy is said to hide a good one', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget>=2.0'] }));
    machine.tool('widget', 'echo v1.4 >&2');
    const path = machine.tool('widget', 'echo widget 2.1', 'later');
    machine.env.PATH += `:${machine.dir}/later`;
    expect(await machine.check()).toMatchObject({
      state: 'wrong-version',
      hides: { path, version: '2.1' },
      reason: has(`hides ${path}`),
    });
  });

  test('an old copy that two folders of the PATH lead to is started once', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget>=2.0'] }));
    machine.spy('widget', 'echo 1.4');
    symlinkSync(machine.bin, join(machine.dir, 'again'));
    machine.env.PATH += `:${machine.dir}/again`;
    expect(await machine.check()).toMatchObject({ state: 'wrong-version' });
    expect(machine.starts()).toHaveLength(1);
  });

  test.each(['echo hello', 'echo "usage: widget, since 1.2" >&2; exit 2'])(
    'a tool that tells none (%s) is unknown',
    async (script) => {
      const machine = makeMachine();
      machine.tool('widget', script);
      machine.needing('s', { command: 'widget', min_version: '2' });
      expect(await machine.check()).toMatchObject({ status: 'unknown', state: 'unknown' });
    },
  );

  test('a probe that hangs is killed with its children, and gives unknown', async () => {
    const machine = makeMachine();
    machine.tool('widget', `trap '' TERM; /bin/sleep 300 & echo $! > '${machine.dir}/child'; wait`);
    machine.needing('s', { command: 'widget', min_version: '2' });
    expect(await machine.check()).toMatchObject({ status: 'unknown', reason: has('timed out') });
    await expect.poll(() => isAlive(machine.read('child'))).toBe(false);
  });

  test('a tool is asked once for all skills, and again only when it changes', async () => {
    const machine = makeMachine();
    machine.spy('widget', 'read line; echo 1.0');
    machine.needing('a', { command: 'widget', min_version: '1' });
    machine.needing('b', { command: 'widget', min_version: '2' });
    await machine.report();
    expect(statuses(await machine.report())).toEqual({ a: 'ready', b: 'unavailable' });
    expect(machine.starts()).toEqual(['widget --version']);

    machine.spy('widget', 'echo 2.0');
    expect(statuses(await machine.report())).toEqual({ a: 'ready', b: 'ready' });
    await machine.report({ fresh: true });
    machine.config({ cacheTtl: 0 });
    await machine.report();
    await machine.report();
    expect(machine.starts()).toHaveLength(5);
    rmSync(join(machine.bin, 'widget'));
    expect(statuses(await machine.report())).toEqual({ a: 'unavailable', b: 'unavailable' });
  });
});

describe('shims', () => {
  test.each([
    ['pyenv', 'exec "HOME/bin/pyenv" exec "$program" "$@"', '.pyenv/shims', '.pyenv/version'],
    ['rbenv', 'exec "HOME/bin/rbenv" exec "$program" "$@"', '.rbenv/shims', '.rbenv/version'],
    ['asdf', 'exec asdf exec "widget" "$@"', '.asdf/shims', '.tool-versions'],
    ['mise', 'link to mise', '.local/share/mise/shims', '.config/mise/config.toml'],
    ['volta', 'link to volta-shim', '.volta/bin', '.volta/tools/user/platform.json'],
  ])("%s's is broken until a version is selected", async (manager, shim, folder, selection) => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget'] }));
    const real = machine.tool('widget', '', 'versions');
    machine.spy(
      manager,
      `[ -f ~/${selection} ] && echo '${real}' && exit; echo 'No version is set for widget' >&2; exit 126`,
    );
    machine.spy('volta-shim');
    if (shim.startsWith('link'))
      machine.link(join(machine.bin, shim.slice('link to '.length)), `${folder}/widget`);
    else machine.tool('widget', shim.replace('HOME', machine.dir), folder);
    machine.env.PATH += `:${join(machine.dir, folder)}`;

    expect(await machine.check()).toMatchObject({
      state: 'broken',
      reason: has('No version is set for widget'),
    });
    machine.write(selection, '1.0');
    expect(await machine.check()).toMatchObject({ state: 'ok' });
    expect(machine.starts()).toEqual([`${manager} which widget`, `${manager} which widget`]);
    rmSync(real);
    expect(await machine.check()).toMatchObject({ state: 'broken' });
  });

  test.each([
    ['its version file', {}, '3.11.9'],
    ['its variable', { PYENV_VERSION: '3.12.1:3.11.9' }, '3.12.1'],
  ])('what pyenv selects by %s is started, and neither pyenv nor the shim', async (_, env, version) => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget>=3'] }));
    const shim = machine.tool('widget', `exec "${machine.spy('pyenv')}" exec widget "$@"`, '.pyenv/shims');
    for (const each of ['3.11.9', '3.12.1'])
      machine.spy('widget', `echo ${each}`, `.pyenv/versions/${each}/bin`);
    machine.write('.pyenv/version', '3.11.9\n');
    Object.assign(machine.env, env, { PATH: `${machine.bin}:${machine.dir}/.pyenv/shims` });
    expect(await machine.check()).toMatchObject({ state: 'ok', path: shim, version });
    expect(machine.starts()).toEqual(['widget --version']);
  });

  test('one whose manager was removed is broken', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget'] }));
    machine.tool('widget', 'exec "/opt/gone/pyenv" exec "$program" "$@"');
    expect(await machine.check()).toMatchObject({
      state: 'broken',
      reason: has('pyenv, which is no longer there'),
    });
  });
});

describe('where tools are looked for', () => {
  test.each(['.local/bin', 'go/bin', '.cargo/bin', '.nvm/versions/node/v22.1.0/bin'])(
    'one in ~/%s is off-path, and is not started',
    async (folder) => {
      const machine = makeMachine();
      machine.skill('s', requires({ bins: ['gh'] }));
      const path = machine.spy('gh', '', folder);
      expect(await machine.check()).toMatchObject({ status: 'unavailable', state: 'off-path', path });
      expect(machine.starts()).toEqual([]);
    },
  );

  test('a relative PATH entry and a folder of that name supply nothing', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['vitest'] }));
    machine.write('bin/vitest/inside', '');
    machine.env.PATH += ':node_modules/.bin:';
    expect(await machine.check()).toMatchObject({ state: 'missing' });
  });

  test.each([
    ['toolPaths', { toolPaths: { widget: '~/builds/widget-v2' } }, 'widget-v2'],
    ["the skill's path", { skills: { s: { path: ['~/builds'] } } }, 'widget'],
    ['env.PATH', { env: { PATH: '~/builds:{{env.PATH}}' } }, 'widget'],
  ])('%s serves checks and runs alike, with a warning about agents', async (_, config, file) => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['widget'] }));
    const path = machine.tool(file, 'echo built', 'builds');
    machine.config(config);
    expect(await machine.check()).toMatchObject({
      state: 'ok',
      path,
      hiddenFromAgents: true,
      warnings: [has('will not find widget')],
    });

    const current = await scan(machine.session());
    const toolbox = toolboxFor(current, current.skills[0]);
    expect(toolbox.find('widget')).toBe(path);
    expect((await probe({ argv: ['/bin/sh', '-c', 'widget'], env: toolbox.env })).stdout).toBe('built\n');
  });

  test("one skill's path is not another's, and a wrong toolPaths is named", async () => {
    const machine = makeMachine();
    machine.tool('widget', '', 'builds');
    machine.tool('gadget');
    machine.skill('a', requires({ bins: ['gadget'] }));
    for (const name of ['b', 'c']) machine.skill(name, requires({ bins: ['widget'] }));
    machine.config({ toolPaths: { gadget: '~/gone' }, skills: { b: { path: ['~/builds'] } } });
    const report = await machine.report();
    expect(statuses(report)).toEqual({ a: 'unavailable', b: 'ready', c: 'unavailable' });
    expect(report.skills[0]?.dependencies[0]?.reason).toContain('toolPaths');
  });

  test("Debian's fdfind serves as fd", async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ bins: ['fd'] }));
    const path = machine.tool('fdfind', 'echo fdfind 8.6.0');
    expect(await machine.check()).toMatchObject({
      state: 'ok',
      path,
      version: '8.6.0',
      hiddenFromAgents: true,
    });
    const current = await scan(machine.session());
    const { env } = toolboxFor(current, current.skills[0]);
    expect((await probe({ argv: ['/bin/sh', '-c', 'fd'], env })).code).toBe(0);
  });

  test('anyBins takes the first that works', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ anyBins: ['widget', 'gadget'] }));
    expect(await machine.check()).toMatchObject({
      kind: 'any-command',
      state: 'missing',
      anyOf: ['widget', 'gadget'],
    });
    machine.write('bin/widget', '', 0o755);
    expect(await machine.check()).toMatchObject({ state: 'broken' });
    const path = machine.tool('gadget');
    expect(await machine.check()).toMatchObject({ state: 'ok', path });
  });
});
