import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { english } from '../../../../src/core/messages/speaker.ts';
import {
  isOpenClawConfigSet,
  readOpenClawConfig,
} from '../../../../src/core/agents/known/openclaw-config.ts';
import { makeHome } from '../../../support/home.ts';
import { discover, hostOf } from '../../../support/skills.ts';

const PACKAGE = 'lib/node_modules/openclaw';

function homeWithOpenClaw(config: object = {}) {
  const home = makeHome();
  symlinkSync(home.write(`${PACKAGE}/openclaw.mjs`, '', 0o755), join(home.bin, 'openclaw'));
  mkdirSync(join(home.dir, PACKAGE, 'skills'));
  home.write('.openclaw/openclaw.json', `// JSON5\n${JSON.stringify(config)}`);
  return home;
}

test('the package that its Mac app installs is found behind a wrapper script', async () => {
  const home = makeHome();
  const folder = `.openclaw/tools/node-v24.21.0/${PACKAGE}`;
  home.write(`${folder}/openclaw.mjs`, '');
  home.tool('openclaw', `exec node ~/${folder}/openclaw.mjs "$@"`, '.openclaw/bin');
  home.write('.openclaw/openclaw.json', '{}');
  home.skill('shipped', {}, '', `${folder}/skills`);
  expect(Object.values((await discover(home)).at).map(({ name }) => name)).toEqual(['shipped']);
});

test('each source hides those below it', async () => {
  const home = homeWithOpenClaw({
    agents: { defaults: { workspace: '~/work' } },
    skills: { load: { extraDirs: ['~/extra'] } },
  });
  const folders = [
    'work/skills',
    'work/.agents/skills',
    '.agents/skills',
    '.openclaw/skills',
    '.openclaw/agents/main/agent/workshop-skills',
    `${PACKAGE}/skills`,
    'extra',
  ];
  const files = folders.map((folder) => home.skill('x', {}, '', folder));
  for (const [index, winner] of files.entries()) {
    const { at } = await discover(home);
    expect(folders.slice(index).map((folder) => at[`${folder}/x`]?.agents.openclaw)).toEqual([
      { kind: 'active' },
      ...files.slice(index + 1).map(() => ({ kind: 'shadowed', winner })),
    ]);
    rmSync(winner);
  }
});

test('a skill that another agent still uses is not shadowed', async () => {
  const home = homeWithOpenClaw();
  for (const folder of ['.openclaw/workspace/skills', '.agents/skills', '.openclaw/skills'])
    home.skill('x', {}, '', folder);
  expect((await discover(home)).loadStates).toMatchObject({
    '.agents/skills/x': 'active',
    '.openclaw/skills/x': 'shadowed',
  });
});

test('entries, keys, the bundled allowlist and plugins switch skills off', async () => {
  const home = homeWithOpenClaw({
    skills: { allowBundled: ['kept'], entries: { shared: { enabled: false }, key: { enabled: false } } },
  });
  home.skill('shared', {}, '', '.agents/skills');
  home.skill('keyed', { metadata: { openclaw: { skillKey: 'key' } } }, '', '.openclaw/skills');
  home.skill('mine', {}, '', '.openclaw/skills');
  for (const name of ['kept', 'dropped']) home.skill(name, {}, '', `${PACKAGE}/skills`);
  for (const id of ['on', 'off']) {
    home.write(
      `${PACKAGE}/dist/extensions/${id}/openclaw.plugin.json`,
      JSON.stringify({ id, skills: ['./skills'], enabledByDefault: id === 'on' }),
    );
    home.skill(id, {}, '', `${PACKAGE}/dist/extensions/${id}/skills`);
  }
  const { at } = await discover(home);
  const named = (kind: string) =>
    Object.values(at)
      .filter(({ loadState }) => loadState.kind === kind)
      .map(({ name }) => name)
      .toSorted();
  expect([named('active'), named('disabled')]).toEqual([
    ['kept', 'mine', 'on'],
    ['dropped', 'keyed', 'off', 'shared'],
  ]);
});

