import { chmodSync, existsSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toolboxFor } from '../../../src/core/host/toolbox.ts';
import { listChanges, neededBy } from '../../../src/core/install/journal/journal.ts';
import { repairFile } from '../../../src/core/install/journal/file-changes.ts';
import { recordChange } from '../../../src/core/install/journal/recording.ts';
import { createInstaller } from '../../../src/core/install/jobs/installer.ts';
import type { Step } from '../../../src/core/install/plan.ts';
import { planInstall } from '../../../src/core/install/planning/plan-install.ts';
import { planUndo } from '../../../src/core/install/planning/plan-undo.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { serve, sha256 } from '../../support/archives.ts';
import { creates, entry, makeMachine } from '../../support/machine.ts';
import { treeOf } from '../../support/tree.ts';

type Machine = ReturnType<typeof makeMachine>;

const SYSTEM = 'PATH=/usr/bin:/bin';
const RECORDS = /^(\.skillbar\/(state|logs|cache)|calls|apt-questions)/;

async function run(machine: Machine, steps: Step[]) {
  const scan = await machine.scan();
  // The names here are made up, so only this test's own managers may be started.
  for (const program of ['sudo', 'apt-get', 'dpkg', 'micromamba'])
    expect(toolboxFor(scan).find(program) ?? machine.dir).toContain(machine.dir);
  const installer = createInstaller({ rescan: machine.scan, terminal: false });
  installer.add(scan, steps);
  await installer.idle();
  return english(installer.jobs());
}

const install = async (machine: Machine) => run(machine, (await planInstall(await machine.scan())).steps);
const changes = (machine: Machine) => listChanges(machine.session().places);

const undoSkill = async (machine: Machine, skill: string) =>
  run(machine, await planUndo(await machine.scan(), [], { skills: [skill] }));

async function undo(machine: Machine, ...names: string[]) {
  const ids = (await changes(machine)).filter(({ name }) => names.includes(name)).map(({ id }) => id);
  return run(machine, await planUndo(await machine.scan(), ids));
}

function withUserBin() {
  const path: string[] = [];
  const machine = makeMachine({ path });
  path.push(join(machine.dir, '.local/bin'), machine.bin);
  return machine;
}

async function withCondaTools(checksum?: string) {
  const machine = withUserBin();
  const script = `#!/bin/sh\n[ "$1" = create ] || exit 0\n${SYSTEM}; ${creates('$8/bin/$6')}; ${creates('$8/bin/other')}\n`;
  const url = `${await serve({ '/micromamba-linux-64': Buffer.from(script) })}/micromamba-linux-64`;
  const downloads = [
    {
      os: 'linux',
      arch: 'x64',
      url,
      sha256: checksum ?? sha256(Buffer.from(script)),
      version: '2.0',
      bins: ['micromamba'],
    },
  ];
  const tools = ['made-a', 'made-b'].map((name) => entry(name, [{ manager: 'conda', name }]));
  machine.config({ catalog: [entry('micromamba', [], { downloads }), ...tools] });
  for (const { id } of tools) machine.needing(id, [id]);
  return machine;
}

test('micromamba comes first, and goes with the last tool, which leaves the home as it was', async () => {
  const machine = await withCondaTools();
  machine.write('.local/share/mine', '');
  const before = treeOf(machine.dir, RECORDS);
  await install(machine);
  const { report } = await machine.scan();
  expect([report.counts.ready, existsSync(join(machine.dir, '.local/bin/other'))]).toEqual([2, false]);
  const listed = (await changes(machine)).filter(({ needs }) => needs.length > 0);
  expect(listed.map((change) => [change.name, neededBy(report, change)])).toEqual([
    ['made-a', ['made-a']],
    ['made-b', ['made-b']],
  ]);

  await undo(machine, 'made-a');
  expect((await machine.scan()).report.skills.map(({ dependencies }) => dependencies[0]?.state)).toEqual([
    'missing',
    'ok',
  ]);
  expect(existsSync(join(machine.dir, '.local/bin/micromamba'))).toBe(true);
  await undo(machine, 'made-b');
  expect([treeOf(machine.dir, RECORDS), await changes(machine)]).toEqual([before, []]);
});

