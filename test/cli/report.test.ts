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

test('health opens with the counts, then what is lacking and its fix', async () => {
  const { run } = sample();
  const { stdout, exitCode } = await run();
  expect(exitCode).toBe(0);
  expect(stdout.split('\n')[0]).toBe('Total Skills: 4 | Usable: 2 | Unavailable: 1 | Unsupported: 1');
  expect(stdout).toMatch(
    /✗ issues\n.*widget 1\.9\.2 is older than 2\.0\.0\n[^]*gadget is not installed\n.*fix: .*make gadget/,
  );
  expect(stdout).toContain('notes: NOTES_REGION is not set (optional)');
  expect(stdout).toMatch(/Ready \(2\)\n {2}notes, 表格处理\n/);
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
  expect((await run('unmute', 'issues')).stdout).toBe('Unmuted issues. Skills that need attention: 1.\n');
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
    /^Total Skills: 0 .*\n.*describes the container.*not its host[^]*No skills were found/,
  );
});

test('in a long report, skills that lack the same stand together', async () => {
  const machine = makeMachine();
  for (let index = 0; index < 200; index++)
    machine.skill(`skill-${index}`, requires({ env: [`KEY_${index % 2}`] }));
  const text = async (...flags: string[]) =>
    (await machine.cli(['health', ...flags, '--dir', machine.skills])).stdout;
  const folded = await text();
  expect(new Set(folded.match(/skill-\d+/g)).size).toBe(200);
  expect(folded.match(/KEY_1 is not set/g)).toHaveLength(1);
  expect((await text('--all')).match(/KEY_1 is not set/g)).toHaveLength(100);
});

test('an interpreter is inferred from the line that starts it, and its age from the line that needs that', async () => {
  const machine = makeMachine();
  machine.skill('sums', {}, '```bash\npython sum.py\n```');
  machine.write('skills/sums/sum.py', 'import os\nimport tomllib\n');
  const health = async () => (await machine.cli(['--dir', machine.skills])).stdout;
  expect(await health()).toMatch(/python is not installed.*\(inferred from SKILL\.md:\d+\)/);
  machine.tool('python', 'echo Python 3.9.2');
  expect(await health()).toContain('older than 3.11 (inferred from sum.py:2)');
});
