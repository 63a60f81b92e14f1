// Holds Skillbar's verdicts, and `test`, against what the real agents manage to start.
import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REAL_TIMEOUT, realAgent } from '../../support/agents/real.ts';
import { makeAgentHome, SERVER_FILES, serverScript } from '../../support/servers.ts';

const CONNECTS = {
  claude: ['mcp', 'list'],
  gemini: ['mcp', 'list'],
  openclaw: ['mcp', 'probe'],
  codex: undefined,
};

test.for(Object.keys(CONNECTS) as (keyof typeof CONNECTS)[])(
  '%s starts just the servers that Skillbar calls ready',
  { timeout: REAL_TIMEOUT },
  async (id, context) => {
    const home = makeAgentHome();
    rmSync(`${home.bin}/node`);
    const agent = realAgent(id, home, context);
    const script = (name: string, before = '') =>
      home.write(
        `loom/${name}.js`,
        serverScript(`${before}\nrequire('fs').writeFileSync(__filename + '.started', '');`),
      );
    const node = (name: string, before?: string, more = {}) => ({
      command: 'node',
      args: [script(name, before)],
      ...more,
    });
    const demands = (name: string) =>
      `if (!process.env.${name}) { console.error('${name} is required'); process.exit(1); }`;
    home.tool('loom-node', 'exec "$HOME/bin/node" "$@"', 'go/bin');
    const servers: Record<string, Record<string, unknown>> = {
      healthy: node('healthy'),
      absent: node('absent', '', { command: 'loom-absent' }),
      offPath: node('offPath', '', { command: 'loom-node' }),
      ownPath: node('ownPath', '', { command: 'loom-node', env: { PATH: `${home.dir}/go/bin` } }),
      fullPath: node('fullPath', '', { command: `${home.dir}/go/bin/loom-node` }),
      tilde: node('tilde', '', { command: '~/go/bin/loom-node' }),
      wholeLine: { command: `node ${script('wholeLine')}` },
      noScript: { command: 'node', args: [`${home.dir}/loom/noScript.js`] },
      noLibrary: node('noLibrary', "const zod = require('zod');"),
      newerNode: node('newerNode', "const sqlite = require('node:sqlite');"),
      exportedKey: node('exportedKey', demands('LOOM_API_KEY')),
      exportedUrl: node('exportedUrl', demands('LOOM_URL')),
      ownKey: node('ownKey', demands('SHOP_API_KEY'), { env: { SHOP_API_KEY: 'k-123' } }),
      unsetKey: node('unsetKey', demands('SHOP_API_KEY')),
      reference: node('reference', "if (process.env['W' + 'EFT'] !== 'k-456') process.exit(1);", {
        env: { WEFT: '${LOOM_API_KEY}' },
      }),
    };
    // OpenClaw puts the folder of its own Node first on its PATH, and here that is not the Node of the shell.
    if (id === 'openclaw') delete servers.newerNode;
    const [path, textOf] = SERVER_FILES[id];
    const projects = { [agent.cwd]: { hasTrustDialogAccepted: true } };
    if (id === 'codex') home.write(path, `${home.read(path)}\n${textOf(servers)}`);
    else home.json(path, { ...JSON.parse(textOf(servers)), ...(id === 'claude' && { projects }) });

    const env = { LOOM_API_KEY: 'k-456', LOOM_URL: 'https://loom.example' };
    const words = CONNECTS[id];
    if (words) await agent.isolated([...agent.argv, ...words], env).catch(() => undefined);
    else await agent.turn({ env, command: 'sleep 5' });
    const started = Object.keys(servers).filter((name) => existsSync(`${home.dir}/loom/${name}.js.started`));
    expect(started).toContain('healthy');

    const run = (...args: string[]) => home.cli([...args, '--agent', id, '--json'], { env, cwd: agent.cwd });
    const { integrations } = JSON.parse((await run('health')).stdout);
    const ready = integrations.flatMap(({ name, status }: { name: string; status: string }) =>
      status === 'ready' ? name : [],
    );
    expect(ready).toEqual(started);
    const answering = [];
    for (const name of Object.keys(servers))
      if ((await run('test', name, '--yes')).exitCode === 0) answering.push(name);
    expect(answering).toEqual(started);
  },
);