test('a micromamba with another checksum is never started, and leaves nothing', async () => {
  const machine = await withCondaTools('0'.repeat(64));
  const before = treeOf(machine.dir, RECORDS);
  expect((await install(machine))[0]?.message).toContain('checksum does not match');
  expect([treeOf(machine.dir, RECORDS), await changes(machine)]).toEqual([before, []]);
});

test('a package that was there before stays, and one that cannot be removed stays listed', async () => {
  const machine = makeMachine();
  machine.apt({ 'made-up': '1', 'made-data': '1' });
  machine.tool('sudo', 'exec "$@"');
  machine.tool('apt-get', `${SYSTEM}; ${creates('$HOME/bin/made-up')}`);
  machine.tool('dpkg-query', 'echo "ii  made-data 1.0"');
  machine.tool('dpkg', 'echo "$*" >> "$HOME/calls"; [ -e "$HOME/free" ]');
  machine.skill('a', { dependencies: [{ command: 'made-up', install: 'apt install made-up made-data' }] });
  await install(machine);
  expect(await undo(machine, 'made-up')).toMatchObject([{ state: 'failed' }]);
  machine.write('free', '');
  expect(await undo(machine, 'made-up')).toMatchObject([{ state: 'succeeded' }]);
  expect([machine.read('calls'), await changes(machine)]).toEqual(['--remove made-up\n'.repeat(2), []]);
});

/** apt and dpkg over a file of lines, each a package and what it depends on. A `lib` or `base` is never asked for by name. */
function withApt() {
  const machine = makeMachine();
  machine.apt({ 'made-a': '1', 'made-b': '1' });
  machine.write('offered', 'made-a lib-a,lib-both\nmade-b lib-both,base\nlib-a \nlib-both \n');
  machine.write('status', 'base \n');
  const add = 'grep -q "^$1 " status || grep "^$1 " offered >> status';
  const each = `add "$name"; for lib in $(grep "^$name " offered | cut -d" " -f2 | tr , " "); do add $lib; done`;
  const tools = {
    sudo: 'exec "$@"',
    'apt-get': `add() { ${add}; }; for name; do case $name in made-*) ${each}; ${creates('bin/$name')};; esac; done`,
    'apt-mark': 'grep -Eo "^(lib|base)\\S*" status',
    'dpkg-query': `[ "$1" = -W ] && sed -E 's/(.*) (.*)/ii \\t\\1\\t\\t\\2/' status`,
    dpkg: 'shift; for name; do grep -v "^$name " status > new; mv new status; rm -f "bin/$name"; done',
  };
  for (const [name, script] of Object.entries(tools))
    machine.tool(name, name === 'sudo' ? script : `${SYSTEM}; cd "$HOME"; ${script}`);
  machine.config({ catalog: ['made-a', 'made-b'].map((name) => entry(name, [{ manager: 'apt', name }])) });
  return { ...machine, packages: () => machine.read('status').match(/^\S+/gm)?.sort() };
}

test("a skill's undo takes what came with its packages, but nothing that another skill or package needs", async () => {
  const machine = withApt();
  machine.needing('a', ['made-a', 'made-b']);
  machine.needing('b', ['made-b']);
  await install(machine);
  expect((await undoSkill(machine, 'a')).map(({ message }) => message).sort()).toEqual([
    'Taken back.',
    'made-b stays, since it is needed by b.',
  ]);
  expect(machine.packages()).toEqual(['base', 'lib-both', 'made-b']);

  // The user's own package holds on to a library, which stays listed until that is gone too.
  machine.write('status', `${machine.read('status')}mine lib-both\n`);
  await undo(machine, 'made-b');
  expect([machine.packages(), (await changes(machine)).map(({ name }) => name)]).toEqual([
    ['base', 'lib-both', 'mine'],
    ['lib-both'],
  ]);
  machine.write('status', 'base \nlib-both \n');
  await undo(machine, 'lib-both');
  expect([machine.packages(), await changes(machine)]).toEqual([['base'], []]);
});

