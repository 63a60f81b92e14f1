import { describe, expect, test } from 'vitest';
import { kindOfValue } from '../../../src/core/host/variables.ts';
import { has, makeMachine, statuses } from '../../support/checks.ts';
import { requires } from '../../support/home.ts';

/** The skill `s` as the agents find it. */
async function asAgentsSee(machine: ReturnType<typeof makeMachine>) {
  const { skills } = await machine.report({ dirs: [] });
  return skills.find(({ name }) => name === 's')?.dependencies[0];
}

describe('variables', () => {
  test('only a required one blocks, and an empty one is not set', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ env: ['NOTES_KEY'], optionalEnv: ['NOTES_REGION'] }));
    machine.env.NOTES_KEY = ' ';
    expect(await machine.check()).toMatchObject({ status: 'unavailable', reason: 'NOTES_KEY is empty' });
    machine.env.NOTES_KEY = 'abc123';
    expect((await machine.report()).skills).toMatchObject([
      { status: 'ready', dependencies: [{ state: 'ok' }, { required: false, state: 'missing' }] },
    ]);
  });

  test('a placeholder is a warning that does not print the value', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ env: ['NOTES_KEY'] }));
    machine.env.NOTES_KEY = 'YOUR_KEY_HERE';
    const found = await machine.check();
    expect(found).toMatchObject({ status: 'ready', warnings: [has('placeholder')] });
    expect(JSON.stringify(found)).not.toContain('YOUR_KEY_HERE');
  });

  test('placeholders are told from values', () => {
    const placeholders = [
      'your-api-key',
      'sk-your-key-here',
      'YOUR_OPENAI_API_KEY',
      '<token>',
      'xxxx',
      'sk-...',
      'changeme',
      'REPLACE_ME',
      '${API_KEY}',
      'api_key_here',
      'your_username',
    ];
    const values = [
      'sk-ant-4f9x',
      '1',
      'true',
      'us-east-1',
      '{"type":"service_account"}',
      '[1,2]',
      '/home/yourself/key',
      'https://example.com',
    ];
    expect([...placeholders, ...values].filter((value) => kindOfValue(value) === 'placeholder')).toEqual(
      placeholders,
    );
  });

  test("the config's env counts, with a warning about agents, and is never cached", async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ env: ['NOTES_KEY'] }));
    machine.config({ env: { NOTES_KEY: 's3cr3t' } });
    expect(await machine.check()).toMatchObject({ state: 'ok', hiddenFromAgents: true });
    expect(() => machine.read('.skillbar/cache/config.json')).toThrow('ENOENT');
  });

  test("a key in one agent's settings counts for that agent alone", async () => {
    const machine = makeMachine();
    const skill = machine.skill(
      's',
      requires({ env: ['NOTES_KEY'] }, { primaryEnv: 'NOTES_KEY' }),
      '',
      '.claude/skills',
    );
    machine.write('.openclaw/openclaw.json', '{ skills: { entries: { s: { apiKey: "abc123" } } } }');
    expect(await asAgentsSee(machine)).toMatchObject({ state: 'missing', reason: has('only for OpenClaw') });
    machine.link(skill.replace('/SKILL.md', ''), '.openclaw/skills/s');
    expect(await asAgentsSee(machine)).toMatchObject({
      lackedBy: ['claude'],
      byAgent: { openclaw: { state: 'ok' } },
    });
    machine.write('.claude/settings.json', '{ "env": { "NOTES_KEY": "abc123" } }');
    expect((await asAgentsSee(machine))?.warnings?.join() ?? '').not.toContain('not for Claude Code');
  });
});

test("OpenClaw's `config` is read from its settings, and `always` waives what is lacking", async () => {
  const machine = makeMachine();
  machine.write('.openclaw/openclaw.json', '{ channels: { slack: { token: "t" } } }');
  machine.skill('set', requires({ config: ['channels.slack'] }));
  machine.skill('unset', requires({ config: ['channels.discord'] }));
  machine.skill('always', requires({ bins: ['widget'], env: ['NOTES_KEY'] }, { always: true }));
  expect(statuses(await machine.report())).toEqual({ always: 'ready', set: 'ready', unset: 'unavailable' });
});

test("files are found from the skill's folder and from the home folder", async () => {
  const machine = makeMachine();
  machine.write('skills/s/data/a.json', '');
  machine.write('.notes/token', '');
  machine.skill(
    's',
    requires({
      files: ['data/a.json', '{baseDir}/data', '~/.notes/token', '$HOME/.notes', 'b.json', 'logs/*.txt'],
    }),
  );
  const states = (await machine.report()).skills[0]?.dependencies.map(({ state }) => state);
  expect(states).toEqual(['ok', 'ok', 'ok', 'ok', 'missing', 'unknown']);
});

