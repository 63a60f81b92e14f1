import { join } from 'node:path';
import { expect, test } from 'vitest';
import { english } from '../../../src/core/messages/speaker.ts';
import { ODD_FILES, writeOddities } from '../../support/agents/oddities.ts';
import { makeHome } from '../../support/home.ts';
import { discover } from '../../support/skills.ts';

// What the real agents did with these files. test/cli/agents/real-loaders.test.ts asks them again, on many more.
const REFUSED_BY = {
  plain: '',
  bom: 'codex',
  'utf-16': 'openclaw codex opencode copilot',
  'spaced-opening': '',
  'long-closing': 'openclaw codex gemini copilot',
  tabs: 'openclaw codex copilot',
  'no-name': 'gemini opencode',
  'no-description': 'openclaw codex gemini',
  'name-65': 'codex copilot',
  'name-parentheses': 'copilot',
  'description-1024': '',
  'description-1025': 'copilot',
  'list-description': 'codex opencode copilot',
  'description-colon': 'copilot',
  'description-colon-and-json': 'codex copilot',
  'description-twice': 'openclaw codex opencode copilot',
  'other-twice': 'openclaw opencode copilot',
  'hyphened-colon': 'openclaw opencode copilot',
  'hint-list': 'copilot',
  'metadata-text': 'codex',
  'metadata-json-flush': 'openclaw',
  'lower-case': 'openclaw codex gemini opencode copilot',
  'linked-file': 'openclaw codex',
  inner: 'openclaw gemini copilot',
  'in-hidden': 'openclaw codex gemini copilot',
};

test('each agent refuses what its own loader does, cached or not', async () => {
  const home = makeHome();
  writeOddities(join(home.dir, '.agents/skills'), join(home.dir, 'store'));
  const refusers = async () => {
    const entries = Object.entries((await discover(home)).at).map(([dir, { agents }]) => [
      dir.split('/').at(-1),
      Object.keys(agents)
        .filter((agent) => agents[agent]?.kind === 'refused')
        .join(' '),
    ]);
    return Object.fromEntries(entries);
  };
  expect([await refusers(), await refusers()]).toMatchObject([REFUSED_BY, REFUSED_BY]);
});

test.each([
  ['copilot', 'description-1025', 3, '`description` has 1,025 characters, and the limit is 1,024'],
  ['copilot', 'hint-list', 4, '`argument-hint` must be text'],
  ['copilot', 'nested-colon', 5, 'not valid YAML'],
  ['codex', 'metadata-text', 4, '`metadata` must be a mapping'],
  ['codex', 'tabs', 5, 'indented with tabs'],
  ['openclaw', 'other-twice', 5, 'written twice'],
  ['gemini', 'title-first', 2, 'does not start on line 1'],
])('asked about a folder, %s refuses %s with line %i and the rule', async (agent, name, line, rule) => {
  const home = makeHome();
  home.write(`skills/${name}/SKILL.md`, String(ODD_FILES[name]));
  const { skills } = await discover(home, { dirs: [home.skills], agent });
  expect(english(skills[0]?.agents)).toEqual({
    [agent]: { kind: 'refused', line, reason: expect.stringContaining(rule) },
  });
});

test('a skill that is refused takes no name from one that is loaded', async () => {
  const home = makeHome();
  home.skill('x', { 'argument-hint': ['file'] }, '', '.copilot/skills');
  home.skill('x', {}, '', '.agents/skills');
  const { at } = await discover(home);
  expect(['.copilot', '.agents'].map((folder) => at[`${folder}/skills/x`]?.agents.copilot?.kind)).toEqual([
    'refused',
    'active',
  ]);
});

test("each agent keeps a skill from its model's list by its own mark", async () => {
  const home = makeHome();
  home.skill('manual', { 'disable-model-invocation': true }, '', '.agents/skills');
  home.skill('explicit', {}, '', '.agents/skills');
  home.write('.agents/skills/explicit/agents/openai.yaml', 'policy:\n  allow_implicit_invocation: false\n');
  const unlisted = Object.values((await discover(home)).at).map(({ name, agents }) => [
    name,
    Object.entries(agents).flatMap(([agent, loadState]) =>
      loadState?.kind === 'active' && loadState.unlisted ? agent : [],
    ),
  ]);
  expect(Object.fromEntries(unlisted)).toEqual({ manual: ['openclaw', 'copilot'], explicit: ['codex'] });
});
