import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { makeMachine } from '../support/checks.ts';
import { requires } from '../support/home.ts';
import { inTerminal } from '../support/terminal.ts';

function sample() {
  const machine = makeMachine();
  machine.tool('widget', 'echo widget 1.9.2');
  machine.skill('notes', requires({ bins: ['widget>=1'], optionalEnv: ['NOTES_REGION'] }));
  machine.skill(
    'issues',
    requires(
      { bins: ['widget>=2.0.0', 'gadget'] },
      { install: [{ kind: 'shell', command: 'make gadget', bins: ['gadget'] }] },
    ),
  );
  machine.skill('表格处理', { description: '处理表格' });
  machine.skill('メモ', { os: [process.platform === 'win32' ? 'linux' : 'win32'] });
  const run = (...args: string[]) => machine.cli([...args, '--dir', machine.skills]);
  return { ...machine, run };
}

test('health gives the count, a line for each broken skill and the command; --all gives the rest', async () => {
  const { run } = sample();
  const brief = await run();
  expect(brief.exitCode).toBe(0);
  expect(brief.stdout).toMatch(
    /^1 skill needs attention \| 2 working\n[^]*\n {2}✗ issues {2}lacks widget, gadget\n\nskillbar install-missing /,
  );
  expect(brief.stdout).not.toContain('notes');
  const { stdout } = await run('health', '--all');
  expect(stdout).toMatch(
    /✗ issues\n.*widget 1\.9\.2 is older than 2\.0\.0\n[^]*gadget is not installed\n.*fix: .*make gadget/,
  );
  expect(stdout).toContain('notes: NOTES_REGION is not set (optional)');
  expect(stdout).toMatch(/Working \(2\)\n {2}notes, 表格处理\n/);
});

test('--strict fails until the skill is muted, and again once it is unmuted', async () => {
  const { run } = sample();
  expect((await run('health', '--strict')).exitCode).toBe(1);
  expect(JSON.parse((await run('mute', 'issues', '--json')).stdout)).toEqual({
    skills: ['issues'],
    muted: true,
    attention: 0,
  });
  const muted = await run('health', '--strict', '--json');
  expect(muted.exitCode).toBe(0);
  expect(JSON.parse(muted.stdout)).toMatchObject({ schema: 1, total: 4, unavailable: 1, attention: 0 });
  expect((await run('unmute', 'issues')).stdout).toBe('Unmuted issues. 1 skill needs attention.\n');
  expect((await run('health', '--strict')).exitCode).toBe(1);
});

test('one unknown name mutes nothing, and a skill that is gone can be unmuted', async () => {
  const { run, config, read } = sample();
  config({ skills: { gone: { muted: true } } });
  expect(await run('mute', 'notes', 'isues')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/ERR_SKILL_NOT_FOUND[^]*issues/),
  });
  expect((await run('unmute', 'gone')).exitCode).toBe(0);
  expect(read('.skillbar/config.yaml')).not.toContain('muted');
});

test('list has one line a skill, and columns that line up with Chinese and Japanese', async () => {
  const lines = (await sample().run('list')).stdout.trimEnd().split('\n');
  expect(lines.map((line) => line.split(/ +/)[2])).toEqual([
    'unavailable',
    'ready',
    expect.any(String),
    expect.any(String),
  ]);
  expect(new Set(lines.map((line) => stringWidth(line.slice(0, line.search(/ [✗✓-] /))))).size).toBe(1);
});

test('status shows versions, for all skills or for one', async () => {
  const { run, bin } = sample();
  expect((await run('status')).stdout).toMatch(
    /^issues +unavailable +widget >=2\.0\.0 +wrong-version +1\.9\.2/m,
  );
  expect((await run('status', 'notes')).stdout).toMatch(
    /^notes {2}✓ ready\n[^]*widget >=1 +command +ok +1\.9\.2 +~\/bin\/widget/,
  );
  expect(JSON.parse((await run('status', 'notes', '--json')).stdout)).toMatchObject({
    status: 'ready',
    dependencies: [{ path: `${bin}/widget`, version: '1.9.2', wanted: '>=1' }, {}],
  });
});

