import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome, requires } from '../support/home.ts';

/** The same skills in another home, with these tools. */
function machine(...tools: string[]) {
  const home = makeHome();
  for (const tool of tools) home.tool(tool);
  home.skill('notes', requires({ bins: ['memo-tool'] }));
  home.skill('video', requires({ bins: ['cut-tool', 'join-tool'] }));
  const against = (report: object, ...flags: string[]) =>
    home.cli([
      'health',
      '--dir',
      home.skills,
      '--baseline',
      home.write('base.json', JSON.stringify(report)),
      ...flags,
    ]);
  return { ...home, against };
}

test('a report from another home and system compares by skill and need', async () => {
  const theirs = {
    ...(await machine('memo-tool', 'cut-tool').health()),
    host: { os: 'darwin', arch: 'arm64' },
  };
  expect(await machine('memo-tool', 'cut-tool').against(theirs, '--strict')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Nothing differs from the baseline (darwin arm64'),
  });

  const ours = machine('cut-tool', 'join-tool');
  const { exitCode, stdout } = await ours.against(theirs);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Worse \(1\)\n {2}notes: ready → unavailable\n +command:memo-tool: ok → missing\n/);
  expect(stdout).toMatch(/Better \(1\)\n {2}video: unavailable → ready\n/);

  const strict = await ours.against(theirs, '--strict', '--json');
  expect(strict.exitCode).toBe(1);
  expect(JSON.parse(strict.stdout)).toMatchObject({
    total: 2,
    baseline: {
      worse: 1,
      changes: [
        {
          skill: 'notes',
          change: 'worse',
          needs: [{ need: 'command:memo-tool', now: { state: 'missing' } }],
        },
        { skill: 'video', change: 'better', was: 'unavailable', now: 'ready' },
      ],
    },
  });
});

test('a new lack is worse even in a broken or new skill; a skill that is gone, muted or for another system is not', async () => {
  const home = machine('memo-tool', 'cut-tool');
  for (const name of ['gone', 'foreign', 'unwanted', 'damaged']) home.skill(name);
  const before = await home.health();
  rmSync(join(home.bin, 'cut-tool'));
  rmSync(join(home.skills, 'gone'), { recursive: true });
  home.skill('foreign', { os: ['win32'] });
  for (const name of ['unwanted', 'newcomer']) home.skill(name, requires({ bins: ['absent-tool'] }));
  home.write('skills/damaged/SKILL.md', Buffer.from([0xff, 0, 0xc0, 1]));
  home.config({ skills: { unwanted: { muted: true } } });

  const { changes } = JSON.parse((await home.against(before, '--json')).stdout).baseline;
  expect(
    Object.fromEntries(changes.map((each: { skill: string; change: string }) => [each.skill, each.change])),
  ).toEqual({
    video: 'worse',
    newcomer: 'worse',
    damaged: 'worse',
    gone: 'different',
    foreign: 'different',
    unwanted: 'different',
  });
});

test('a report that PowerShell saved as UTF-16 is read', async () => {
  const home = machine();
  const file = home.write(
    'base.json',
    Buffer.from(`\ufeff${JSON.stringify(await home.health())}\r\n`, 'utf16le'),
  );
  expect((await home.cli(['--dir', home.skills, '--baseline', file])).stdout).toContain('Nothing differs');
});

test.for([
  ['Total Skills: 2 hunter2', 'it is not JSON'],
  ['', 'it is not JSON'],
  ['[]', '`schema` is absent or wrong'],
  ['{"schema":1,"total":0,"skills":[]}', '`host` is absent or wrong'],
  ['{"schema":1,"host":{"os":"linux","arch":"x64"},"skills":[{"name":"a"}]}', '`skills.0.status`'],
  [undefined, 'ENOENT'],
])('%j is no baseline', async ([text, why]) => {
  const home = makeHome();
  if (text !== undefined) home.write('base.json', text);
  const { exitCode, stdout, stderr } = await home.cli(['health', '--baseline', 'base.json']);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(/^ERR_BASELINE_INVALID: Cannot use base.json.*\nMake one with/);
  expect(stderr).toContain(why);
  expect(stderr).not.toContain('hunter2');
});
