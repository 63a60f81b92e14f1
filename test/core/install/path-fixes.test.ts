import { existsSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addToPath } from '../../../src/core/install/journal/file-changes.ts';
import { listChanges, readJournal } from '../../../src/core/install/journal/journal.ts';
import { recordChange } from '../../../src/core/install/journal/recording.ts';
import { undoPathFix } from '../../../src/core/install/journal/undo-path.ts';
import type { Fix, PathTask } from '../../../src/core/install/plan.ts';
import { pathFix } from '../../../src/core/install/fixes/path.ts';
import { makeMachine } from '../../support/machine.ts';
import { needs } from '../../support/needs.ts';

const applyPathFix = (context, task: PathTask) =>
  recordChange(
    context,
    { id: task.folder, name: task.folder, kind: 'path', skills: [], needs: [] },
    (recording) => addToPath(recording, task),
  );

async function setUp(facts: Parameters<typeof makeMachine>[0], folder = 'go/bin') {
  const machine = makeMachine(facts);
  const context = await machine.scan();
  const taskOf = () => (pathFix(context.host, join(machine.dir, folder)) as Fix).task as PathTask;
  return { machine, context, taskOf };
}

test.for([
  ['sh', '.profile'],
  ['bash', '.profile'],
  ['zsh', '.zshrc'],
  ['fish', '.config/fish/config.fish'],
])('%s reads the line in %s, whatever the folder is called', async ([name, profile], testContext) => {
  const shell = ['/bin', '/usr/bin', '/opt/homebrew/bin']
    .map((folder) => join(folder, name!))
    .find(existsSync);
  needs(testContext, shell, name!);
  for (const folder of ['my tools', `it's $(touch ran) "x"`]) {
    const { machine, context, taskOf } = await setUp({ shell }, folder);
    machine.tool('made-up', 'echo found', folder);
    await applyPathFix(context, taskOf());
    const options = { env: machine.env, extendEnv: false, cwd: machine.dir, input: '', detached: true };
    expect((await execa(shell, ['-i', '-l', '-c', 'made-up'], options)).stdout).toContain('found');
    expect([taskOf().profile, existsSync(join(machine.dir, 'ran'))]).toEqual([
      join(machine.dir, profile!),
      false,
    ]);
    await undoPathFix(context);
    expect(existsSync(join(machine.dir, profile!))).toBe(false);
  }
});

test('bash gets the one profile that it reads, and undoing restores every byte', async () => {
  const { machine, context, taskOf } = await setUp({ shell: '/bin/bash' });
  const bytes = Buffer.from('# caf\xe9\nalias a=b', 'latin1');
  const profile = join(machine.dir, '.bash_profile');
  symlinkSync(machine.write('dotfiles/profile', bytes), profile);
  await applyPathFix(context, taskOf());
  await applyPathFix(context, taskOf());
  expect(readFileSync(profile, 'latin1').split('\n').slice(1)).toEqual(['alias a=b', taskOf().line, '']);
  await undoPathFix(context, '~/go/bin');
  expect([readFileSync(profile), lstatSync(profile).isSymbolicLink()]).toEqual([bytes, true]);
  expect(await listChanges(context.session.places)).toEqual([]);
});

test('undoing keeps what the user wrote since', async () => {
  const { machine, context, taskOf } = await setUp({ shell: '/bin/sh' });
  await applyPathFix(context, taskOf());
  machine.write('.profile', `before\n${machine.read('.profile')}after\n`);
  await expect(undoPathFix(context, '/other')).rejects.toMatchObject({ code: 'ERR_PATH_FIX_NOT_FOUND' });
  await undoPathFix(context);
  expect(machine.read('.profile')).toBe('before\nafter\n');
});

test('Windows gets the user’s Path variable, and a shell that is not known gets no line', async () => {
  const { context } = await setUp({});
  expect(pathFix({ ...context.host, os: 'win32' }, "C:\\O'Neil\\bin")).toMatchObject({
    task: { line: expect.stringMatching(/Path \('C:\\O''Neil\\bin;' \+ .*DoNotExpandEnvironmentNames/) },
  });
  expect(pathFix({ ...context.host, shell: '/usr/bin/nu' }, '/x')).toHaveProperty('refused');
});

test('whatever bytes a profile has, a fix only adds to its end, and its undo gives them back', async () => {
  const { machine, context, taskOf } = await setUp({ shell: '/bin/sh' });
  const piece = fc.constantFrom('\n', '\r\n', ' ', '# caf\xe9', 'export A=007', '\xef\xbb\xbf', '\\');
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const bytes = Buffer.from(pieces.join(''), 'latin1');
    const profile = machine.write('.profile', bytes);
    await applyPathFix(context, taskOf());
    expect(readFileSync(profile).subarray(0, bytes.length)).toEqual(bytes);
    expect(readFileSync(profile).length).toBeGreaterThan(bytes.length);
    await undoPathFix(context);
    expect(readFileSync(profile)).toEqual(bytes);
  });
  await fc.assert(property, { seed: 20, numRuns: 40 });
});

test('a profile that cannot be written leaves nothing open in the journal', async () => {
  const { machine, context, taskOf } = await setUp({ shell: '/bin/sh' });
  machine.write('.profile', '# mine\n');
  machine.write('.profile.skillbar-new/in-the-way', '');
  await expect(applyPathFix(context, taskOf())).rejects.toMatchObject({ code: 'ERR_WRITE_FAILED' });
  expect(await readJournal(context.session.places)).toMatchObject({ changes: [], open: [] });
});
