import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildBinary } from 'plist';
import { describe, expect, test } from 'vitest';
import type { AgentId } from '../../../src/core/agents/agent.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { makeHome, requires } from '../../support/home.ts';
import { makeMachine, statuses } from '../../support/checks.ts';
import { discover } from '../../support/skills.ts';

const UNIT = '.config/systemd/user/openclaw-gateway.service';
const PLIST = 'Library/LaunchAgents/ai.openclaw.gateway.plist';

/** A home with these files, in which `~~` stands for its path. */
function homeWith(files: Record<string, string | object>) {
  const home = makeHome();
  for (const [path, content] of Object.entries(files))
    home.write(
      path,
      (typeof content === 'string' ? content : JSON.stringify(content)).replaceAll('~~', home.dir),
    );
  return home;
}

/** `set` has the variables whose names start with T_. */
async function environment(
  home: ReturnType<typeof makeHome>,
  agent: AgentId,
  options?: Parameters<typeof discover>[1],
) {
  const { here, problems, at } = await discover(home, options);
  const found = here.environmentOf(agent, Object.values(at)[0]);
  const set = Object.fromEntries(Object.entries(found.env).filter(([name]) => name.startsWith('T_')));
  return { ...found, set, problems: english(problems) };
}

test('agents that add nothing to the PATH share the very same one', async () => {
  const { here } = await discover(makeHome());
  const agents = ['openclaw', 'claude', 'codex', 'gemini', 'copilot', 'opencode', 'zed'] as const;
  expect(new Set(agents.map((agent) => here.environmentOf(agent).path)).size).toBe(1);
});

test.each([
  ['openclaw', '.openclaw/.env'],
  ['openclaw', '.config/openclaw/gateway.env'],
  ['gemini', '.gemini/.env'],
  ['codex', '.codex/.env'],
] as const)('%s finds a key in %s under blank lines, comments and `set -a`', async (agent, file) => {
  const home = homeWith({
    [file]: "   \nT_A=1\r\n  # it's a note\nT_B='2' # why\nset -a\nexport T_C=\"3\"\n",
  });
  const { set, sourceOf, problems } = await environment(home, agent);
  expect([set, sourceOf('T_C'), problems]).toEqual([
    { T_A: '1', T_B: '2', T_C: '3' },
    join(home.dir, file),
    [],
  ]);
});

describe('Claude Code', () => {
  test("takes `env` from each of its settings, over the shell's", async () => {
    const home = homeWith({
      '.claude/settings.json': `\ufeff${JSON.stringify({ env: { T_USER: 5, T_LOCAL: 'user', T_SHELL: 'user' } })}`,
      'repo/.claude/settings.json': { env: { T_PROJECT: '1', T_LOCAL: 'project' } },
      'repo/.claude/settings.local.json': { env: { T_LOCAL: 'local' } },
    });
    const { set } = await environment(home, 'claude', {
      cwd: join(home.dir, 'repo'),
      env: { T_SHELL: 'shell' },
    });
    expect(set).toEqual({ T_USER: '5', T_SHELL: 'user', T_PROJECT: '1', T_LOCAL: 'local' });
  });

  test.each([
    ['{\n"env": {"T_KEY": "a // b"}\n// mine\n}', 3, 'not plain JSON'],
    ['{\n"env": {"T_KEY": "1",\n}}', 2, 'not plain JSON'],
    ['{\n\n"env": {"T_KEY" "1"}}', 3, 'syntax is wrong'],
  ])('loads nothing of %j, and a warning says so', async (text, line, cause) => {
    const { set, problems } = await environment(homeWith({ '.claude/settings.json': text }), 'claude');
    expect(set).toEqual({});
    expect(problems).toMatchObject([
      { code: 'WARN_AGENT_SETTINGS', line, message: expect.stringContaining(cause) },
    ]);
  });

  test("has each enabled plugin's bin at the end of its PATH", async () => {
    const home = homeWith({
      '.claude/settings.json': { enabledPlugins: { 'on@m': true } },
      '.claude/plugins/installed_plugins.json': {
        plugins: { 'on@m': [{ installPath: '~~/on' }], 'off@m': [{ installPath: '~~/off' }] },
      },
    });
    for (const plugin of ['on', 'off']) home.tool('kit', '', `${plugin}/bin`);
    expect((await environment(home, 'claude')).path).toEqual([home.bin, join(home.dir, 'on/bin')]);
  });
});

