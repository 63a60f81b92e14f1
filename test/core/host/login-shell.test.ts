import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadHost } from '../../../src/core/host/load-host.ts';
import { scan } from '../../../src/core/scan.ts';
import { DEFAULT_CONFIG } from '../../../src/core/store/config.ts';
import { makeMachine, realTool, statuses } from '../../support/checks.ts';
import { isAlive } from '../../support/is-alive.ts';
import { requires } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';

const ADD_TOOLS = 'export PATH="$HOME/tools:$PATH"\n';
const COUNT = 'echo shell >> "$HOME/starts"\n';

/** As the desktop starts an app: a bare PATH, and `widget` only where a start-up file says. */
function desktop(shell = '/bin/sh') {
  const machine = makeMachine();
  Object.assign(machine.env, { SHELL: shell, PATH: '/usr/bin:/bin' });
  machine.skill('s', requires({ bins: ['widget'] }));
  return { ...machine, widget: machine.tool('widget', 'echo 2.0', 'tools') };
}

test.for([
  ['sh', '.profile', ADD_TOOLS],
  ['bash', '.bash_profile', ADD_TOOLS],
  ['zsh', '.zshrc', ADD_TOOLS],
  ['fish', '.config/fish/config.fish', 'set -gx PATH $HOME/tools $PATH\n'],
] as const)('an app with a bare PATH finds what %s finds', async ([name, file, text], context) => {
  const shell = realTool(name);
  needs(context, shell, name);
  const machine = desktop(shell);
  // With this folder there, fish does not set out to index the manual pages in the background.
  machine.write('.local/share/fish/generated_completions/none', '');
  machine.write('.cache/fish/generated_completions/none', '');
  for (const more of ['', 'export NOTES_KEY=abc\n']) {
    machine.write(file, `echo Welcome\n${text}${more}`);
    const report = await machine.report({ caller: 'app' });
    expect(report.host).toMatchObject({ pathSource: 'login-shell', shell });
    expect(report.skills[0]?.dependencies).toMatchObject([{ state: 'ok', path: machine.widget }]);
  }
});

test("the app takes the login shell's copy, and the CLI the caller's", async () => {
  const machine = desktop();
  const older = machine.tool('widget', 'echo 1.0');
  machine.env.PATH = `${machine.bin}:/usr/bin:/bin`;
  machine.write('.profile', ADD_TOOLS);
  expect((await machine.check({ caller: 'app' })).path).toBe(machine.widget);
  expect((await machine.check({ caller: 'cli' })).path).toBe(older);
});

test('shell-env alone is asked when the shell sets only locations', async () => {
  const machine = desktop();
  machine.env.SHELL = machine.spy('shell', `${ADD_TOOLS}exec /bin/sh -c "$2"`);
  expect(await machine.check({ caller: 'app' })).toMatchObject({ state: 'ok' });
  expect(machine.starts()).toEqual([expect.stringContaining('_SHELL_ENV_DELIMITER_')]);
});

test('a shell that sets other variables is left to shell-env, once none of them has shown several lines', async () => {
  const machine = desktop();
  const script = `${ADD_TOOLS}export NOTE="$(cat "$HOME/note")"; for last; do :; done; exec /bin/sh -c "$last"`;
  machine.env.SHELL = machine.spy('shell', script);
  const note = async (text) => {
    machine.write('note', text);
    return (await loadHost(machine.session(), { ...DEFAULT_CONFIG, cacheTtl: 0 })).env.NOTE;
  };
  const notes = ['one', 'two', 'a\n-----END-----', 'b\nC=d'];
  for (const text of notes) expect(await note(text)).toBe(text);
  const ways = machine
    .starts()
    .map((line) => (line.includes('_SHELL_ENV_DELIMITER_') ? 'shell-env' : 'direct'));
  expect(ways).toEqual(['shell-env', 'direct', 'shell-env', 'shell-env', 'direct', 'direct']);
});

test('a value with several lines stays whole, and makes no other variable', async () => {
  const machine = desktop();
  machine.write('.profile', `${ADD_TOOLS}export NOTE='one\nPHANTOM=two\nPATH=/phantom'\n`);
  const host = await loadHost(machine.session(), DEFAULT_CONFIG);
  expect(host.env.NOTE).toBe('one\nPHANTOM=two\nPATH=/phantom');
  expect(host.env).not.toHaveProperty('PHANTOM');
  expect(host.path).toContain(join(machine.dir, 'tools'));
});

