import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasNoNetwork } from '../../../src/core/host/system-facts.ts';
import { scan } from '../../../src/core/scan.ts';
import { has, makeMachine, statuses } from '../../support/checks.ts';
import { requires } from '../../support/home.ts';

describe('Windows', () => {
  const host = { os: 'win32' } as const;

  function windows(...folders: string[]) {
    const machine = makeMachine();
    delete machine.env.PATH;
    const Path = folders.map((folder) => join(machine.dir, folder)).join(';');
    Object.assign(machine.env, { Path, PathExt: '.EXE;.CMD', SystemRoot: join(machine.dir, 'Windows') });
    return machine;
  }

  test('uses PATHEXT, and variables in any case', async () => {
    const machine = windows('bin');
    machine.env.notes_key = 'abc123';
    machine.write('bin/widget.cmd', '@echo off\r\n');
    machine.tool('gadget');
    machine.skill('a', requires({ bins: ['widget', 'widget.cmd'], env: ['Notes_Key'] }));
    machine.skill('b', requires({ bins: ['gadget'] }));
    expect(statuses(await machine.report({ host }))).toEqual({ a: 'ready', b: 'unavailable' });
  });

  test("the Store's python3 stub is broken, names the Python that works, and is not started", async () => {
    const apps = 'AppData/Local/Microsoft/WindowsApps';
    const machine = windows('Python312', apps);
    machine.spy('python3.exe', 'exit 49', apps);
    const python = machine.tool('python.exe', 'echo Python 3.12.1', 'Python312');
    machine.skill('s', requires({ bins: ['python3'] }));
    expect(await machine.check({ host })).toMatchObject({ state: 'broken', reason: has(`${python} works`) });
    expect(machine.starts()).toEqual([]);
  });

  test("the Store's real Python is no stub", async () => {
    const machine = windows('WindowsApps');
    machine.tool('python3.exe', 'echo Python 3.12.1', 'WindowsApps');
    machine.write('WindowsApps/PythonSoftwareFoundation.Python.3.12_x/python.exe', '');
    machine.skill('s', requires({ bins: ['python3'] }));
    expect(await machine.check({ host })).toMatchObject({ state: 'ok', version: '3.12.1' });
  });

  test("lists winget's packages although the Store's terms are not accepted", async () => {
    const machine = windows('bin');
    const list = 'case "$*" in *"--source winget"*) echo "Widget  Acme.Widget  2.1.0" ;; *) exit 70 ;; esac';
    machine.tool('winget.exe', list);
    machine.skill('s', { dependencies: [{ type: 'package', name: 'Acme.Widget', manager: 'winget' }] });
    expect(await machine.check({ host })).toMatchObject({ state: 'ok', version: '2.1.0' });
  });

  test('reads PATH from the registry again after an install', async () => {
    const machine = windows('bin');
    // Stands in for `reg export KEY FILE`.
    machine.tool('reg.exe', `/bin/cp '${machine.dir}/registry' "$3"`, 'Windows/System32');
    const register = (path) =>
      machine.write('registry', Buffer.from(`\ufeff"Path"="${path}"\r\n`, 'utf16le'));
    register(machine.bin);
    machine.skill('s', requires({ bins: ['widget'] }));
    const session = machine.session({ caller: 'app', host });
    expect(statuses((await scan(session)).report)).toEqual({ s: 'unavailable' });

    machine.write('Program Files/Widget/widget.exe', 'MZ');
    register(`${machine.bin};${machine.dir}/Program Files/Widget/`);
    session.caches.expire();
    expect(statuses((await scan(session)).report)).toEqual({ s: 'ready' });
  });
});

