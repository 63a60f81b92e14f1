import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeHome, requires } from '../../support/home.ts';
import { sh } from '../../support/inferred.ts';

function withClip() {
  const home = makeHome();
  home.skill('clip', requires({ bins: ['sh'] }), sh('zorbix cut --fast'));
  const run = (...args: string[]) => home.cli([...args, '--dir', home.skills]);
  return { home, run, row: async () => (await home.health()).skills[0] };
}

test('an inferred need puts a skill at risk; confirm, dismiss and undo are remembered', async () => {
  const { home, run, row } = withClip();
  expect(await home.health()).toMatchObject({ attention: 1, skills: [{ status: 'at-risk', usable: true }] });

  expect((await run('confirm', 'clip', 'zorbix')).stdout).toContain('clip is unavailable');
  expect((await row()).dependencies).toContainEqual(
    expect.objectContaining({ name: 'zorbix', origin: 'declared', required: true }),
  );

  const dismissed = await run('dismiss', 'clip', 'command:zorbix', '--json');
  expect(JSON.parse(dismissed.stdout)).toEqual({
    skill: 'clip',
    need: 'command:zorbix',
    decision: 'dismiss',
    status: 'ready',
  });
  expect((await row()).dependencies).toHaveLength(1);
  expect(home.read('.skillbar/config.yaml')).not.toContain('confirmed');

  await run('dismiss', 'clip', 'Zorbix', '--undo');
  expect((await row()).status).toBe('at-risk');
});

test.each([
  ['clip', 'ffmpeg', /ERR_NEED_NOT_FOUND[^]*command:zorbix/],
  ['clip', 'sh', /ERR_NEED_DECLARED/],
  ['clap', 'zorbix', /ERR_SKILL_NOT_FOUND/],
])('dismiss %s %s is refused', async (skill, need, error) => {
  const { exitCode, stderr } = await withClip().run('dismiss', skill, need);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(error)]);
});

test('a name that two kinds share needs its kind', async () => {
  const home = makeHome();
  home.skill('clip', {}, sh('python3 scripts/a.py'));
  home.write('skills/clip/scripts/a.py', 'import subprocess, zorbix\nsubprocess.run(["zorbix"])');
  expect((await home.cli(['confirm', 'clip', 'zorbix', '--dir', home.skills])).stderr).toMatch(
    /ERR_NEED_AMBIGUOUS[^]*python:zorbix/,
  );
});

test('a package may be named by its module', async () => {
  const home = makeHome();
  home.skill('clip', {}, sh('python3 scripts/a.py'));
  home.write('skills/clip/scripts/a.py', 'import yaml');
  const { stdout } = await home.cli(['confirm', 'clip', 'yaml', '--json', '--dir', home.skills]);
  expect(JSON.parse(stdout)).toMatchObject({ need: 'python:PyYAML', decision: 'confirm' });
});

test('the cache follows scripts, absent files and the catalog', async () => {
  const home = makeHome();
  home.skill(
    'clip',
    {},
    `${sh('sh scripts/go.sh')}Read [this](../shared/SKILL.md) first.\n\nRequires zorbix 2.`,
  );
  const names = async () =>
    (await home.health()).skills[0].dependencies.map(({ name }: { name: string }) => name).sort();
  expect(await names()).toEqual(['../shared/SKILL.md', 'scripts/go.sh']);
  home.write('skills/clip/scripts/go.sh', 'aaa-one x');
  expect(await names()).toEqual(['../shared/SKILL.md', 'aaa-one']);
  home.write('skills/clip/scripts/go.sh', 'aaa-two x');
  const shared = home.skill('shared');
  expect(await names()).toEqual(['aaa-two']);
  rmSync(shared);
  home.config({
    catalog: [{ id: 'zorbix', commands: ['zorbix'], homepage: 'https://acme.test', packages: [] }],
  });
  expect(await names()).toEqual(['../shared/SKILL.md', 'aaa-two', 'zorbix']);
});

test("a program's template and entrypoint are sure signs, and a single file's neighbours are not its own", async () => {
  const home = makeHome();
  home.write(
    'skills/scale.SKILL.md',
    `---\nname: scale\ndescription: Scales\n---\n## Run\n${sh('{{#if dry}}echo dry{{/if}}', 'zorbix {{ name | default("web") }}')}`,
  );
  home.write('skills/other.py', 'import numpy');
  home.write('skills/notes/.skill.yaml', 'name: notes\ndescription: Notes\nentrypoint: main.js\n');
  home.write('skills/notes/main.js', "require('left-pad');");
  const rows: { name: string; dependencies: { name: string }[] }[] = (await home.health()).skills;
  expect(
    Object.fromEntries(rows.map((row) => [row.name, row.dependencies.map(({ name }) => name).sort()])),
  ).toEqual({
    scale: ['zorbix'],
    notes: ['left-pad', 'node'],
  });
});
