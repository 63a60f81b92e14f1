import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { english } from '../../../src/core/messages/speaker.ts';
import { toolboxFor } from '../../../src/core/host/toolbox.ts';
import { MAX_PAST_JOBS, pastJobs, readJobLog, recordJob } from '../../../src/core/install/history.ts';
import { createInstaller, type InstallerOptions } from '../../../src/core/install/jobs/installer.ts';
import { secretsOf } from '../../../src/core/install/jobs/job-output.ts';
import { planInstall } from '../../../src/core/install/planning/plan-install.ts';
import { scan } from '../../../src/core/scan.ts';
import { makeHome, requires } from '../../support/home.ts';
import { isAlive } from '../../support/is-alive.ts';
import { creates, DEBIAN_12 } from '../../support/machine.ts';

type Home = ReturnType<typeof makeHome>;

/** A manager that does `work` for each of its packages, as $name. */
const each = (work: string) =>
  `echo "$*" >> "$HOME/calls"; shift; for name; do case $name in -*) continue;; esac; ${work}; done`;

function wanting(home: Home, kind: string, ...names: string[]) {
  for (const name of names)
    home.skill(name, requires({ bins: [name] }, { install: [{ kind, package: name }] }));
}

async function start(home: Home, options: Partial<InstallerOptions> = {}) {
  if (!existsSync(join(home.dir, 'root'))) home.write('root/var/lib/apt/lists/mirror_Packages', '');
  const host = { os: 'linux', isRoot: false, distro: DEBIAN_12, root: join(home.dir, 'root') } as const;
  const session = home.session({ willRun: true, host });
  const rescan = () => {
    session.caches.expire();
    return scan(session);
  };
  const first = await rescan();
  const { steps } = await planInstall(first);
  // The names here are made up, and a real manager would fetch whatever a stranger has published under them.
  for (const { task } of steps) {
    const programs = task.kind === 'command' ? task.argv.slice(0, task.argv[0] === 'sudo' ? 2 : 1) : [];
    for (const program of programs) expect(toolboxFor(first).find(program)).toBe(join(home.bin, program));
    expect(task.kind).not.toBe('download');
  }
  const installer = createInstaller({ rescan, ...options });
  onTestFinished(() => {
    installer.cancelAll();
    return installer.idle();
  });
  const ids = installer.add(first, steps).map(({ id }) => id);
  const outcomes = async () => {
    await installer.idle();
    return installer.jobs().map(({ tool, state }) => `${tool} ${state}`);
  };
  return { installer, ids, outcomes, places: session.places, addAgain: () => installer.add(first, steps) };
}

test('a manager’s packages go in one call, and one wrong name does not stop the rest', async () => {
  const home = makeHome();
  home.tool(
    'npm',
    `case "$*" in *bad*) echo "$*" >> "$HOME/calls"; echo npm error code E404; exit 1;; esac; ${each(creates('$HOME/bin/$name'))}`,
  );
  wanting(home, 'node', 'made-up-aaa', 'made-up-bad', 'made-up-ccc');
  const { ids, outcomes, places, addAgain } = await start(home);
  expect(addAgain().map(({ id }) => id)).toEqual(ids);
  expect(await outcomes()).toEqual(['made-up-aaa succeeded', 'made-up-bad failed', 'made-up-ccc succeeded']);
  expect(home.read('calls').split('\n', 2)).toEqual([
    'install -g made-up-aaa made-up-bad made-up-ccc',
    'install -g made-up-aaa',
  ]);
  expect(readJobLog(places, ids[1]!)).toContain('npm error code E404\n');
  expect((await pastJobs(places))[1]).toMatchObject({ command: 'npm install -g made-up-bad', exitCode: 1 });
});

test('the lists and all the packages take one password', async () => {
  const home = makeHome();
  // As sudo does, it remembers the answer for the terminal's session.
  const ticket = '"$HOME/ticket-$(ps -o sid= -p $$ | tr -d " ")"';
  home.tool(
    'sudo',
    `[ -e ${ticket} ] || { printf '[sudo] password for me: '; read -r answer; touch ${ticket}; }; exec "$@"`,
  );
  home.tool('apt-get', `[ $1 = update ] && set -- update now; ${each(creates('$HOME/bin/$name'))}`);
  home.write('root/etc/hostname', '');
  wanting(home, 'apt', 'made-aaa', 'made-bbb');
  const { installer, ids, outcomes } = await start(home);
  await expect.poll(() => installer.jobs().map(({ asking }) => asking)).toEqual([true, true, true]);
  installer.write(ids[2]!, 'hunter2\r');
  expect(await outcomes()).toEqual(["apt's lists succeeded", 'made-aaa succeeded', 'made-bbb succeeded']);
  expect(home.read('calls')).toBe(
    'update now\ninstall -y --no-install-recommends --no-remove made-aaa made-bbb\n',
  );
  expect(installer.jobs()[2]).toMatchObject({ asking: undefined, nowReady: ['made-bbb'], runWith: ids[0] });
});

