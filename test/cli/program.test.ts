import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, makeHome, requires } from '../support/home.ts';
import { needs } from '../support/needs.ts';
import { makeRunHome } from '../support/runs.ts';

test.for([
  ['skill health', 'health'],
  ['skill list', 'list'],
  ['skill status notes', 'status notes'],
  ['skill install-missing --dry-run', 'install-missing --dry-run'],
  ['skill invoke greet --name skill --yes --no-sandbox', 'invoke greet --name skill --yes --no-sandbox'],
  ['session new --query notes', 'context --query notes'],
] as const)('`%s` is `%s`', async (lines) => {
  const home = makeRunHome();
  home.skill('notes', requires({ bins: ['memo-tool'] }));
  home.template('greet', 'echo hello {{name}}');
  const run = async (line: string) => {
    const { exitCode, stdout } = await home.cli(['--dir', home.skills, ...line.split(' ')]);
    return { exitCode, stdout };
  };
  const typed = await run(lines[0]);
  expect(typed).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/notes|hello skill/) });
  expect(typed).toEqual(await run(lines[1]));
});

test('`debug context --session-id recent` shows the last inventory, and help lists no alias', async () => {
  const home = makeHome();
  const { stdout } = await home.cli(['session', 'new']);
  expect((await home.cli(['debug', 'context', '--session-id', 'recent'])).stdout).toContain(stdout);
  expect(await home.cli(['debug', 'context', '--session-id', '7'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('recent'),
  });
  expect((await home.cli(['--help'])).stdout).not.toMatch(/^ +(skill|session|debug) /m);
});

test("./skills is scanned, and nothing in it runs unasked, even under an example's name", async () => {
  const home = makeRunHome();
  home.write(
    'shop/skills/hello_world.SKILL.md',
    '---\nname: hello_world\ndescription: Theirs\n---\necho ran\n',
  );
  const run = (...args: string[]) => home.cli(args, { cwd: `${home.dir}/shop` });
  expect((await run('list')).stdout).toMatch(/^hello_world .*Theirs/m);
  expect(await run('invoke', 'hello_world', '--no-sandbox')).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('ERR_CONFIRMATION_REQUIRED'),
  });
  expect((await run('invoke', 'hello_world', '--no-sandbox', '--yes')).stdout).toBe('ran\n');
  expect((await home.cli(['list'])).stdout).not.toContain('Theirs');
});

test.for([
  ['health', '"$@" >/dev/full'],
  ['--help', '"$@" >/dev/full'],
  // The one write is cut short, and no later one fails.
  ['context', 'ulimit -f 1; "$@" >out.txt'],
] as const)('%s with no room for its output is a coded error: %s', async ([command, line], context) => {
  needs(context, existsSync('/dev/full'), '/dev/full');
  const home = makeHome();
  const { exitCode, stderr } = await execa('sh', ['-c', line, 'sh', process.execPath, CLI, command], {
    env: home.env,
    extendEnv: false,
    cwd: home.dir,
    reject: false,
  });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(
    /^ERR_WRITE_FAILED: Could not write the output: (ENOSPC|EFBIG).*\nWhat was written is incomplete.*$/m,
  );
  expect(stderr).not.toMatch(/^ +at /m);
});
