import { chmodSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scan } from '../../../src/core/scan.ts';
import { renewed } from '../../../src/core/snapshot.ts';
import { makeHome, requires } from '../../support/home.ts';

type Home = ReturnType<typeof makeHome>;

async function scanned(home: Home) {
  home.skill('notes', requires({ bins: ['quill', 'ink'] }), 'Run `sh scripts/run.sh`.', '.claude/skills');
  home.skill('log', { dependencies: [{ type: 'file', name: '~/data/log.db' }] }, '', '.claude/skills');
  home.write('.claude/skills/notes/scripts/run.sh', 'echo\n');
  home.write('data/keep', '');
  home.tool('quill');
  const session = home.session({ caller: 'app', willRun: true, dirs: [], cwd: undefined });
  const snapshot = await scan(session);
  return { holds: async () => (await renewed(snapshot)) !== undefined, caches: session.caches };
}

test.for<[string, (home: Home) => unknown]>([
  ['a new tool', (home) => home.tool('ink')],
  ['a lost tool', (home) => rmSync(`${home.bin}/quill`)],
  ['a tool that may no longer be run', (home) => chmodSync(`${home.bin}/quill`, 0o644)],
  ['a needed file', (home) => home.write('data/log.db', '')],
  ['a new skill', (home) => home.skill('more', {}, '', '.claude/skills')],
  ['an edited skill', (home) => home.skill('log', {}, '', '.claude/skills')],
  ['an edited script', (home) => home.write('.claude/skills/notes/scripts/run.sh', 'jq .\n')],
  ["an agent's settings", (home) => home.write('.claude/settings.json', '{}')],
  ['a new agent', (home) => home.write('.codex/config.toml', '')],
  ['the config', (home) => home.config({ scanInterval: 5 })],
])('a scan holds until %s', async ([, change]) => {
  const home = makeHome();
  const { holds } = await scanned(home);
  home.write('.bash_history', 'ls');
  home.write('.claude/history.jsonl', '{}');
  expect(await holds()).toBe(true);
  change(home);
  expect(await holds()).toBe(false);
});

test('a file that is only needed to be there may be written all day', async () => {
  const home = makeHome();
  home.write('data/log.db', 'one');
  const { holds } = await scanned(home);
  home.write('data/log.db', 'one, two');
  expect(await holds()).toBe(true);
});

test('an expired answer is asked again, and ends the scan only when it differs', async () => {
  const home = makeHome();
  home.write('key', 'one');
  home.write('.profile', 'export INK_KEY="$(cat "$HOME/key")"\n');
  const { holds, caches } = await scanned(home);
  caches.expire();
  expect(await holds()).toBe(true);
  home.write('key', 'two');
  expect(await holds()).toBe(true);
  caches.expire();
  expect(await holds()).toBe(false);
});