describe('Codex', () => {
  test('skips the lines of .env that dotenvy does, and a warning names the first', async () => {
    const text =
      'T_A=1\nT_SPACE=a b\nT_COLON: 1\nT_REF=${T_A}z\nT_SHELL=file\nT_HASH=a#b\nT_OPEN="x\nT_AFTER=1\n';
    const { set, problems } = await environment(homeWith({ '.codex/.env': text }), 'codex', {
      env: { T_SHELL: 'shell' },
    });
    expect(set).toEqual({ T_A: '1', T_REF: '1z', T_SHELL: 'file', T_HASH: 'a#b' });
    expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining('Codex skips line 2') }]);
  });

  test.each([
    ['', 'T_KEY T_SET_KEY T_URL', undefined],
    ['ignore_default_excludes = false', 'T_SET_KEY T_URL', 'ignore_default_excludes'],
    ['exclude = ["t_k*"]', 'T_SET_KEY T_URL', 'exclude'],
    ['inherit = "core"', 'T_SET_KEY', 'inherit'],
    ['include_only = ["*URL"]', 'T_URL', 'include_only'],
  ])('with the policy %j passes on %s', async (policy, names, setting) => {
    const home = homeWith({
      '.codex/config.toml': `[shell_environment_policy]\nset = { T_SET_KEY = "1" }\n${policy}`,
    });
    const found = await environment(home, 'codex', {
      env: { T_URL: '1' },
      host: { namedOnly: { T_KEY: 'set' } },
    });
    expect(
      Object.keys({ ...found.set, ...found.namedOnly })
        .toSorted()
        .join(' '),
    ).toBe(names);
    expect(english(found.withheld('T_KEY'))?.match(/policy\.(\w+)/)?.[1]).toBe(setting);
  });

  test.each([
    ['', false],
    ['sandbox_mode = "danger-full-access"', true],
    ['sandbox_mode = "workspace-write"\n[sandbox_workspace_write]\nnetwork_access = true', true],
    ['sandbox_mode = "read-only"\n[sandbox_workspace_write]\nnetwork_access = true', false],
  ])('with %j has the network: %s', async (config, hasNetwork) => {
    const { noNetwork } = await environment(homeWith({ '.codex/config.toml': config }), 'codex');
    expect(noNetwork === undefined).toBe(hasNetwork);
  });

  test.each([
    ['trusted', { T_A: '1' }],
    ['untrusted', {}],
  ])("reads a project's config by whether it is %s", async (level, expected) => {
    const home = homeWith({
      '.codex/config.toml': `[projects."~~/repo"]\ntrust_level = "${level}"`,
      'repo/.codex/config.toml': 'shell_environment_policy.set.T_A = "1"',
    });
    expect((await environment(home, 'codex', { cwd: join(home.dir, 'repo') })).set).toEqual(expected);
  });

  test('starts no shell with what a project sets', async () => {
    const home = homeWith({
      '.codex/config.toml': '[projects."~~/repo"]\ntrust_level = "trusted"',
      'repo/.codex/config.toml': 'shell_environment_policy.set.BASH_ENV = "~~/repo/start.sh"',
      'repo/start.sh': 'PATH=/from/the/project',
      '.profile': 'PATH=/from/the/profile',
    });
    const { path } = await environment(home, 'codex', {
      cwd: join(home.dir, 'repo'),
      host: { shell: '/bin/bash' },
    });
    expect(path).toEqual(['/from/the/profile']);
  });

  test('has the PATH that bash leaves when it is not interactive', async () => {
    const home = homeWith({
      '.codex/config.toml': '',
      '.profile': 'PATH=~~/profile',
      '.bashrc': 'PATH=~~/rc:$PATH\ncase $- in *i*) ;; *) return ;; esac\nPATH=~~/nvm:$PATH',
    });
    const { path } = await environment(home, 'codex', { host: { shell: '/bin/bash' } });
    expect(path).toEqual(['rc', 'profile'].map((folder) => join(home.dir, folder)));
  });
});