test.each([
  ['reads its input', 'read answer\n'],
  ['leaves a job behind', 'sleep 30 &\n'],
  ['starts another shell when interactive', 'case $- in *i*) exec /bin/sh ;; esac\n'],
])('a start-up file that %s still gives its PATH', async (_, text) => {
  const machine = desktop();
  machine.write('.profile', ADD_TOOLS + text);
  expect(await machine.check({ caller: 'app' })).toMatchObject({ state: 'ok' });
});

describe('the cache', () => {
  test('holds locations and names but no other value, and lasts until a start-up file changes', async () => {
    const machine = desktop();
    machine.skill('s', requires({ env: ['NOTES_KEY'] }));
    machine.write('.profile', `${COUNT}export NOTES_KEY=s3cr3t HOOK_PATH=/s3cr3t CODEX_HOME=/opt/codex\n`);
    await machine.report();
    const starts = machine.starts().length;
    const { host, report } = await scan(machine.session({ host: { root: machine.root } }));
    expect(statuses(report)).toEqual({ s: 'ready' });
    expect(host).toMatchObject({ namedOnly: { NOTES_KEY: 'set' }, env: { CODEX_HOME: '/opt/codex' } });
    expect(machine.starts()).toHaveLength(starts);
    const cache = join(machine.dir, '.skillbar/cache');
    expect(
      readdirSync(cache)
        .map((name) => readFileSync(join(cache, name), 'utf8'))
        .join(),
    ).not.toContain('s3cr3t');

    machine.write('.profile', '');
    expect(statuses(await machine.report())).toEqual({ s: 'unavailable' });
  });

  test('is passed over for a run, whose session then keeps the values until it expires them', async () => {
    const machine = desktop();
    machine.write('.profile', `${COUNT}export NOTES_KEY=s3cr3t\n`);
    await machine.report({ caller: 'app' });
    const starts = machine.starts().length;
    const session = machine.session({ caller: 'app', willRun: true, host: { root: machine.root } });
    await scan(session);
    expect((await scan(session)).host.env.NOTES_KEY).toBe('s3cr3t');
    expect(machine.starts()).toHaveLength(starts + 1);
    session.caches.expire();
    await scan(session);
    expect(machine.starts()).toHaveLength(starts + 2);
  });

  test("does not give one caller's PATH to another", async () => {
    const machine = desktop();
    const withTools = { ...machine.env, PATH: `${machine.dir}/tools:/usr/bin:/bin` };
    expect(await machine.check({ env: withTools })).toMatchObject({ state: 'ok' });
    expect(await machine.check()).toMatchObject({ state: 'missing' });
  });
});

describe('a shell that fails', () => {
  test('by never returning is killed, is not tried again at once, and leaves the last good PATH', async () => {
    const machine = desktop();
    machine.write('.profile', ADD_TOOLS);
    await machine.report();
    machine.write(
      '.profile',
      `${COUNT}trap '' TERM HUP\necho $$ >> "$HOME/pids"\nwhile :; do sleep 1; done\n`,
    );
    const report = await machine.report({ fresh: true });
    expect(report).toMatchObject({
      attention: 0,
      counts: { ready: 1 },
      host: { pathSource: 'last-good', shellFailure: expect.stringContaining('timed out') },
      problems: [{ code: 'WARN_LOGIN_SHELL' }],
    });
    await expect.poll(() => machine.read('pids').trim().split('\n').filter(isAlive)).toEqual([]);

    const starts = machine.starts().length;
    expect((await machine.report({ willRun: true })).host.pathSource).toBe('last-good');
    expect(machine.starts()).toHaveLength(starts);
    machine.write('.profile', ADD_TOOLS);
    expect((await machine.report()).host.pathSource).toBe('login-shell');
  });

  test("with no good PATH yet raises no alarm, unless the caller has a terminal's PATH", async () => {
    const machine = desktop();
    machine.write('.profile', 'exit 3\n');
    expect(await machine.report({ caller: 'app' })).toMatchObject({
      attention: 0,
      counts: { unknown: 1 },
      host: { pathSource: 'process' },
    });
    machine.env.PATH += `:${machine.bin}`;
    expect((await machine.report()).attention).toBe(1);
  });

  test('is ended with the CLI when that is interrupted', async () => {
    const machine = desktop();
    machine.write('.profile', 'echo $$ > "$HOME/pid.new"; mv "$HOME/pid.new" "$HOME/pid"; exec sleep 300\n');
    const running = machine.cli(['health', '--dir', machine.skills]);
    await expect.poll(() => existsSync(join(machine.dir, 'pid'))).toBe(true);
    running.kill('SIGINT');
    expect((await running).signal).toBe('SIGINT');
    await expect.poll(() => isAlive(machine.read('pid'))).toBe(false);
  });
});