test('colour is for a terminal alone, and NO_COLOR turns it off', async () => {
  const machine = sample();
  expect((await machine.run()).stdout).not.toContain('\x1b');
  for (const env of [{}, { NO_COLOR: '1' }]) {
    const terminal = inTerminal(machine, ['--dir', machine.skills], env);
    await terminal.waitFor('needs attention');
    expect(terminal.raw().includes('\x1b[31m')).toBe(!env.NO_COLOR);
  }
});

test("a skill's text, and a tool's, reach the terminal as text", async () => {
  const machine = makeMachine();
  const loud = 'x\x1b]0;title\x07\x1b[2J\u009b31m\r\ny';
  machine.tool('gh', String.raw`printf 'bad\033[2J\n' >&2; exit 1`);
  machine.skill('loud', {
    name: loud,
    description: loud,
    author: loud,
    ...requires({ bins: ['gh'], files: [loud], mcp: [loud] }),
  });
  for (const command of [['health'], ['list'], ['status'], ['status', `${machine.skills}/loud/SKILL.md`]]) {
    const { stdout, stderr, exitCode } = await machine.cli([...command, '--dir', machine.skills]);
    expect(exitCode).toBe(0);
    expect(['\x1b', '\x07', '\u009b', '\r'].filter((control) => (stdout + stderr).includes(control))).toEqual(
      [],
    );
  }
});

test('says when it describes a container, and when there are no skills', async (context) => {
  if (process.platform !== 'linux') return context.skip('containers are Linux');
  const machine = makeMachine();
  const { stdout } = await machine.cli(['--dir', machine.skills], { env: { container: 'podman' } });
  expect(stdout).toMatch(
    /^Nothing needs attention\n.*describes the container.*not its host[^]*No skills were found/,
  );
});

test("a need that no skill declares counts, and Skillbar's own examples are in no number", async () => {
  const machine = makeMachine();
  machine.skill('slides', {}, '```bash\npandoc deck.md -o deck.pptx\n```', '.claude/skills');
  expect(await machine.cli(['health', '--strict'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^1 skill needs attention\n[^]*! slides +pandoc is not installed\n/),
  });
});

test('a long report fits a screen, and muted skills take no line', async () => {
  const machine = makeMachine();
  for (let index = 0; index < 200; index++) machine.skill(`skill-${index}`, requires({ env: ['KEY'] }));
  const text = async (...words: string[]) => (await machine.cli([...words, '--dir', machine.skills])).stdout;
  expect(await text()).toMatch(/^200 skills need attention\n[^]*\n {2}and 160 more\n/);
  expect((await text('health', '--all')).match(/KEY is not set/g)).toHaveLength(200);
  expect(await text('mute', 'skill-1*')).toContain('and 108 more. 89 skills need attention.');
  await text('mute', '*');
  expect(await text()).toMatch(/^Nothing needs attention \| 200 muted\n(?:.*\n){1,4}$/);
});

test('what came with an agent takes one line, and one command mutes it', async () => {
  const machine = makeMachine();
  for (const name of ['a', 'b']) machine.skill(name, requires({ env: ['KEY'] }), '', '.codex/skills/.system');
  machine.skill('works', {}, '', '.codex/skills/.system');
  machine.skill('mine', requires({ env: ['KEY'] }), '', '.codex/skills');
  expect((await machine.cli([])).stdout).toMatch(/✗ mine .*\n\n {2}2 that came with Codex are not set up\n/);
  const muting = await machine.cli(['mute', '--came-with', 'codex', '--json']);
  expect(JSON.parse(muting.stdout)).toEqual({ skills: ['a', 'b'], muted: true, attention: 1 });
  expect((await machine.cli(['mute', '--came-with', 'claude'])).stderr).toContain(
    'No skill came with "claude"',
  );
});

