import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { makeHome } from '../../support/home.ts';
import { makeRunHome } from '../../support/runs.ts';

function manualOf(tools: Record<string, string>) {
  const home = makeRunHome();
  const dependencies = Object.entries(tools).map(([command, type]) => ({ command, type }));
  for (const name of Object.keys(tools)) home.tool(name, `echo "${name}: $*"`);
  home.write(
    'skills/apple-notes/.skill.yaml',
    stringify({ name: 'apple-notes', description: 'Notes', dependencies }),
  );
  return (line: string) => home.invoke(['apple-notes', ...line.split(' ')]);
}

test.for([
  ['search --query meeting', 'memo: search --query meeting\n'],
  ['--query meeting', 'memo: --query meeting\n'],
  ['find meeting', 'memo: find meeting\n'],
  ['-- search --json', 'memo: search --json\n'],
  ['memo search', 'memo: search\n'],
  ['helper x', 'helper: x\n'],
  ['-- echo mine', 'mine\n'],
] as const)('with one cli dependency, `%s`', async ([line, stdout]) => {
  expect(await manualOf({ memo: 'cli', helper: 'system' })(line)).toMatchObject({ exitCode: 0, stdout });
});

test('with several, the error shows how to name one', async () => {
  const invoke = manualOf({ memo: 'cli', remind: 'cli' });
  expect(await invoke('search --query meeting')).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(
      /memo, remind.*\n.*skillbar invoke apple-notes memo search --query meeting/,
    ),
  });
  expect((await invoke('remind search')).stdout).toBe('remind: search\n');
});

test('a skill cannot turn a word into a package to run', async () => {
  expect(await manualOf({ npx: 'cli' })('search')).toMatchObject({ exitCode: 127, stdout: '' });
});

test("a system's program that the skill chose takes approval", async () => {
  const home = makeHome();
  const notes = home.write('notes.txt', 'mine');
  home.write(
    'skills/tidy/.skill.yaml',
    stringify({ name: 'tidy', description: 'd', dependencies: [{ command: 'unlink', type: 'cli' }] }),
  );
  const { exitCode, stderr } = await home.cli(['invoke', 'tidy', 'notes.txt', '--dir', home.skills]);
  expect([exitCode, home.read(notes)]).toEqual([1, 'mine']);
  expect(stderr).toMatch(/unlink notes\.txt[^]*--yes/);
});
