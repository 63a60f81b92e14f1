import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scan } from '../../../../src/core/scan.ts';
import { makeHome } from '../../../support/home.ts';
import { discover } from '../../../support/skills.ts';

const TRUSTED = { GEMINI_CLI_TRUST_WORKSPACE: 'true' };

test('each folder belongs to the agents that read it', async () => {
  const home = makeHome();
  const expected = {
    '.agents': 'openclaw codex gemini cursor opencode copilot',
    '.openclaw': 'openclaw',
    '.claude': 'claude cursor opencode',
    '.codex': 'codex cursor',
    '.gemini': 'gemini',
    '.gemini/extensions/x': 'gemini',
    '.cursor': 'cursor',
    '.config/opencode': 'opencode',
    '.copilot': 'copilot',
    '.copilot/installed-plugins/market/x': 'copilot',
    'root/etc/codex': 'codex',
    'root/etc/claude-code/.claude': 'claude',
    'repo/.agents': 'codex gemini cursor opencode copilot',
    'repo/.claude': 'claude cursor opencode copilot',
    'repo/.codex': 'codex cursor',
    'repo/.gemini': 'gemini',
    'repo/.cursor': 'cursor',
    'repo/.opencode': 'opencode',
    'repo/app/.github': 'copilot',
  };
  const folders = Object.entries(expected).map(([folder, agents], index) => {
    home.skill(`s${index}`, {}, '', `${folder}/skills`);
    return [`${folder}/skills/s${index}`, agents];
  });
  mkdirSync(join(home.dir, 'repo/.git'));
  const found = await discover(home, { cwd: join(home.dir, 'repo/app') });
  expect(found.agents).toEqual(Object.fromEntries(folders));
  expect(found.skills.filter(({ project }) => project === join(home.dir, 'repo'))).toHaveLength(7);
  expect(new Set(Object.values(found.warnings))).toEqual(new Set(['']));
});

test.each([
  ['CLAUDE_CONFIG_DIR', 'moved/skills', 'claude'],
  ['CODEX_HOME', 'moved/skills', 'codex'],
  ['OPENCLAW_STATE_DIR', 'moved/workspace/skills', 'openclaw'],
  ['GEMINI_CLI_HOME', 'moved/.gemini/skills', 'gemini'],
  ['XDG_CONFIG_HOME', 'moved/opencode/skill', 'opencode'],
  ['COPILOT_HOME', 'moved/skills', 'copilot'],
  ['COPILOT_SKILLS_DIRS', 'moved', 'copilot'],
])('%s is honoured', async (variable, folder, agent) => {
  const home = makeHome();
  home.skill('x', {}, '', folder);
  expect((await discover(home, { env: { [variable]: join(home.dir, 'moved') } })).agents).toEqual({
    [`${folder}/x`]: agent,
  });
});

test.each([
  ['.claude', '.claude', 'active', 'shadowed'],
  ['.gemini', '.gemini', 'shadowed', 'active'],
  ['.copilot', '.github', 'shadowed', 'active'],
  ['.config/opencode', '.opencode', 'shadowed', 'active'],
  ['.codex', '.codex', 'active', 'active'],
])("of two skills with one name, in %s and the project's %s", async (personal, project, ...loadStates) => {
  const home = makeHome();
  const folders = [`${personal}/skills`, `repo/${project}/skills`];
  for (const folder of folders) home.skill('x', {}, '', folder);
  const found = await discover(home, { cwd: join(home.dir, 'repo'), env: TRUSTED });
  expect(folders.map((folder) => found.loadStates[`${folder}/x`])).toEqual(loadStates);
});

test("`projects` hide neither one another's skills nor the user's", async () => {
  const home = makeHome();
  for (const folder of ['.', 'a', 'b']) home.skill('x', {}, '', `${folder}/.gemini/skills`);
  const { loadStates, at } = await discover(home, { config: { projects: ['~/a', '~/b'] }, env: TRUSTED });
  expect(Object.values(loadStates)).toEqual(['active', 'active', 'active']);
  expect(at['b/.gemini/skills/x']?.project).toBe(join(home.dir, 'b'));
});

