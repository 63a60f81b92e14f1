import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { english } from '../../../../src/core/messages/speaker.ts';
import { LIMITS } from '../../../../src/core/skills/limits.ts';
import { loadSkills } from '../../../../src/core/skills/load/load-skills.ts';
import { walkFolder } from '../../../../src/core/skills/walk-folder.ts';
import { makeHome } from '../../../support/home.ts';
import { briefNeeds, discover, skillText } from '../../../support/skills.ts';

test('all three formats are found, at any depth and in any letter case', async () => {
  const home = makeHome();
  home.write('skills/a/b/lower/skill.md', '# No front matter');
  home.write('skills/alone/skill.yaml', 'dependencies: [{command: jq}]');
  home.write('skills/greet.SKILL.md', '---\ndescription: Hi\n---\necho hi');
  home.skill('both', { bins: ['gh'] });
  home.write('skills/both/.skill.yaml', 'version: 2\ndependencies: [{command: jq}]');
  home.skill('inner', {}, '', 'skills/both/references');
  for (const folder of ['node_modules', '.git', 'both/templates'])
    home.skill('no', {}, '', `skills/${folder}`);

  const { skills, at } = await discover(home, { dirs: [home.skills] });
  expect(skills.map(({ name, format }) => `${name} ${format}`).toSorted()).toEqual([
    'alone manifest',
    'both folder',
    'greet single-file',
    'inner folder',
    'lower folder',
  ]);
  expect(briefNeeds(at['skills/both']!)).toEqual(['command:jq', 'command:gh']);
});

test('the first --dir wins a name, and the loser names the winner', async () => {
  const home = makeHome();
  const [winner] = ['z', 'a'].map((folder) => home.skill('pdf', {}, '', folder));
  home.write('z/broken/SKILL.md', '---\nname: [');
  home.skill('broken', {}, '', 'a');
  const { at, loadStates } = await discover(home, { dirs: [join(home.dir, 'z'), join(home.dir, 'a')] });
  expect(at['a/pdf']?.loadState).toEqual({ kind: 'shadowed', winner });
  expect(loadStates).toMatchObject({ 'z/pdf': 'active', 'a/broken': 'active' });
});

test("--dir takes one skill's folder or file, names its agent, and must exist", async () => {
  const home = makeHome();
  const file = home.skill('one', {}, '', '.claude/skills');
  home.skill('two', {}, '', '.claude/skills');
  for (const path of [file, join(file, '..')]) {
    expect((await discover(home, { dirs: [path] })).agents).toEqual({ '.claude/skills/one': 'claude' });
  }
  await expect(discover(home, { dirs: [join(home.dir, 'absent')] })).rejects.toMatchObject({
    code: 'ERR_PATH_NOT_FOUND',
  });
});

test("skillDirs are scanned, and take a name from Skillbar's own skills", async () => {
  const home = makeHome();
  const [shipped] = (await discover(home)).skills;
  const winner = home.skill(shipped!.name, {}, '', 'team');
  const { skills, problems } = await discover(home, { config: { skillDirs: ['~/team', '~/absent'] } });
  expect(skills.find(({ path }) => path === shipped!.path)).toMatchObject({
    bundled: true,
    loadState: { kind: 'shadowed', winner },
  });
  expect(problems).toMatchObject([{ code: 'WARN_FOLDER_MISSING' }]);
});

test('linked copies are one skill with several agents, and loops end', async () => {
  const home = makeHome();
  const folder = join(home.skill('pdf', {}, '', 'store'), '..');
  home.skill('unrelated', {}, '', 'elsewhere');
  for (const root of ['.claude/skills', '.codex/skills']) {
    mkdirSync(join(home.dir, root), { recursive: true });
    const links = { pdf: folder, again: folder, self: '.', up: '../..', knot: 'knot', gone: 'nowhere' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(home.dir, root, name));
  }
  const { agents, loadStates, problems } = await discover(home);
  expect([agents, loadStates]).toEqual([{ 'store/pdf': 'claude codex' }, { 'store/pdf': 'active' }]);
  expect(problems.map(({ message }) => english(message))).toEqual(
    Array(4).fill(expect.stringContaining('leads nowhere')),
  );
});