test('a skill is in use while any of the agents may use it', async () => {
  const home = homeWithOpenClaw({
    agents: { defaults: { skills: ['a'] }, entries: { main: {}, docs: { skills: ['b', 'own'] } } },
  });
  for (const name of ['a', 'b', 'c']) home.skill(name, {}, '', '.openclaw/skills');
  home.skill('own', {}, '', '.openclaw/workspace-docs/skills');
  expect((await discover(home)).loadStates).toEqual({
    '.openclaw/skills/a': 'active',
    '.openclaw/skills/b': 'active',
    '.openclaw/skills/c': 'disabled',
    '.openclaw/workspace-docs/skills/own': 'active',
  });
});

test('250 skills in one folder are all listed, and the last 50 say that OpenClaw stops before them', async () => {
  const home = homeWithOpenClaw();
  for (let n = 100; n < 350; n++) home.skill(`s${n}`, {}, '', '.openclaw/skills');
  const { warnings, problems } = await discover(home);
  expect(Object.values(warnings).map((text) => text.includes('loads 200 skills'))).toEqual([
    ...Array(200).fill(false),
    ...Array(50).fill(true),
  ]);
  expect(english(problems)).toMatchObject([
    { code: 'WARN_AGENT_LIMIT', message: expect.stringContaining('will not load 50 of the skills') },
  ]);

  home.write('.openclaw/openclaw.json', '{skills: {limits: {maxSkillsLoadedPerSource: 250}}}');
  expect((await discover(home)).problems).toEqual([]);
});

test('a skill that OpenClaw cannot reach says why', async () => {
  const home = homeWithOpenClaw();
  const root = '.openclaw/workspace/skills';
  home.skill('big', {}, 'x'.repeat(256_000), root);
  home.skill('deep', {}, '', `${root}/1/2/3/4/5/6`);
  home.skill('inner', {}, '', `${root}/big`);
  symlinkSync(join(home.skill('linked', {}, '', 'store'), '..'), join(home.dir, root, 'linked'));
  expect((await discover(home)).warnings).toEqual({
    [`${root}/big`]: expect.stringContaining('256000 bytes'),
    [`${root}/1/2/3/4/5/6/deep`]: expect.stringContaining('only 6 folders deep'),
    [`${root}/big/inner`]: expect.stringContaining('inside another skill'),
    'store/linked': expect.stringContaining('allowSymlinkTargets'),
  });
});

test('the config gives variables and settings, through includes and references', async () => {
  const home = homeWithOpenClaw({
    $include: ['./more.json5', './openclaw.json'],
    env: { vars: { INLINE: 'i' } },
    voice: { enabled: ' ' },
  });
  const entries = {
    plain: { apiKey: 'k', env: { URL: 'https://${FROM_SHELL}', LOST: '${UNSET}' } },
    ref: { apiKey: { source: 'env', id: 'FROM_SHELL' } },
    vault: { apiKey: { source: 'exec', id: 'x' } },
  };
  home.write('.openclaw/more.json5', JSON.stringify({ skills: { entries } }));
  home.write('.openclaw/.env', 'DOTENV="d"\n');
  for (const name of Object.keys(entries))
    home.skill(name, { metadata: { openclaw: { primaryEnv: 'KEY' } } }, '', '.openclaw/skills');
  const { here, at } = await discover(home, { env: { FROM_SHELL: 's' } });
  const [plain, ref, vault] = Object.keys(entries).map((name) =>
    here.environmentOf('openclaw', at[`.openclaw/skills/${name}`]),
  );
  expect(plain?.supplied).toEqual({ KEY: 'k', URL: 'https://s', INLINE: 'i', DOTENV: 'd' });
  expect([ref?.env.KEY, vault?.namedOnly]).toEqual(['s', { KEY: 'set' }]);

  const config = readOpenClawConfig(hostOf(home));
  const paths = ['browser.enabled', 'skills.entries.plain', 'voice.enabled', 'constructor'];
  expect(paths.map((path) => isOpenClawConfigSet(config, path))).toEqual([true, true, false, false]);
});