describe('macOS', () => {
  const host = { os: 'darwin', arch: 'arm64' } as const;

  test('a developer-tool stub is judged without starting it', async () => {
    const machine = makeMachine();
    machine.env.PATH += `:${machine.root}/usr/bin`;
    machine.spy('python3', 'exit 1', 'root/usr/bin');
    machine.write('bin/widget', '#!/usr/bin/env python3\n', 0o755);
    machine.needing('a', { command: 'python3', min_version: '3.9' });
    machine.needing('b', { type: 'python', packages: ['pandas'] });
    machine.needing('c', { command: 'widget', min_version: '1' });
    const { skills } = await machine.report({ host });
    const stub = { state: 'broken', reason: has('developer tools are not installed') };
    expect(skills.map(({ dependencies }) => dependencies[0])).toMatchObject([stub, stub, stub]);
    expect(machine.starts()).toEqual([]);
  });

  test('with the developer tools, the version comes from the tool behind the stub', async () => {
    const machine = makeMachine();
    machine.env.PATH += `:${machine.root}/usr/bin`;
    machine.spy('git', 'exit 1', 'root/usr/bin');
    machine.tool(
      'git',
      'echo "git version 2.39.3 (Apple Git-146)"',
      'root/Library/Developer/CommandLineTools/usr/bin',
    );
    machine.skill('s', requires({ bins: ['git'] }));
    expect(await machine.check({ host })).toMatchObject({ state: 'ok', version: '2.39.3' });
    expect(machine.starts()).toEqual([]);
  });

  test.each(['opt/homebrew', 'usr/local'])(
    "a tool in Homebrew's /%s is ok, with the PATH fix",
    async (prefix) => {
      const machine = makeMachine();
      const path = machine.tool('widget', '', `root/${prefix}/bin`);
      machine.skill('s', requires({ bins: ['widget'] }));
      expect(await machine.check({ host })).toMatchObject({
        state: 'ok',
        path,
        hiddenFromAgents: true,
        warnings: [has('export PATH=')],
      });
    },
  );
});

describe('Linux', () => {
  const host = { os: 'linux' } as const;

  test('tells a container, WSL and the distribution from their files', async () => {
    const machine = makeMachine();
    const facts = async () => (await scan(machine.session({ host: { ...host, root: machine.root } }))).host;
    expect(await facts()).toMatchObject({ container: false, wsl: false, distro: undefined });
    machine.write('root/run/.containerenv', '');
    machine.write('root/proc/sys/kernel/osrelease', '5.15.1-microsoft-standard-WSL2');
    machine.write('root/etc/os-release', 'ID=linuxmint\nID_LIKE="ubuntu debian"\nVERSION_ID="22"\n');
    expect(await facts()).toMatchObject({
      container: true,
      wsl: true,
      distro: { id: 'linuxmint', like: ['ubuntu', 'debian'], version: '22' },
    });
  });

  test('a skill for another system is unsupported, and nothing is started for it', async () => {
    const machine = makeMachine();
    machine.spy('gh');
    machine.skill('mac', requires({ bins: ['gh'] }, { os: ['darwin'], always: true }));
    machine.skill('arm', { arch: ['aarch64'] });
    machine.skill('wsl', { os: ['wsl2'] });
    const report = await machine.report({ host: { ...host, arch: 'x64', wsl: true } });
    expect(statuses(report)).toEqual({ arm: 'unsupported', mac: 'unsupported', wsl: 'ready' });
    expect(report).toMatchObject({ usable: 1, unavailable: 0, attention: 0 });
    expect(machine.starts()).toEqual([]);
  });
});

test('there is no network when no interface leads out', () => {
  const at = (address: string, internal = false) => [
    { address, internal, family: 'IPv4' as const, netmask: '', mac: '', cidr: null },
  ];
  const none = { lo: at('127.0.0.1', true), docker0: at('172.17.0.1'), en0: at('169.254.3.4') };
  expect(hasNoNetwork(none, {})).toBe(true);
  expect(hasNoNetwork(none, { https_proxy: 'http://localhost:3128' })).toBe(false);
  expect(hasNoNetwork({ ...none, wlan0: at('192.168.1.5') }, {})).toBe(false);
});