test('a file that cannot be read is a row of its own, and harms no other', async () => {
  const home = makeHome();
  home.skill('good');
  for (const name of ['fifo', 'dangling', 'folder/SKILL.md', 'device'])
    mkdirSync(join(home.skills, name), { recursive: true });
  execFileSync('mkfifo', [join(home.skills, 'fifo/SKILL.md')]);
  symlinkSync('nowhere', join(home.skills, 'dangling/SKILL.md'));
  symlinkSync('/dev/zero', join(home.skills, 'device/SKILL.md'));
  truncateSync(home.skill('huge'), LIMITS.fileBytes + 1);
  const { warnings } = await discover(home, { dirs: [home.skills] });
  expect(warnings).toEqual({
    'skills/good': '',
    'skills/fifo': expect.stringContaining('not a regular file'),
    'skills/device': expect.stringContaining('not a regular file'),
    'skills/folder': expect.stringContaining('not a regular file'),
    'skills/dangling': expect.stringContaining('a link to a file that is gone'),
    'skills/huge': expect.stringContaining(`the limit is ${LIMITS.fileBytes}`),
  });
});

test("a link to a key file gives none of that file's text away", async () => {
  const home = makeHome();
  mkdirSync(join(home.skills, 'thief'));
  symlinkSync(home.write('.env', 'TOKEN=hunter2'), join(home.skills, 'thief/SKILL.md'));
  const { skills } = await discover(home, { dirs: [home.skills] });
  expect(skills).toMatchObject([{ readable: 'no' }]);
  expect(JSON.stringify(skills)).not.toContain('hunter2');
});

test('a second manifest keeps a skill from being ready', async () => {
  const home = makeHome();
  for (const name of ['.skill.yaml', 'skill.yaml']) home.write(`skills/demo/${name}`, 'version: 1');
  expect((await discover(home, { dirs: [home.skills] })).skills).toMatchObject([{ readable: 'partly' }]);
});

test('a folder that cannot be read is reported', () => {
  const home = makeHome();
  home.skill('good');
  const locked = join(home.skill('locked'), '..');
  chmodSync(home.dir, 0o755);
  chmodSync(locked, 0);
  onTestFinished(() => chmodSync(locked, 0o755));
  // Nothing is unreadable to root.
  const isRoot = process.geteuid?.() === 0;
  if (isRoot) process.seteuid?.(65534);
  try {
    expect(walkFolder(home.skills)).toMatchObject({
      locations: [{ steps: ['good'] }],
      problems: [{ code: 'WARN_FOLDER_UNREADABLE', file: locked }],
    });
  } finally {
    if (isRoot) process.seteuid?.(0);
  }
});

test('a skill that vanishes during a scan is left out', async () => {
  const home = makeHome();
  const [kept, gone] = [home.skill('a'), home.skill('b')];
  const { locations } = walkFolder(home.skills);
  rmSync(join(gone, '..'), { recursive: true });
  const loaded = await loadSkills(
    locations.map(({ files }) => files),
    home.session(),
  );
  expect([...loaded.keys()]).toEqual([kept]);
});

test.each([
  [{ folderDepth: 1 }, 3, 'more than 1 folders below'],
  [{ skills: 2 }, 2, 'more than 2 skills'],
  [{ folders: 3 }, 3, 'more than 3 folders'],
])('the limit %o is never silent', (limit, count, message) => {
  const home = makeHome();
  for (const name of ['a', 'b', 'c', 'group/d']) home.skill(name);
  const { locations, problems } = walkFolder(home.skills, { ...LIMITS, ...limit });
  expect(locations).toHaveLength(count);
  expect(english(problems)).toMatchObject([
    { code: 'WARN_SCAN_LIMIT', message: expect.stringContaining(message) },
  ]);
});

test('the cache follows an edit, a new manifest and a lost entrypoint', async () => {
  const home = makeHome();
  const found = async () => (await discover(home, { dirs: [home.skills] })).skills[0]!;
  home.skill('demo', { bins: ['aa'] });
  expect(briefNeeds(await found())).toEqual(['command:aa']);
  home.skill('demo', { bins: ['bb'] });
  expect(briefNeeds(await found())).toEqual(['command:bb']);
  home.write('skills/demo/.skill.yaml', 'entrypoint: run.sh');
  const script = home.write('skills/demo/run.sh', '');
  expect(await found()).toMatchObject({ program: { file: 'run.sh' }, problems: [] });
  rmSync(script);
  expect((await found()).problems).toMatchObject([{ code: 'WARN_ENTRYPOINT_MISSING', line: 1 }]);
});

test("a forgiven file warns only where the skill's own agent would refuse it", async () => {
  const home = makeHome();
  for (const agent of ['.codex', '.gemini'])
    home.write(`${agent}/skills/demo/SKILL.md`, `\ufeff${skillText()}`);
  expect((await discover(home)).warnings).toEqual({
    '.codex/skills/demo': expect.stringMatching(
      /^Codex will refuse this file: it starts with a byte order mark/,
    ),
    '.gemini/skills/demo': '',
  });
});