test('an undo fails when a package depends on the one that is named, or when that is still there afterwards', async () => {
  const machine = withApt();
  machine.needing('a', ['made-a']);
  await install(machine);
  const status = machine.read('status');
  machine.write('status', `${status}mine made-a\n`);
  expect(await undo(machine, 'made-a')).toMatchObject([
    { state: 'failed', message: 'made-a stays, since it is needed by mine.' },
  ]);
  machine.write('status', status);
  machine.tool('dpkg');
  expect(await undo(machine, 'made-a')).toMatchObject([
    { state: 'failed', message: expect.stringContaining('still installed: made-a') },
  ]);
  expect(await changes(machine)).toHaveLength(1);
});

test('Homebrew is asked to remove a formula and those that came with it alone', async () => {
  const machine = makeMachine({ os: 'darwin', distro: undefined });
  const formula = (name: string, installed_on_request: boolean, ...needs: string[]) => ({
    name,
    installed: [{ installed_on_request, runtime_dependencies: needs.map((full_name) => ({ full_name })) }],
  });
  const before = [formula('orphan', false)];
  machine.write('info', JSON.stringify({ formulae: before, casks: [] }));
  machine.write(
    'next',
    JSON.stringify({
      formulae: [...before, formula('made-up', true, 'lib', 'orphan'), formula('lib', false)],
      casks: [],
    }),
  );
  machine.tool(
    'brew',
    `${SYSTEM}; cd "$HOME"; case $1 in info) cat info;; install) mv next info; ${creates('bin/made-up')};; esac`,
  );
  machine.needing('a', ['made-up'], { kind: 'brew', formula: 'made-up' });
  await install(machine);
  const steps = await planUndo(await machine.scan(), [], { all: true });
  expect(english(steps).map(({ command }) => command)).toEqual(['brew uninstall made-up lib']);
});

test('a dangling link that was cleared out of the way comes back', async () => {
  const machine = makeMachine();
  const file = join(machine.bin, 'made-up');
  symlinkSync('/unmounted/made-up', file);
  await recordChange(
    await machine.scan(),
    { id: 'a', name: 'made-up', kind: 'tool', skills: [], needs: [] },
    (recording) => repairFile(recording, { kind: 'clear', file }),
  );
  expect(treeOf(machine.bin, RECORDS)).toEqual({});
  await undo(machine, 'made-up');
  expect(readlinkSync(file)).toBe('/unmounted/made-up');
});

test.for([
  ['unchanged', '100640 echo a\r\n', 'Taken back'],
  ['edited', '100750 echo b\n', 'Kept ~/skills/a/run.sh'],
  ['deleted', undefined, 'Taken back'],
])('the undo of a repair, when the script is %s', async ([fate, left, said]) => {
  const machine = makeMachine();
  const file = machine.write('skills/a/run.sh', 'echo a\r\n');
  chmodSync(file, 0o640);
  await recordChange(
    await machine.scan(),
    { id: 'a', name: 'run.sh', kind: 'repair', skills: [], needs: [] },
    (recording) => repairFile(recording, { kind: 'line-ends', file, mode: 0o750 }),
  );
  const state = () => treeOf(machine.skills, RECORDS)['a/run.sh'];
  expect(state()).toBe('100750 echo a\n');
  if (fate === 'edited') machine.write(file, 'echo b\n');
  if (fate === 'deleted') rmSync(file);
  const [job] = await undo(machine, 'run.sh');
  expect([state(), job?.message]).toEqual([left, expect.stringContaining(said!)]);
});