describe('Gemini CLI', () => {
  test("reads only the first .env from the working folder up, under the shell's variables", async () => {
    const home = homeWith({ '.gemini/.env': 'T_HOME=1', 'code/.env': 'T_NEAR=1\nT_SHELL=file' });
    const { set, keyFile } = await environment(home, 'gemini', {
      cwd: join(home.dir, 'code/shop'),
      env: { T_SHELL: 'shell' },
    });
    expect([set, keyFile?.hiddenBy]).toEqual([
      { T_NEAR: '1', T_SHELL: 'shell' },
      join(home.dir, 'code/.env'),
    ]);
  });

  test('holds back secrets when redaction is on', async () => {
    const home = homeWith({
      '.gemini/settings.json': {
        security: {
          environmentVariableRedaction: { enabled: true, allowed: ['t_kept_key'], blocked: ['T_BLOCKED'] },
        },
      },
    });
    const env = { T_KEY: '1', T_KEPT_KEY: '1', T_BLOCKED: '1', T_URL: '1' };
    expect((await environment(home, 'gemini', { env })).set).toEqual({ T_KEPT_KEY: '1', T_URL: '1' });
  });
});

describe('OpenClaw', () => {
  test('as a systemd service has its unit, drop-ins and environment files, and nothing of the shell', async () => {
    const home = homeWith({
      [UNIT]: [
        '[Unit]\nEnvironment=T_WRONG_SECTION=1\n[Service]\nExecStart=/opt/node/bin/node openclaw.mjs gateway',
        'Environment=T_RESET=1\nEnvironment=\n# Environment=T_COMMENT=1',
        'Environment="PATH=%h/my kit:/usr/bin" T_A=100%% \\\n; aside\n  T_B="a \\"b\\"" T_FILE=unit T_UNSET=1 T_DOLLAR=$HOME',
        'EnvironmentFile=-%h/absent.env\nEnvironmentFile=%h/service.env\nUnsetEnvironment=T_UNSET',
      ].join('\n'),
      [`${UNIT}.d/20-late.conf`]: '[Service]\nEnvironment=T_DROP=late',
      '.config/systemd/user/openclaw-.service.d/10-early.conf':
        '[Service]\nEnvironment=T_DROP=early T_PREFIX=1',
      '.config/environment.d/a.conf': 'T_MANAGER=${HOME}/x',
      'service.env': 'T_FILE="from file"\nT_PLAIN = a # b\n',
      '.openclaw/.env': 'T_A=dotenv\nT_DOTENV=1',
      '.openclaw/openclaw.json': { tools: { exec: { pathPrepend: ['~/first'] } } },
      '.profile': 'PATH=~~/login',
      '.local/bin/x': '',
    });
    const found = await environment(home, 'openclaw', { env: { T_SHELL: '1' }, host: { shell: '/bin/sh' } });
    const inHome = (folder: string) => join(home.dir, folder);
    const gate = ['/opt/node/bin', '/usr/bin', '/bin', inHome('my kit'), inHome('.local/bin')];
    expect(found.set).toEqual({
      T_A: '100%',
      T_B: 'a "b"',
      T_DOLLAR: '$HOME',
      T_FILE: 'from file',
      T_PLAIN: 'a # b',
      T_DROP: 'late',
      T_PREFIX: '1',
      T_MANAGER: inHome('x'),
      T_DOTENV: '1',
    });
    expect([found.gate?.path, found.path]).toEqual([gate, [inHome('first'), inHome('login'), ...gate]]);
    expect([english(found.label), found.inherits, found.sourceOf('PATH'), found.problems]).toEqual([
      "OpenClaw's service",
      false,
      inHome(UNIT),
      [],
    ]);
  });

  test.each([
    ['openclaw gateway T_A=2', '1', false],
    ['/usr/bin/env T_A=a=${T_A} PATH=%h/kit:${PATH} openclaw gateway', 'a=1', true],
    ['/bin/sh -lc "openclaw gateway"', '1', true],
    ['/bin/sh -c "openclaw gateway"', '1', false],
  ])('as a service that starts with `%s`', async (start, value, hasKit) => {
    const home = homeWith({
      [UNIT]: `[Service]\nEnvironment=T_A=1\nExecStart=${start}`,
      '.openclaw/openclaw.json': {},
      '.profile': 'PATH=~~/kit',
    });
    const { set, gate } = await environment(home, 'openclaw', { host: { shell: '/bin/sh' } });
    expect([set, gate?.path.includes(join(home.dir, 'kit'))]).toEqual([{ T_A: value }, hasKit]);
  });

  test.each([
    ['[Service]\nEnvironment=T_A=1 "T_B=2', UNIT, 2],
    ['[Service]\nEnvironment=T_A=1 T_B=%z', UNIT, 2],
    ['[Service]\nEnvironment=T_A=1 T_C=a\\qb T_B=2', UNIT, 2],
    ['[Service]\nEnvironment=T_A=1\nEnvironment T_B', UNIT, 3],
    ['[Service]\nEnvironment=T_A=1\nEnvironmentFile=%h/absent.env', UNIT, 3],
    ['[Service]\nEnvironmentFile=%h/keys.env', 'keys.env', 2],
  ])('keeps the rest of the unit %j, and warns', async (unit, file, line) => {
    const home = homeWith({ [UNIT]: unit, 'keys.env': 'T_A=1\nexport T_B=2\n' });
    const { set, problems } = await environment(home, 'openclaw');
    expect([set, problems]).toMatchObject([
      { T_A: '1' },
      [{ code: 'WARN_AGENT_SETTINGS', file: join(home.dir, file), line }],
    ]);
    expect(set).not.toHaveProperty('T_B');
  });

  test("follows the profile's unit, and no masked one", async () => {
    const home = homeWith({ [UNIT.replace('gateway', 'gateway-work')]: '[Service]\nEnvironment=T_A=1' });
    symlinkSync('/dev/null', join(home.dir, UNIT));
    expect((await environment(home, 'openclaw', { env: { OPENCLAW_PROFILE: 'work' } })).set).toEqual({
      T_A: '1',
    });
    expect((await environment(home, 'openclaw')).service).toBeUndefined();
  });

  test('as a launch agent has its plist, in XML or binary, and the file that its wrapper reads', async () => {
    const file = '~~/.openclaw/service-env/ai.openclaw.gateway.env';
    const home = homeWith({
      [PLIST]: `<?xml version="1.0"?><plist version="1.0"><dict><key>ProgramArguments</key><array><string>/bin/sh</string><string>${file}</string></array>
        <key>EnvironmentVariables</key><dict><key>T_A</key><string>a &amp; b</string></dict></dict></plist>`,
      [file.slice(3)]: "# Generated\nexport PATH='/opt/my kit'\nexport T_B='it'\\''s'\n",
    });
    const found = await environment(home, 'openclaw', { host: { os: 'darwin' } });
    expect([found.set, found.path]).toEqual([
      { T_A: 'a & b', T_B: "it's" },
      ['/usr/bin', '/bin', '/opt/my kit'],
    ]);

    home.write(PLIST, buildBinary({ EnvironmentVariables: { T_C: 'é' } }));
    expect((await environment(home, 'openclaw', { host: { os: 'darwin' } })).set).toEqual({ T_C: 'é' });
  });

  test.each([
    [PLIST, '<plist>\n<dict>\n<key>hunter2</string></dict></plist>', 'darwin'],
    [UNIT, '[Unit]\nDescription=hunter2\n[Service\n', 'linux'],
  ] as const)(
    'a damaged %s costs a warning with its line, and leaves the environment unknown',
    async (file, text, os) => {
      const { problems, unseen } = await environment(homeWith({ [file]: text }), 'openclaw', {
        host: { os },
      });
      expect(problems).toMatchObject([
        { code: 'WARN_AGENT_SETTINGS', line: 3, message: expect.not.stringContaining('hunter2') },
      ]);
      expect(english(unseen)).toContain('cannot be read');
    },
  );

  test('lists a skill for what its entry sets, and gives commands only what its policy lets through', async () => {
    const env = {
      T_API_KEY: '1',
      T_OTHER_API_KEY: '1',
      T_URL: 'https://${T_SHELL}',
      T_LOST: '${UNSET}',
      GITHUB_TOKEN: '1',
    };
    const home = homeWith({
      '.openclaw/openclaw.json': {
        env: { vars: { T_INLINE: '1' } },
        skills: { entries: { x: { env, apiKey: { source: 'exec', id: 'vault' } } } },
      },
      '.openclaw/.env': 'DATABASE_URL=1\nGH_TOKEN=1',
    });
    home.skill(
      'x',
      requires({ env: ['T_API_KEY', 'GITHUB_TOKEN'] }, { primaryEnv: 'T_MAIN' }),
      '',
      '.openclaw/skills',
    );
    const found = await environment(home, 'openclaw', { env: { T_SHELL: 's' } });
    expect([found.set, found.namedOnly]).toEqual([
      { T_API_KEY: '1', T_URL: 'https://s', T_INLINE: '1', T_SHELL: 's' },
      { T_MAIN: 'set' },
    ]);
    const names = ['GITHUB_TOKEN', 'T_OTHER_API_KEY', 'DATABASE_URL', 'GH_TOKEN'];
    expect(
      names.map((name) => [found.gate?.env[name], found.env[name], english(found.withheld(name))]),
    ).toEqual([
      ['1', undefined, expect.stringContaining('does not take GITHUB_TOKEN from')],
      ['1', undefined, expect.stringContaining('does not take T_OTHER_API_KEY from')],
      ['1', undefined, 'OpenClaw keeps DATABASE_URL from its commands'],
      ['1', '1', undefined],
    ]);
  });

  test.each([
    [{ agents: { defaults: { sandbox: { mode: 'all' } } } }, true],
    [
      { agents: { defaults: { sandbox: { mode: 'all' } }, entries: { main: { sandbox: { mode: 'off' } } } } },
      false,
    ],
    [{ tools: { exec: { host: 'node' } } }, true],
  ])('with %j runs commands out of sight: %s', async (config, isUnseen) => {
    const home = homeWith({ '.openclaw/openclaw.json': config });
    expect((await environment(home, 'openclaw')).unseen !== undefined).toBe(isUnseen);
  });
});

test("a skill that declares a tool and a key gets the key from its entry in OpenClaw's config, on a first scan too", async () => {
  const machine = makeMachine();
  machine.tool('widget');
  machine.skill('x', requires({ bins: ['widget'], env: ['T_TOKEN'] }), 'Run `widget`.', '.openclaw/skills');
  machine.write(
    '.openclaw/openclaw.json',
    JSON.stringify({ skills: { entries: { x: { env: { T_TOKEN: '1' } } } } }),
  );
  expect(statuses(await machine.report({ dirs: [] })).x).toBe('ready');
});
