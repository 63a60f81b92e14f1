import { expect, test } from 'vitest';
import { lintPaths } from '../../../src/core/lint/lint-path.ts';
import { lintSkills } from '../../../src/core/lint/lint-skills.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { makeHome } from '../../support/home.ts';
import { skillText } from '../../support/skills.ts';

test('a clean skill has no fault', async () => {
  const home = makeHome();
  expect(
    await lintSkills(home.skill('demo', { metadata: { openclaw: { requires: { bins: ['jq'] } } } })),
  ).toMatchObject({ skills: [{ name: 'demo' }], problems: [] });
});

test('every fault comes with its file and line', async () => {
  const home = makeHome();
  const markdown = home.write(
    'skills/demo/SKILL.md',
    `\n${skillText('metadata:\n  moltbot:\n    requires: {bins: 3}')}`,
  );
  const manifest = home.write('skills/demo/.skill.yaml', 'version: 1\nentrypoint: gone.js\n');
  const single = home.write(
    'skills/x.SKILL.md',
    '---\ndescription: X\n---\n## Run\n```sh\necho {{#if}\n```\n',
  );
  const odd = home.skill('Odd_Name');
  const { problems } = await lintPaths([home.skills], home.session());
  expect(problems.map(({ file, line, severity }) => [file, line, severity])).toEqual([
    [manifest, 2, 'error'],
    [manifest, 2, 'warning'],
    [manifest, 2, 'warning'],
    [markdown, 2, 'warning'],
    [markdown, 6, 'warning'],
    [markdown, 7, 'error'],
    [odd, 2, 'warning'],
    [single, 6, 'error'],
  ]);
});

test('lint names the agents that will refuse a skill', async () => {
  const home = makeHome();
  const { problems } = await lintSkills(home.skill('demo', { description: 'x'.repeat(1025) }));
  expect(english(problems)).toMatchObject([
    { code: 'WARN_AGENT_REFUSES', line: 3, message: expect.stringContaining('Copilot') },
  ]);
});

test('the command exits 1 on an error, and where there is no skill', async () => {
  const home = makeHome();
  expect(await home.cli(['lint', home.skills])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('ERR_SKILL_NOT_FOUND'),
  });
  home.write('skills/demo/SKILL.md', skillText('os: [linux'));
  expect(await home.cli(['lint', home.skills])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('SKILL.md:4'),
  });
});