test("muting what came with an agent leaves the user's own skill of that name counted", async () => {
  const machine = makeMachine();
  for (const folder of ['.codex/skills/.system', '.claude/skills'])
    machine.skill('maker', requires({ env: ['KEY'] }), '', folder);
  const muted = async (...words: string[]) => {
    await machine.cli(words);
    const { skills } = JSON.parse((await machine.cli(['list', '--json'])).stdout);
    return skills
      .filter((row) => row.muted)
      .map((row) => row.cameWith ?? 'own')
      .sort();
  };
  expect(await muted('mute', '--came-with', 'codex')).toEqual(['codex']);
  expect(await muted('unmute', 'maker')).toEqual([]);
  machine.config({ skills: { maker: { muted: true } } });
  expect(await muted('unmute', '--came-with', 'codex')).toEqual(['own']);
  expect(await muted('unmute', 'maker')).toEqual([]);
  expect(machine.read('.skillbar/config.yaml')).not.toContain('muted');
});

function namesakes() {
  const machine = makeMachine();
  const broken = requires({ env: ['KEY'] });
  for (const plugin of ['red', 'blue']) {
    machine.write(`.claude/skills/${plugin}/.claude-plugin/plugin.json`, JSON.stringify({ name: plugin }));
    machine.skill('help', broken, '', `.claude/skills/${plugin}/skills`);
  }
  const muted = async () =>
    JSON.parse((await machine.cli(['list', '--json'])).stdout)
      .skills.filter((row) => row.muted)
      .map((row) => row.plugin ?? 'own');
  return { ...machine, broken, muted };
}

test("a plugin's skill is PLUGIN:SKILL, and is muted alone", async () => {
  const { cli, skill, broken, muted } = namesakes();
  expect((await cli([])).stdout).toMatch(/✗ blue:help .*\n {2}✗ red:help /);
  expect((await cli(['mute', 'help'])).stderr).toMatch(/^ERR_NAME_AMBIGUOUS.*\n.*blue:help or red:help/);
  await cli(['mute', 'red:help']);
  expect(await muted()).toEqual(['red']);
  skill('help', broken, '', '.claude/skills');
  await cli(['mute', 'help']);
  expect((await muted()).sort()).toEqual(['own', 'red']);
});

test("a plugin's skill that was muted by its plain name stays muted, until it is unmuted", async () => {
  const { cli, config, muted } = namesakes();
  config({ skills: { help: { muted: true } } });
  expect(await muted()).toEqual(['blue', 'red']);
  await cli(['unmute', 'blue:help']);
  expect(await muted()).toEqual(['red']);
  await cli(['unmute', 'help']);
  expect(await muted()).toEqual([]);
});

test("two copies say whose each is, and another agent's skill is not called unknown", async () => {
  const machine = makeMachine();
  for (const agent of ['claude', 'codex'])
    machine.skill('it', requires({ env: ['KEY'] }), '', `.${agent}/skills`);
  machine.skill('other', {}, '', '.codex/skills');
  expect((await machine.cli([])).stdout).toMatch(/✗ it \(Claude Code\) .*\n {2}✗ it \(Codex\) /);
  expect((await machine.cli(['list', '--status', 'unavailable'])).stdout).toMatch(
    /^it +✗ unavailable +claude .*\nit +✗ unavailable +codex /,
  );
  expect((await machine.cli(['list', '--status', 'ready'])).stdout).not.toContain('unavailable');
  expect((await machine.cli(['status', 'other', '--agent', 'claude'])).stderr).toMatch(
    /Claude Code does not load the skill "other"\.\n.*read by Codex/,
  );
});

test('an interpreter is inferred from the line that starts it, and its age from the line that needs that', async () => {
  const machine = makeMachine();
  machine.skill('sums', {}, '```bash\npython sum.py\n```');
  machine.write('skills/sums/sum.py', 'import os\nimport tomllib\n');
  const health = async () => (await machine.cli(['health', '--all', '--dir', machine.skills])).stdout;
  expect(await health()).toMatch(/python is not installed.*\(used in SKILL\.md:\d+\)/);
  machine.tool('python', 'echo Python 3.9.2');
  expect(await health()).toContain('older than 3.11 (used in sum.py:2)');
});