test.for([
  ['me is not in the sudoers file.', 'no-sudo', 'ask an administrator'],
  ['sudo: a terminal is required to read the password', 'password', 'in a terminal'],
  [
    'E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 7 (apt)',
    'locked',
    'Wait until',
  ],
  ['E: dpkg was interrupted, you must manually run', 'half-done', 'dpkg --configure -a'],
  ['E: Failed to fetch http://mirror/a.deb  Temporary failure resolving mirror', 'network', 'proxy'],
  ['E: Failed to fetch http://mirror/a.deb  404  Not Found', 'stale-lists', 'change the mirror'],
  ['E: Unable to locate package made-up', 'not-found', 'no package of that name'],
  ['E: Something new', undefined, 'exited with code 100'],
] as const)('%s', async ([output, cause, next]) => {
  const home = makeHome();
  home.tool('sudo', 'exec "$@"');
  home.tool('apt-get', `echo '${output}' >&2; exit 100`);
  wanting(home, 'apt', 'made-up');
  const { installer, outcomes } = await start(home, { terminal: false });
  await outcomes();
  expect(english(installer.jobs()[0])).toMatchObject({
    state: 'failed',
    cause,
    message: expect.stringContaining(next),
  });
});

test('after a 404 the lists are fetched, and it is tried again', async () => {
  const home = makeHome();
  home.tool('sudo', 'exec "$@"');
  const stale = "echo 'E: Failed to fetch http://mirror/a.deb  404  Not Found'; exit 100";
  home.tool(
    'apt-get',
    `[ $1 = update ] && exec touch "$HOME/new"; [ -e "$HOME/new" ] || { ${stale}; }; ${creates('$HOME/bin/made-up')}`,
  );
  wanting(home, 'apt', 'made-up');
  expect(await (await start(home)).outcomes()).toEqual(['made-up succeeded']);
});

test('Homebrew is told not to ask, and to leave other formulae alone', async () => {
  const home = makeHome();
  home.tool(
    'brew',
    `[ $1 = install ] || exit 0; [ "$HOMEBREW_NO_ASK$HOMEBREW_NO_AUTOREMOVE" = 11 ] && { ${creates('$HOME/bin/$2')}; }`,
  );
  wanting(home, 'brew', 'made-up');
  expect(await (await start(home)).outcomes()).toEqual(['made-up succeeded']);
});

test('the check decides, not the exit code', async () => {
  const home = makeHome();
  home.tool('uv', `[ $3 = made-up-liar ] && exit 0; ${creates('$HOME/bin/$3')}; exit 3`);
  home.env.UV_TOOL_BIN_DIR = home.bin;
  wanting(home, 'uv', 'made-up-grumbler', 'made-up-liar');
  const states: string[] = [];
  const { outcomes } = await start(home, {
    onChange: (job) => job.tool === 'made-up-liar' && states.push(job.state),
  });
  expect(await outcomes()).toEqual(['made-up-grumbler succeeded', 'made-up-liar failed']);
  expect(states).toEqual(['queued', 'running', 'checking', 'failed']);
});

test('a failed prerequisite stops only the steps that wait for it', async () => {
  const home = makeHome();
  home.tool('sudo', 'exec "$@"');
  home.tool('apt-get', '[ $1 = install ] || exit 1; touch "$HOME/ran"');
  home.write('root/etc/hostname', '');
  wanting(home, 'apt', 'made-up');
  expect(await (await start(home)).outcomes()).toEqual(["apt's lists failed", 'made-up failed']);
  expect(existsSync(join(home.dir, 'ran'))).toBe(false);
});

test.for([
  [creates('$HOME/.local/bin/$3'), ['made-up succeeded', '~/.local/bin succeeded'], true],
  ['exit 1', ['made-up failed', '~/.local/bin cancelled'], false],
] as const)('the PATH fix follows only an install that landed: %#', async ([script, expected, isEdited]) => {
  const home = makeHome();
  home.tool('uv', script);
  wanting(home, 'uv', 'made-up');
  expect(await (await start(home)).outcomes()).toEqual(expected);
  expect(existsSync(join(home.dir, '.profile'))).toBe(isEdited);
});

