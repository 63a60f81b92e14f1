// What one agent does differently from the others, and from a plain shell.
import { existsSync, realpathSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeHome, requires } from '../../support/home.ts';

type Home = ReturnType<typeof makeHome>;
const has = (text: string) => expect.stringContaining(text);
const sh = (line: string) => `\`\`\`sh\n${line}\n\`\`\``;

async function rowOf(home: Home, name: string, env = {}) {
  const { skills } = JSON.parse((await home.cli(['health', '--json'], { env })).stdout);
  return skills.find((row: { name: string }) => row.name === name);
}

/** With the skill in each agent's own folder, and no tool but sh and bash. */
function inAgents(frontMatter: object, body: string, script: string) {
  const home = makeHome();
  for (const shell of ['sh', 'bash']) home.tool(shell, `exec /bin/${shell} "$@"`);
  home.skill('loom', frontMatter, body, '.agents/skills');
  home.write('.agents/skills/loom/scripts/tally.sh', script);
  for (const folder of ['.codex', '.gemini', '.copilot', '.claude/skills']) home.write(`${folder}/.keep`, '');
  symlinkSync(`${home.dir}/.agents/skills/loom`, `${home.dir}/.claude/skills/loom`);
  const statuses = async () => {
    const { verdicts } = await rowOf(home, 'loom', { PATH: home.bin, SHELL: '/bin/false' });
    return ['claude', 'codex', 'copilot', 'gemini'].filter((agent) => verdicts[agent].status === 'ready');
  };
  return { home, statuses };
}

test.each([
  ['typed', requires({ bins: ['rg'] }), sh('rg loom'), ['claude', 'codex', 'copilot']],
  ['in a script', {}, sh('bash scripts/tally.sh'), ['codex', 'copilot']],
  ['declared and in a script', requires({ bins: ['rg'] }), sh('bash scripts/tally.sh'), ['codex', 'copilot']],
])("rg that is %s may be the agent's own", async (_, frontMatter, body, ready) => {
  const { home, statuses } = inAgents(frontMatter, body, body.includes('rg') ? '' : 'rg loom\n');
  expect(await statuses()).toEqual(ready);
  home.tool('rg', 'echo ripgrep 14.1.0');
  expect(await statuses()).toHaveLength(4);
});

test.each([
  [sh('bash "${CLAUDE_SKILL_DIR:-.}/scripts/tally.sh"'), 1],
  [sh('bash ${CLAUDE_SKILL_DIR}/scripts/tally.sh'), 1],
  [sh('bash scripts/tally.sh'), 4],
  [
    `${sh('bash ${CLAUDE_SKILL_DIR}/scripts/tally.sh')}\nElsewhere, CLAUDE_SKILL_DIR means this file's folder.`,
    4,
  ],
])('%j is ready for %i of four agents, Claude Code first', async (body, count) => {
  expect(await inAgents({}, body, 'echo 1\n').statuses()).toEqual(
    ['claude', 'codex', 'copilot', 'gemini'].slice(0, count),
  );
});

test('a skill that only other agents would load is linked for Claude Code, and unlinked again', async () => {
  const home = makeHome();
  home.skill('loom', {}, '', '.agents/skills');
  expect(await rowOf(home, 'loom')).toMatchObject({ status: 'ready' });
  home.write('.claude/settings.json', '{}');
  expect(await rowOf(home, 'loom')).toMatchObject({
    status: 'unavailable',
    dependencies: [{ reason: has('no agent here loads it'), install: has('ln -s') }],
  });
  expect(await home.cli(['install-missing', '--yes'])).toMatchObject({ exitCode: 0 });
  expect(realpathSync(`${home.dir}/.claude/skills/loom`)).toBe(`${home.dir}/.agents/skills/loom`);
  expect(await rowOf(home, 'loom')).toMatchObject({ verdicts: { claude: { status: 'ready' } } });

  await home.cli(['uninstall', '--all', '--yes']);
  expect(
    ['.claude/skills/loom', '.agents/skills/loom/SKILL.md'].map((path) => existsSync(`${home.dir}/${path}`)),
  ).toEqual([false, true]);
  home.write('.codex/config.toml', '');
  expect(await rowOf(home, 'loom')).toMatchObject({ status: 'ready' });
});

test.each([
  [
    'SecretRef:LOOM_URL',
    { status: 'unavailable', dependencies: [{ reason: has('a reference, which nothing resolves') }] },
  ],
  ['https://loom.example', { status: 'ready' }],
])("%s as a skill's variable in OpenClaw's config", async (value, expected) => {
  const home = makeHome();
  home.skill('it', requires({ env: ['LOOM_URL'] }), '', '.openclaw/skills');
  home.write(
    '.openclaw/openclaw.json',
    JSON.stringify({ skills: { entries: { it: { env: { LOOM_URL: value } } } } }),
  );
  expect(await rowOf(home, 'it')).toMatchObject(expected);
});

test('Hermes has its home, its other folders and its keys where its manual says', async () => {
  const home = makeHome();
  const env = { HERMES_HOME: `${home.dir}/moved` };
  home.write('moved/config.yaml', 'skills:\n  external_dirs:\n    - ~/team\n');
  home.skill('own', {}, '', 'moved/skills/notes');
  home.skill('shared', requires({ env: ['LOOM_KEY'] }), '', 'team');
  expect(await rowOf(home, 'own', env)).toMatchObject({ verdicts: { hermes: { status: 'ready' } } });
  expect(await rowOf(home, 'shared', env)).toMatchObject({ status: 'unavailable' });
  await home.cli(['set-key', 'LOOM_KEY', '--yes'], { env, input: 'k-123\n' });
  expect(home.read('moved/.env')).toContain('LOOM_KEY=');
  expect(await rowOf(home, 'shared', env)).toMatchObject({ verdicts: { hermes: { status: 'ready' } } });
});
