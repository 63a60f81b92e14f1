import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, makeHome, requires } from '../../support/home.ts';

/** Codex has the key and Copilot does not; and Copilot refuses a long description. */
function twoAgents() {
  const home = makeHome();
  home.write('.codex/.env', 'MEMO_ACCOUNT=7\n');
  home.write('.copilot/settings.json', '{}');
  home.skill('notes', requires({ env: ['MEMO_ACCOUNT'] }), '', '.agents/skills');
  home.skill('wordy', { description: 'word '.repeat(300) }, '', '.copilot/skills');
  return { ...home, out: async (...args: string[]) => (await home.cli(args)).stdout };
}

test('health, list and status tell where agents differ', async () => {
  const { out } = twoAgents();
  expect(await out('health')).toMatch(/✗ notes .*MEMO_ACCOUNT.*\(ready for Codex\)\n/);
  expect(await out('list')).toMatch(/^notes +✗ unavailable +codex,copilot +\(ready for Codex\)/m);
  expect(await out('status')).toMatch(/^notes +unavailable.*\n +ready for Codex$/m);
  expect(await out('status', 'notes')).toMatch(
    /Verdicts\n +Codex +✓ ready\n +Copilot +✗ unavailable +.*MEMO_ACCOUNT/,
  );
});

test("with --agent, anywhere on the line, the whole report is that agent's", async () => {
  const { cli, out } = twoAgents();
  expect(await cli(['--agent', 'codex', '--strict'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Nothing needs attention \| 1 working\nAs Codex finds them/),
  });
  expect(await out('list', '--agent=Copilot')).toMatch(/^notes +✗ unavailable.*\nwordy +✗ invalid/);
  expect(await cli(['health', '--agent', 'codx'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/^ERR_AGENT_UNKNOWN.*\nDid you mean codex/),
  });
});

test('context, the hook and MCP give each agent its own', async () => {
  const home = twoAgents();
  for (const [agent, client, verdict] of [
    ['codex', 'codex-mcp-client', /\[ready\] notes/],
    [
      'copilot',
      'github-copilot-developer',
      /\[unavailable\] notes: variable MEMO_ACCOUNT[^]*\[invalid\] wordy/,
    ],
  ] as const) {
    const text = await home.out('context', '--agent', agent);
    expect(text).toMatch(verdict);
    expect(text).toContain(`skillbar context --agent ${agent} --query`);
    expect(await home.out('context', '--hook', agent)).toMatch(verdict);

    const mcp = new Client({ name: client, version: '1.0.0' });
    await mcp.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [CLI, 'mcp'],
        env: home.env,
        cwd: home.dir,
      }),
    );
    onTestFinished(() => mcp.close());
    const listed = JSON.stringify(await mcp.callTool({ name: 'list_skills' }));
    expect(listed).toMatch(verdict);
    expect(listed).toContain('hello_world');
    await expect(mcp.callTool({ name: 'no_such_tool' })).rejects.toMatchObject({ code: -32602 });
  }
});

test('a skill that the agent keeps from its model is not in its inventory', async () => {
  const home = makeHome();
  home.skill('listed', {}, '', '.claude/skills');
  home.skill('by-hand', { 'disable-model-invocation': true }, '', '.claude/skills');
  const { skills } = JSON.parse((await home.cli(['context', '--agent', 'claude', '--json'])).stdout);
  expect(skills).toMatchObject([{ name: 'listed' }]);
});