test.each([
  ['.claude', 'settings.json', '{"skillOverrides": {"off-one": "off", "on": "name-only"}}'],
  ['.codex', 'config.toml', '[[skills.config]]\npath = "~/.codex/skills/off-one/SKILL.md"\nenabled = false'],
  ['.gemini', 'settings.json', '{ /* mine */ "skills": {"disabled": ["Off-One"]}}'],
  ['.config/opencode', 'opencode.jsonc', '{"permission": {"skill": {"*": "allow", "off-*": "deny"}}}'],
  [
    '.config/opencode',
    'opencode.json',
    '{"tools": {"skill": false}, "permission": {"skill": {"on": "allow"}}}',
  ],
  ['.copilot', 'settings.json', '{"disabledSkills": ["off-one"]}'],
])('%s/%s switches a skill off', async (folder, file, text) => {
  const home = makeHome();
  for (const name of ['on', 'off-one']) home.skill(name, {}, '', `${folder}/skills`);
  home.write(`${folder}/${file}`, text);
  expect((await discover(home)).loadStates).toEqual({
    [`${folder}/skills/on`]: 'active',
    [`${folder}/skills/off-one`]: 'disabled',
  });
});

test("only a Claude plugin's installed version counts", async () => {
  const home = makeHome();
  const cache = '.claude/plugins/cache/market';
  for (const folder of ['docs/1.0.0', 'docs/2.0.0', 'off/1', 'mono/1'])
    home.skill('pdf', {}, '', `${cache}/${folder}/skills`);
  home.skill('pdf', {}, '', '.claude/skills');
  home.skill('of-another-plugin', {}, '', `${cache}/mono/1/skills`);
  home.write(
    `${cache}/mono/1/.claude-plugin/marketplace.json`,
    '{"plugins": [{"name": "mono", "skills": ["./skills/pdf"]}]}',
  );
  const at = (folder: string) => ({ installPath: join(home.dir, cache, folder) });
  const plugins = {
    'docs@market': [at('docs/2.0.0')],
    'off@market': at('off/1'),
    'mono@market': [at('mono/1')],
  };
  home.write('.claude/plugins/installed_plugins.json', JSON.stringify({ version: 2, plugins }));
  home.write('.claude/settings.json', '{"enabledPlugins": {"docs@market": true, "mono@market": true}}');
  expect((await discover(home)).loadStates).toEqual({
    '.claude/skills/pdf': 'active',
    [`${cache}/docs/2.0.0/skills/pdf`]: 'active',
    [`${cache}/mono/1/skills/pdf`]: 'active',
    [`${cache}/off/1/skills/pdf`]: 'disabled',
  });
});

test('a skill that lies deeper than its agent looks says so', async () => {
  const home = makeHome();
  home.skill('x', {}, '', '.claude/skills/group');
  expect((await discover(home)).warnings['.claude/skills/group/x']).toContain(
    'Claude Code will not load this skill: it looks only 1 folder deep',
  );
});

test('damaged settings are reported without their text, and cost no skill', async () => {
  const home = makeHome();
  home.skill('x', {}, '', '.codex/skills');
  home.write('.codex/config.toml', '[skills]\ntoken = "hunter2');
  home.write('.openclaw/openclaw.json', '{\n apiKey: hunter2 }');
  const { problems, loadStates } = await discover(home);
  expect(problems).toMatchObject([
    { code: 'WARN_AGENT_SETTINGS', line: 2 },
    { code: 'WARN_AGENT_SETTINGS', line: 2 },
  ]);
  expect([JSON.stringify(problems).includes('hunter2'), loadStates]).toEqual([
    false,
    { '.codex/skills/x': 'active' },
  ]);
});

test('an agent is here by its folder or its command, and only then reads the folders of others', async () => {
  const home = makeHome();
  home.tool('opencode');
  home.write('.cline/state.json', '{}');
  const folders = {
    '.agents': 'cline',
    '.codeium/windsurf': 'windsurf',
    '.config/agents': 'amp',
    'repo/.windsurf': 'windsurf',
    '.claude': 'opencode',
  };
  for (const [index, folder] of [...Object.keys(folders), 'repo/.kiro'].entries())
    home.skill(`s${index}`, {}, '', `${folder}/skills`);
  const found = await discover(home, { cwd: join(home.dir, 'repo') });
  expect(found.here.present).toEqual(['claude', 'opencode', 'cline', 'windsurf']);
  expect(found.agents).toEqual(
    Object.fromEntries(
      Object.entries(folders).map(([folder, agent], index) => [
        `${folder}/skills/s${index}`,
        expect.stringContaining(agent),
      ]),
    ),
  );
  expect(found.agents['.agents/skills/s0']).not.toContain('warp');
});

