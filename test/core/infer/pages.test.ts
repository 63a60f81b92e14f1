import { expect, test } from 'vitest';
import { inferred, sh } from '../../support/inferred.ts';

const files = {
  'references/steps.md': sh(
    'ffmpeg -i a.mov a.mp4',
    'sox a.wav b.wav',
    'python3 scripts/cut.py',
    'python3 scripts/gone.py',
  ),
  'scripts/cut.py': 'import numpy\n',
  'scripts/other.py': 'import yaml\n',
};

test('the code of a page that the agent is sent to counts, for its scripts and the tools that the skill is about', async () => {
  const found = await inferred('Read `references/steps.md` first.', files, {
    description: 'Cuts with FFmpeg',
  });
  expect(found.required).toEqual(['command:ffmpeg', 'command:python3', 'python:numpy']);
  expect(found.mentions).toContain('command:sox');
  expect(found.needs.find(({ name }) => name === 'ffmpeg')?.evidence).toMatchObject([
    { file: 'references/steps.md', line: 2 },
  ]);
  expect(found.watched.map(([path]) => path)).toContain('references/steps.md');
});

test.each([
  ['on a condition', 'If it fails, read `references/steps.md`.'],
  ['beside enough examples', `${sh('jq . a').repeat(3)}See [the steps](references/steps.md).`],
])('a page that is offered %s names no tool', async (_, text) => {
  const found = await inferred(text, files);
  expect([...found.required, ...found.mentions]).not.toContain('command:ffmpeg');
});

test("a guide with pages for several languages is for the user's project", async () => {
  const body =
    '## Authentication\nThe `acme` CLI signs in. Set `ACME_API_KEY`.\n## Use\nRun `acme auth status`.\n';
  const pages = { 'python/README.md': '', 'go/README.md': '', 'java/README.md': '' };
  expect((await inferred(body)).required).toEqual(['command:acme', 'env:ACME_API_KEY']);
  expect((await inferred(body, pages)).required).toEqual([]);
});
