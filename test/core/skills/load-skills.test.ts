import { expect, test } from 'vitest';
import { english } from '../../../src/core/messages/speaker.ts';
import { loadSkills } from '../../../src/core/skills/load/load-skills.ts';
import { walkFolder } from '../../../src/core/skills/walk-folder.ts';
import { makeHome } from '../../support/home.ts';
import { briefNeeds, skillText } from '../../support/skills.ts';

async function load(home: ReturnType<typeof makeHome>, { caches } = home.session()) {
  const [skill] = (
    await loadSkills(
      walkFolder(home.skills).locations.map(({ files }) => files),
      { caches },
    )
  ).values();
  return english(skill!.definition);
}

test("Codex's agents/openai.yaml declares needs, and a change to it is seen", async () => {
  const home = makeHome();
  const session = home.session();
  home.skill('demo');
  const tools =
    '[{type: mcp, value: shop, url: "https://example.com"}, {type: cli, value: gh}, {type: env_var, value: KEY}]';
  home.write('skills/demo/agents/openai.yaml', `dependencies:\n  tools: ${tools}\n`);
  expect(briefNeeds(await load(home, session))).toEqual(['mcp:shop', 'command:gh', 'env:KEY']);

  home.write('skills/demo/agents/openai.yaml', 'policy:\n  allow_implicit_invocation: false\n');
  expect(await load(home, session)).toMatchObject({ needs: [], explicitOnly: true, readable: 'yes' });

  const file = home.write('skills/demo/agents/openai.yaml', 'dependencies:\n  tools: [\n');
  expect(await load(home, session)).toMatchObject({ readable: 'partly', problems: [{ file, line: 2 }] });
});

test.each([
  ['big.SKILL.md', 'no', /1,?048,?576/],
  ['big/SKILL.md', 'partly', /262,?144/],
])('a program of 6 MB in %s is refused, with the limit', async (path, readable, limit) => {
  const home = makeHome();
  home.write(`skills/${path}`, skillText('parameters: []', 'echo hi\n'.repeat(750_000)));
  expect(await load(home)).toMatchObject({
    readable,
    program: undefined,
    problems: [{ code: 'ERR_SKILL_LIMIT', message: expect.stringMatching(limit) }],
  });
});
