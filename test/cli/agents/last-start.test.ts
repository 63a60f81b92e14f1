import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REAL_TIMEOUT, realAgent, type Home } from '../../support/agents/real.ts';
import { makeHome, requires } from '../../support/home.ts';

// No folder of the user's is on it.
const EDITOR = { PATH: '/usr/bin:/bin' };

/** A tool and a key that only the login shell has. */
function setUp(home: Home, agent: string) {
  home.tool('loom', 'echo woven', 'tools');
  home.write('.profile', 'export PATH="$HOME/tools:/usr/bin:/bin" LOOM_KEY=s3cret-value\n');
  home.skill('weave', requires({ bins: ['loom'] }), '', `.${agent}/skills`);
  home.skill('dye', requires({ env: ['LOOM_KEY'] }), '', `.${agent}/skills`);
  const lacks = async () => {
    const { skills } = JSON.parse((await home.cli(['health', '--json', '--agent', agent])).stdout);
    return skills.flatMap(({ dependencies }: { dependencies: { state: string }[] }) =>
      dependencies.filter(({ state }) => state !== 'ok'),
    );
  };
  return { lacks };
}

test('a session is judged by its own environment, which is remembered until one has all that the shell has', async () => {
  const home = makeHome();
  const { lacks } = setUp(home, 'gemini');
  const start = async (env = {}) =>
    (await home.cli(['context', '--hook', 'gemini'], { env, input: '{}' })).stdout;
  const terminal = { PATH: `${home.dir}/tools:${home.env.PATH}`, LOOM_KEY: 's3cret-value' };
  expect(await lacks()).toEqual([]);

  // The second time, both are answered from a stored snapshot.
  for (let round = 0; round < 2; round++) {
    expect(await start({ ...EDITOR, OTHER_KEY: 'private-value' })).toMatch(
      /Unavailable: 2[^]*loom is installed at/,
    );
    expect(await lacks()).toMatchObject([
      { reason: 'Gemini CLI, as last started, does not get LOOM_KEY, which only your shell sets' },
      {
        reason: 'Gemini CLI, as last started, does not have ~/tools on its PATH, so it does not find loom',
        advice: expect.stringContaining('Start it from a terminal'),
      },
    ]);
    expect(home.read('.skillbar/state/agents/gemini/start.json')).toMatch(/^(?!.*private-value).*OTHER_KEY/);
    expect(await start(terminal)).toContain('Unavailable: 0');
    expect(await lacks()).toEqual([]);
  }
});

test(
  'the fixes reach the real Claude Code when an editor starts it',
  { timeout: REAL_TIMEOUT },
  async (context) => {
    const home = makeHome();
    const agent = realAgent('claude', home, context);
    const { lacks } = setUp(home, 'claude');
    await home.cli(['connect', 'claude', '--yes']);
    const command = 'loom; echo "key of ${#LOOM_KEY}"';
    expect((await agent.turn({ command, env: EDITOR })).sent).toMatch(
      /\[unavailable\] weave[^]*not found[^]*key of 0/,
    );
    expect(await lacks()).toHaveLength(2);

    const profile = readFileSync(join(home.dir, '.profile'), 'utf8');
    expect(await home.cli(['install-missing', 'weave', '--yes'])).toMatchObject({ exitCode: 0 });
    await home.cli(['set-key', 'LOOM_KEY', '--yes'], { input: 's3cret-value' });
    expect([await lacks(), home.read('.profile')]).toEqual([[], profile]);
    expect((await agent.turn({ command, env: EDITOR })).sent).toMatch(/Unavailable: 0[^]*woven\nkey of 12/);
  },
);
