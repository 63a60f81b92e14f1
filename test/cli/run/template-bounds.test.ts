import { expect, test } from 'vitest';
import { makeRunHome } from '../../support/runs.ts';

const RUN = ['sample', '--yes', '--no-sandbox'];

test.for([
  ['blocks', `${'{{#if v}}'.repeat(5000)}echo x${'{{/if}}'.repeat(5000)}`, '64 levels'],
  ['else-ifs', `{{#if v}}${'{{else if v}}'.repeat(1000)}{{/if}}`, '64 levels'],
  ['conditions', `{{#if ${'(not '.repeat(20_000)}v${')'.repeat(20_000)}}}{{/if}}`, '64 levels'],
  ['substitutions', `echo ${'$('.repeat(20_000)}x${')'.repeat(20_000)}`, '64 levels'],
  ['tags', 'echo {{v}}\n'.repeat(5000), '4,000 Handlebars tags'],
  ['characters', 'true\n'.repeat(60_000), '262,144 characters'],
] as const)('too many %s are refused, with the limit', async ([, script, limit]) => {
  const home = makeRunHome();
  const file = home.template('sample', script, { parameters: [{ name: 'v' }] });
  const refusal = expect.stringMatching(new RegExp(`ERR_(TEMPLATE|SKILL)_(INVALID|LIMIT): .*${limit}`));
  expect(await home.invoke(RUN)).toMatchObject({ exitCode: 1, stdout: '', stderr: refusal });
  expect(await home.cli(['lint', file])).toMatchObject({ exitCode: 1, stdout: refusal });
});

test('a template at the limits runs', async () => {
  const home = makeRunHome();
  const script = `echo ${'"$(echo '.repeat(64)}x${')"'.repeat(64)}`;
  home.template('sample', `${'{{#unless v}}'.repeat(64)}${script}${'{{/unless}}'.repeat(64)}`);
  expect(await home.invoke(RUN)).toMatchObject({ exitCode: 0, stdout: 'x\n' });
});

test.for(['## Notes', '---', '> Note'])('prose after an open block is not run: %s', async (start) => {
  const home = makeRunHome();
  const file = home.write(
    'skills/sample.SKILL.md',
    `---\nname: sample\ndescription: A sample\n---\n## Run\n\`\`\`bash\necho script\n\n${start}\necho prose\n`,
  );
  expect(await home.invoke(RUN)).toMatchObject({ exitCode: 0, stdout: 'script\n' });
  expect((await home.cli(['lint', file])).stdout).toMatch(/sample.SKILL.md:\d+: warning WARN_/);
});