test('of a Codex plugin, the highest version counts, and only when the config names it', async () => {
  const home = makeHome();
  const cache = '.codex/plugins/cache/market';
  for (const folder of ['docs/1.9.0', 'docs/1.10.0', 'dev/local', 'dev/9.0.0', 'off/1', 'unnamed/1'])
    home.skill('pdf', {}, '', `${cache}/${folder}/skills`);
  home.write(
    '.codex/config.toml',
    '[plugins."docs@market"]\nenabled = true\n[plugins."dev@market"]\n[plugins."off@market"]\nenabled = false',
  );
  const { loadStates, at } = await discover(home);
  expect(loadStates).toEqual({
    [`${cache}/docs/1.10.0/skills/pdf`]: 'active',
    [`${cache}/dev/local/skills/pdf`]: 'active',
    [`${cache}/off/1/skills/pdf`]: 'disabled',
    [`${cache}/unnamed/1/skills/pdf`]: 'disabled',
  });
  expect(at[`${cache}/dev/local/skills/pdf`]?.plugin).toEqual({
    name: 'dev',
    root: join(home.dir, cache, 'dev/local'),
  });
});

test.each([
  ['.claude/skills/kit', 'claude'],
  ['.openclaw/extensions/kit', 'openclaw'],
])("a plugin in Claude's format is found in %s", async (root, agent) => {
  const home = makeHome();
  home.write(`${root}/.claude-plugin/plugin.json`, '{"name": "kit"}');
  home.skill('pdf', {}, '', `${root}/skills`);
  const { at, warnings } = await discover(home);
  expect(at[`${root}/skills/pdf`]).toMatchObject({
    agents: { [agent]: { kind: 'active' } },
    plugin: { name: 'kit', root: join(home.dir, root) },
  });
  expect(warnings[`${root}/skills/pdf`]).toBe('');
});

test.each([
  [{}, 'repo', 'disabled'],
  [{ repo: 'TRUST_FOLDER' }, 'repo', 'active'],
  [{ other: 'TRUST_PARENT' }, 'repo', 'active'],
  [{ '.': 'TRUST_FOLDER', repo: 'DO_NOT_TRUST' }, 'repo', 'disabled'],
  [{ repo: 'TRUST_FOLDER' }, 'repo/app', 'disabled'],
])(
  "with the trusted folders %j, Gemini CLI started in %s has a project's skill %s",
  async (rules, cwd, loadState) => {
    const home = makeHome();
    home.skill('x', {}, '', 'repo/.gemini/skills');
    mkdirSync(join(home.dir, 'repo/.git'));
    const trusted = Object.entries(rules).map(([folder, level]) => [join(home.dir, folder), level]);
    home.write('.gemini/trustedFolders.json', JSON.stringify(Object.fromEntries(trusted)));
    expect((await discover(home, { cwd: join(home.dir, cwd) })).loadStates).toEqual({
      'repo/.gemini/skills/x': loadState,
    });
  },
);

test('a Gemini CLI extension is switched off by folder', async () => {
  const home = makeHome();
  for (const name of ['on', 'off']) home.skill(name, {}, '', `.gemini/extensions/${name}/skills`);
  const rules = { on: { overrides: [`!${home.dir}/work/*`] }, off: { overrides: [`!${home.dir}/*`] } };
  home.write('.gemini/extensions/extension-enablement.json', JSON.stringify(rules));
  expect((await discover(home)).loadStates).toEqual({
    '.gemini/extensions/on/skills/on': 'active',
    '.gemini/extensions/off/skills/off': 'disabled',
  });
});

test("a Claude plugin's commands are skills", async () => {
  const home = makeHome();
  home.write('.claude/skills/kit/.claude-plugin/plugin.json', '{"name": "kit"}');
  const file = home.write('.claude/skills/kit/commands/review.md', '---\ndescription: Review it\n---\n');
  expect(Object.values((await discover(home)).at)).toMatchObject([
    {
      name: 'review',
      path: file,
      agents: { claude: { kind: 'active' } },
      plugin: { name: 'kit' },
      problems: [],
    },
  ]);
});

test("an enabled plugin's MCP server serves its agent's other skills too", async () => {
  const home = makeHome();
  home.write('.claude/skills/kit/.claude-plugin/plugin.json', '{"name": "kit"}');
  home.write('.claude/skills/kit/.mcp.json', '{"mcpServers": {"shop": {"url": "https://shop.example"}}}');
  home.skill('buyer', { requires: { mcp: ['shop'] } }, '', '.claude/skills');
  const status = async () =>
    (await scan(home.session({ dirs: [] }))).report.skills.find(({ name }) => name === 'buyer')?.status;
  expect(await status()).toBe('ready');
  home.write('.claude/settings.json', '{"enabledPlugins": {"kit@skills-dir": false}}');
  expect(await status()).toBe('unavailable');
});
