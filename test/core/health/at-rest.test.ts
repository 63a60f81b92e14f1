import { afterEach, expect, test, vi } from 'vitest';
import { makeMachine } from '../../support/checks.ts';
import { requires } from '../../support/home.ts';

afterEach(() => vi.useRealTimers());

/** Each call checks `jq` ten minutes after the last, which is past `cacheTtl`. */
function everyTenMinutes(machine: ReturnType<typeof makeMachine>, caller: 'app' | 'cli' = 'app') {
  machine.skill('s', requires({ bins: ['jq'] }));
  vi.useFakeTimers({ toFake: ['Date'] });
  return async () => {
    vi.setSystemTime(Date.now() + 600_000);
    return (await machine.check({ caller })).version;
  };
}

test('the app asks a tool again only when its file changes', async () => {
  const machine = makeMachine();
  const version = everyTenMinutes(machine);
  machine.spy('jq', 'echo jq-1.6');
  expect([await version(), await version(), machine.starts().length]).toEqual(['1.6', '1.6', 1]);
  machine.spy('jq', 'echo jq-1.7.1');
  expect(await version()).toBe('1.7.1');
});

test('the command line keeps to cacheTtl', async () => {
  const machine = makeMachine();
  const version = everyTenMinutes(machine, 'cli');
  machine.spy('jq', 'echo jq-1.6');
  expect([await version(), await version(), machine.starts().length]).toEqual(['1.6', '1.6', 2]);
});

test.for([
  ['names', '$dir/real/jq', 2],
  ['works out', '"$HOME/real/jq"', 3],
] as const)('a wrapper that %s its target follows that target', async ([, target, starts]) => {
  const machine = makeMachine();
  const version = everyTenMinutes(machine);
  machine.tool('jq', `exec ${target.replace('$dir', machine.dir)} "$@"`);
  machine.spy('jq', 'echo jq-1.6', 'real');
  expect([await version(), await version()]).toEqual(['1.6', '1.6']);
  machine.spy('jq', 'echo jq-1.7.1', 'real');
  expect([await version(), machine.starts().length]).toEqual(['1.7.1', starts]);
});