test('a password prompt is answered through the terminal, and is in no log', async () => {
  const home = makeHome();
  // It leaves the echo on, as a terminal has it for one who types too early.
  home.tool(
    'sudo',
    `printf 'Password: ' > /dev/tty; read -r answer < /dev/tty; [ "$answer" = hunter2 ] && exec "$@"`,
  );
  home.tool('apt-get', creates('$HOME/bin/made-up'));
  wanting(home, 'apt', 'made-up');
  const { installer, ids, outcomes, places } = await start(home);
  await expect.poll(() => installer.replay(ids[0]!)).toContain('Password: ');
  installer.write(ids[0]!, 'hunter2\r');
  expect(await outcomes()).toEqual(['made-up succeeded']);
  expect(readJobLog(places, ids[0]!)).toBe('Password: [hidden]\n');
});

test.for([undefined, false] as const)(
  'cancel ends the whole process tree (terminal: %s)',
  async (terminal) => {
    const home = makeHome();
    home.tool(
      'npm',
      `[ $3 = made-up-next ] && { ${creates('$HOME/bin/$3')}; exit; }; (trap '' TERM HUP; exec sleep 300) & echo "pid $!."; wait`,
    );
    wanting(home, 'node', 'made-up-hangs', 'made-up-next');
    const { installer, ids, outcomes } = await start(home, { terminal });
    await expect.poll(() => installer.replay(ids[0]!)).toMatch(/pid \d+\./);
    const pid = Number(/\d+/.exec(installer.replay(ids[0]!))![0]);
    installer.cancel(ids[0]!);
    expect(await outcomes()).toEqual(['made-up-hangs cancelled', 'made-up-next succeeded']);
    await expect.poll(() => isAlive(pid)).toBe(false);
  },
);

test('a secret is hidden even when it arrives in pieces, and a flood is cut', async () => {
  const home = makeHome();
  home.env.SOME_TOKEN = 'sk-0123456789';
  home.tool(
    'npm',
    `yes flood | head -c 900000; printf 'key sk-01234'; sleep 0.02; echo 56789 https://me:pw@localhost/`,
  );
  wanting(home, 'node', 'made-up');
  const { installer, ids, outcomes, places } = await start(home);
  await outcomes();
  const log = readJobLog(places, ids[0]!);
  expect(log.endsWith('flood\nkey [hidden] https://[hidden]@localhost/\n')).toBe(true);
  expect(Math.max(log.length, installer.replay(ids[0]!).length)).toBeLessThanOrEqual(128 * 1024);
});

test('a value is secret by its name, its shape, a skill’s need of it, or the config', async () => {
  const home = makeHome();
  const secrets = {
    A: 'sk-by-shape',
    SENTRY_DSN: 'by-dsn',
    SLACK_WEBHOOK: 'by-hook',
    MYSQL_PWD: 'by-pwd',
    ACME_TENANT: 'by-inference',
  };
  Object.assign(home.env, secrets, { OLDPWD: '/some/folder', EDITOR: 'not-secret' });
  home.config({ env: { MINE: 'by-config', DATA: '/some/data' } });
  home.skill('a', {}, 'Run `python3 scripts/a.py`.');
  home.write('skills/a/scripts/a.py', 'import os\nprint(os.environ["ACME_TENANT"])\n');
  expect(secretsOf(await scan(home.session())).sort()).toEqual(
    [...Object.values(secrets), 'by-config'].sort(),
  );
});

test('the history and its logs are bounded', async () => {
  const home = makeHome();
  const { places } = home.session();
  const job = {
    tool: 'x',
    action: 'install',
    command: 'x',
    state: 'failed',
    message: '',
    queuedAt: '',
  } as const;
  const ids = Array.from({ length: MAX_PAST_JOBS }, (_, index) => `old${index}`);
  home.write(
    '.skillbar/state/install-jobs.json',
    JSON.stringify({ version: 1, jobs: ids.map((id) => ({ ...job, id })) }),
  );
  for (const id of ids) home.write(`.skillbar/logs/install/${id}.log`, '');
  await recordJob(places, { ...job, id: 'new' }, 'text');
  expect((await pastJobs(places)).map(({ id }) => id)).toEqual(['new', ...ids.slice(0, -1)]);
  expect(readdirSync(join(places.logs, 'install'))).toHaveLength(MAX_PAST_JOBS);
  expect(() => readJobLog(places, '../install/new')).toThrow('No log is kept');
});
