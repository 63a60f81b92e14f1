import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { spawn } from '@lydell/node-pty';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, makeHome, requires, ROOT } from '../support/home.ts';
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

test('--help lists every command under a task, and ends with examples', async () => {
  const { stdout } = await makeHome().cli(['--help']);
  const listed = [...stdout.slice(stdout.indexOf('See what works:')).matchAll(/^ {2}([a-z-]+) {2,}/gm)];
  const commands = readdirSync(join(ROOT, 'src/cli/commands')).map((file) => file.replace('.ts', ''));
  expect(listed.map(([, name]) => name)).toEqual(expect.arrayContaining(commands));
  expect(stdout).toMatch(/^Examples:\n {2}skillbar /m);
});

test('lint takes several paths, and counts a skill once', async () => {
  const home = makeHome();
  for (const name of ['a', 'b', 'c']) home.skill(name);
  const { stdout } = await home.cli(['lint', 'skills/a', 'skills/b', 'skills/b/SKILL.md', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ skills: 2, errors: 0 });
});

const BASH_COMPLETION = '/usr/share/bash-completion/bash_completion';

test.for([
  ['bash', `PS1='> '; . ${BASH_COMPLETION}; source <(skillbar completion bash)`],
  ['zsh', 'autoload compinit; compinit -u; source <(skillbar completion zsh)'],
  ['fish', 'skillbar completion fish | source'],
] as const)(
  "%s completes a command, a flag and a plugin's skill, and runs no skill's name",
  async ([shell, setUp], context) => {
    needs(
      context,
      existsSync(`/usr/bin/${shell}`) && existsSync(BASH_COMPLETION),
      `${shell} and bash-completion`,
    );
    const home = makeHome();
    home.tool(
      'skillbar',
      `[ "$1" = status ] && exec echo "ran: $*"; exec '${process.execPath}' '${CLI}' "$@"`,
    );
    home.write('.claude/skills/office/.claude-plugin/plugin.json', '{"name":"office"}');
    home.skill('slides', {}, '', '.claude/skills/office/skills');
    home.skill('loud', { name: 'office:s$(touch${IFS}ran)' }, '', '.claude/skills');
    home.write('.zshrc', '');
    const terminal = spawn(`/usr/bin/${shell}`, ['-i'], {
      env: { ...home.env, TERM: 'dumb' },
      cwd: home.dir,
    });
    onTestFinished(() => terminal.kill('SIGKILL'));
    let screen = '';
    terminal.onData((text) => (screen += text));
    terminal.write(`${setUp}; echo set''up\r`);
    await expect.poll(() => screen).toContain('setup');
    terminal.write('skillbar stat\toffice:s\t--fre\t\r');
    await expect.poll(() => screen).toContain('ran: status office:slides --fresh');
    expect(existsSync(join(home.dir, 'ran'))).toBe(false);
  },
);
