import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLiveInventories } from '../../../src/core/context/inventory/live.ts';
import { scan } from '../../../src/core/scan.ts';
import { makeHome, requires } from '../../support/home.ts';

// No scan sees this skill once it has been published, so an inventory that has it was handed over.
const HANDED_OVER = 'Only the app knows this';

async function published() {
  const home = makeHome();
  const notes = (description: string) =>
    home.skill(
      'notes',
      { description, ...requires({ bins: ['memo-tool'], env: ['MEMO_KEY'] }) },
      '',
      '.claude/skills',
    );
  home.skill('deploy', {}, '', 'shop/.claude/skills');
  home.config({ projects: ['~/shop'] });
  await home.cli(['connect', 'claude', '--yes']);

  const live = createLiveInventories();
  const look = () => scan(home.session({ caller: 'app', cwd: undefined, dirs: [] }));
  const publish = async (check = look) => {
    notes(HANDED_OVER);
    await live.keep(check).finally(() => notes('Notes'));
  };
  await publish();
  const given = async (folder = '.', env = {}): Promise<string> => {
    const input = JSON.stringify({ cwd: join(home.dir, folder) });
    const { stdout } = await home.cli(['context', '--hook', 'claude'], { input, env });
    return JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };
  return { home, live, look, publish, given };
}

test("the hook hands over the app's inventory, with a watched project's skills in that project", async () => {
  const { home, given } = await published();
  home.write('shop/src/main.c', '');
  expect(await given('shop/src')).toMatch(new RegExp(`${HANDED_OVER}[^]*deploy`));
  const elsewhere = await given('bin');
  expect(elsewhere).toContain(HANDED_OVER);
  expect(elsewhere).not.toContain('deploy');
  expect(JSON.parse((await home.cli(['context', '--last', '--json'])).stdout).text).toBe(elsewhere);
});

test('it checks for itself in a project that the app does not watch, and in a session that has more', async () => {
  const { home, given } = await published();
  home.skill('publish', {}, '', 'blog/.claude/skills');
  home.tool('memo-tool', 'exit 0', 'venv');
  expect(await given('blog')).toContain('publish');
  for (const env of [
    { MEMO_KEY: 'set' },
    { PATH: `${home.dir}/venv:${home.env.PATH}` },
    { CLAUDE_CONFIG_DIR: home.bin },
  ])
    expect(await given('.', env)).not.toContain(HANDED_OVER);
  expect(await given('.', { PATH: `${home.dir}/blog:${home.env.PATH}` })).toContain(HANDED_OVER);
});

test('it checks for itself from a change until a scan that began after it, and after a scan that failed', async () => {
  const { live, look, publish, given } = await published();
  await publish(() => look().finally(() => live.withdraw()));
  expect(await given()).not.toContain(HANDED_OVER);
  await publish();
  expect(await given()).toContain(HANDED_OVER);
  await expect(publish(() => Promise.reject(new Error('damaged')))).rejects.toThrow('damaged');
  expect(await given()).not.toContain(HANDED_OVER);
});
