import { expect, test } from 'vitest';
import { footprintText, withFootprint } from '../../../src/core/install/planning/footprint.ts';
import { planInstall } from '../../../src/core/install/planning/plan-install.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { sizeText } from '../../../src/core/text/size.ts';
import { entry, makeMachine } from '../../support/machine.ts';

const NAMES = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight'];

async function footprintOf(
  machine: ReturnType<typeof makeMachine>,
  manager: string,
  program: string,
  output: string,
) {
  machine.tool(program, `echo "$@" >> "$HOME/previews"; printf '%s\\n' '${output}'`);
  machine.config({ catalog: NAMES.map((name) => entry(name, [{ manager, name }])) });
  machine.needing('a', NAMES);
  const scan = await machine.scan();
  return withFootprint(scan, (await planInstall(scan)).steps);
}

test('eight apt tools take two calls, which tell the sizes and the other packages', async () => {
  const machine = makeMachine();
  machine.apt(Object.fromEntries(NAMES.map((name) => [name, '1.0'])));
  machine.tools('npm');
  machine.needing('b', ['made-up'], { kind: 'node', package: 'made-up' });
  const { steps, footprint } = await footprintOf(
    machine,
    'apt',
    'apt-get',
    `Suggested packages:
  one-doc
The following NEW packages will be installed:
  eight five four libone1 one
  libtwo2 seven six three two
The following packages will be upgraded:
  libssl3
1 upgraded, 10 newly installed, 0 to remove and 132 not upgraded.
Need to get 6471 kB/103 MB of archives.
After this operation, 1,721 MB of additional disk space will be used.`,
  );

  expect(machine.read('apt-questions') + machine.read('previews')).toBe(
    `asked\ninstall --print-uris -y --no-install-recommends --no-remove ${NAMES.toSorted().join(' ')}\n`,
  );
  expect(steps.flatMap(({ size }) => size ?? [])).toEqual([6_471_000]);
  expect(english(footprintText(footprint, sizeText))).toEqual([
    'This downloads at least 6.5 MB and takes at least 1.7 GB of disk space.',
    'The total leaves out made-up, whose size is not known beforehand.',
    'It also installs 2 other packages: libone1, libtwo2.',
    'It upgrades 1 other package: libssl3.',
  ]);
});

test('a manager that refuses the question is named, in place of a size', async () => {
  const machine = makeMachine();
  machine.apt({ one: '1.0' });
  machine.tool('apt-get', 'exit 100');
  machine.config({ catalog: [entry('one', [{ manager: 'apt', name: 'one' }])] });
  machine.needing('a', ['one']);
  const scan = await machine.scan();
  const { footprint } = await withFootprint(scan, (await planInstall(scan)).steps);
  expect(english(footprintText(footprint, sizeText))).toEqual([
    'apt could not say beforehand how much this takes.',
  ]);
});

test('brew tells the other formulae, and is not asked about a tap', async () => {
  const machine = makeMachine({ os: 'darwin' });
  machine.needing('b', ['made-up'], { kind: 'brew', formula: 'someone/tap/made-up' });
  const { footprint } = await footprintOf(
    machine,
    'brew',
    'brew',
    `==> Would install 8 formulae:
${NAMES.join(' ')}
==> Would install 2 dependencies for one:
oniguruma
two
==> Would upgrade 1 dependency for two:
openssl@3
==> Would upgrade 1 dependent of upgraded formulae:
Disable this behaviour by setting HOMEBREW_NO_INSTALLED_DEPENDENTS_CHECK=1.
python@3.13 3.13.1 -> 3.13.2`,
  );

  expect(footprint).toMatchObject({
    download: undefined,
    alsoInstalls: ['oniguruma'],
    alsoUpgrades: ['openssl@3', 'python@3.13'],
  });
  expect(machine.read('previews')).not.toContain('someone');
});