describe('MCP servers', () => {
  const json = '{ "mcpServers": { "Notes-MCP": { "url": "https://example.com/s3cr3t" } } }';

  test.each([
    ['.claude.json', json],
    ['.mcp.json', json],
    ['.codex/config.toml', '[mcp_servers.notes]\nurl = "https://example.com/s3cr3t"\n'],
    ['.gemini/settings.json', json],
    ['.cursor/mcp.json', json],
    ['.config/opencode/opencode.jsonc', '// mine\n{ "mcp": { "notes": { "type": "remote" }, } }'],
    ['.opencode/opencode.json', '{ "mcp": { "notes": {} } }'],
    ['.copilot/mcp-config.json', json],
    ['.mcporter/mcporter.jsonc', json],
    ['.openclaw/workspace/config/mcporter.json', json],
    ['.openclaw/openclaw.json', '{ mcp: { servers: { notes: {} } } }'],
  ])('one in ~/%s is found', async (file, content) => {
    const machine = makeMachine();
    machine.skill('s', requires({ mcp: ['notes'] }));
    expect(await machine.check()).toMatchObject({ kind: 'mcp', status: 'unavailable' });
    const path = machine.write(file, content);
    expect(await machine.check()).toMatchObject({ state: 'ok', path });
  });

  test.each([
    ['[mcp_servers.notes]\nenabled = false', 'missing', 'switched off'],
    ['[mcp_servers.notes]\ncommand = "gone-server"', 'broken', 'gone-server is not installed'],
    ['[mcp_servers', 'unknown', 'Cannot read'],
  ])('%j is %s', async (content, state, reason) => {
    const machine = makeMachine();
    machine.skill('s', requires({ mcp: ['notes'] }));
    machine.write('.codex/config.toml', content);
    expect(await machine.check()).toMatchObject({ state, reason: has(reason) });
  });

  test('a damaged list of servers is named with its line, and none of its text', async () => {
    const machine = makeMachine();
    machine.skill('s', requires({ mcp: ['notes'] }));
    const file = machine.write('.cursor/mcp.json', '{\n  "mcpServers": s3cr3t\n}');
    const found = await machine.check();
    expect(found).toMatchObject({ status: 'unknown', reason: has(`${file}: its syntax is wrong on line 2`) });
    expect(JSON.stringify(found)).not.toContain('s3cr3t');
  });

  test.each([
    ['.gemini/settings.json', '.gemini/mcp-server-enablement.json', '{ "notes-mcp": { "enabled": false } }'],
    [
      'root/etc/gemini-cli/settings.json',
      '.gemini/settings.json',
      '{ "mcp": { "excluded": ["Notes-MCP"] } }',
    ],
    ['.mcp.json', '.claude/settings.local.json', '{ "disabledMcpjsonServers": ["Notes-MCP"] }'],
    ['.mcp.json', '.claude.json', '{ "projects": { "HOME": { "disabledMcpServers": ["Notes-MCP"] } } }'],
    ['.claude.json', 'root/etc/claude-code/managed-mcp.json', '{ "mcpServers": {} }'],
  ])('one in %s is ruled out by %s', async (file, other, content) => {
    const machine = makeMachine();
    const folder = file.includes('gemini') ? '.gemini/skills' : '.claude/skills';
    machine.skill('s', requires({ mcp: ['notes'] }), '', folder);
    const check = () => machine.check({ dirs: undefined, host: { os: 'linux' } });
    machine.write(file, json);
    expect(await check()).toMatchObject({ state: 'ok' });
    machine.write(other, content.replace('HOME', machine.dir));
    expect(await check()).toMatchObject({ state: 'missing' });
  });

  test('it is said which agents have it', async () => {
    const machine = makeMachine();
    const skill = machine.skill('s', requires({ mcp: ['notes'] }), '', '.claude/skills');
    machine.write('.gemini/settings.json', json);
    expect(await asAgentsSee(machine)).toMatchObject({
      state: 'missing',
      reason: has('only for Gemini CLI'),
    });
    machine.link(skill.replace('/SKILL.md', ''), '.gemini/skills/s');
    expect(await asAgentsSee(machine)).toMatchObject({
      reason: has('not set up for Claude Code, only for Gemini CLI'),
      byAgent: { gemini: { state: 'ok' } },
    });
  });
});
