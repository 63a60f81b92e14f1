import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findLosses, worksAgain, type Working } from '../../../src/core/health/losses.ts';
import { scan } from '../../../src/core/scan.ts';
import { makeHome, requires } from '../../support/home.ts';

/** Each call scans, and gives the losses since the call before. */
function follow(home: ReturnType<typeof makeHome>) {
  let working: Working = {};
  return async (options = {}) => {
    const found = findLosses(working, (await scan(home.session({ fresh: true, ...options }))).report);
    working = found.working;
    return found.losses;
  };
}

test('a tool that goes is one loss that names every skill it breaks, told once', async () => {
  const home = makeHome();
  const tool = home.tool('quill');
  home.skill('notes', requires({ bins: ['quill', 'never-there'] }));
  home.skill('drafts', requires({ anyBins: ['nib', 'quill'] }));
  home.skill('digest', requires({ skills: ['drafts'] }));
  const losses = follow(home);
  expect(await losses()).toEqual([]);

  rmSync(tool);
  const [loss, ...others] = await losses();
  expect(others).toEqual([]);
  expect(loss).toMatchObject({ tool: 'quill', state: 'missing' });
  expect(loss.skills.toSorted()).toEqual(['digest', 'drafts', 'notes']);
  expect(await losses()).toEqual([]);

  expect(worksAgain(loss, (await scan(home.session())).report)).toBe(false);
  home.tool('quill');
  expect(worksAgain(loss, (await scan(home.session())).report)).toBe(true);
});

test('a version that drifts out of range is a loss, and a skill that asks for more is not', async () => {
  const home = makeHome();
  home.tool('quill', 'echo quill 2.1.0');
  home.skill('notes', requires({ bins: ['quill>=2.0'] }));
  home.skill('drafts', requires({ bins: ['quill>=2.0'] }));
  const losses = follow(home);
  await losses();

  home.skill('drafts', requires({ bins: ['quill>=3.0'] }));
  expect(await losses()).toEqual([]);
  home.tool('quill', 'echo quill 1.9.0');
  expect(await losses()).toMatchObject([
    { tool: 'quill', state: 'wrong-version', version: '1.9.0', skills: ['notes'] },
  ]);
});

test('a check that cannot be made is no loss, and does not hide a later one', async () => {
  const home = makeHome();
  const tool = home.tool('quill', 'echo quill 2.1.0');
  home.skill('notes', requires({ bins: ['quill>=2.0'] }));
  const losses = follow(home);
  await losses();

  home.tool('quill', 'echo no number here');
  expect(await losses()).toEqual([]);
  rmSync(tool);
  expect(await losses({ host: { shellFailure: 'it timed out' } })).toEqual([]);
  expect(await losses()).toMatchObject([{ tool: 'quill', state: 'missing' }]);
});

test('an inferred need is told of, and a muted skill is not', async () => {
  const home = makeHome();
  const tools = [home.tool('quill'), home.tool('nib')];
  home.skill('notes', {}, '## Usage\n\n```bash\nquill list --all\nquill add "text"\n```');
  home.skill('drafts', requires({ bins: ['nib'] }));
  home.write('skills/notes/scripts/run.sh', '#!/bin/sh\nquill list\n');
  home.config({ skills: { drafts: { muted: true } } });
  const losses = follow(home);
  await losses();

  for (const tool of tools) rmSync(tool);
  expect(await losses()).toMatchObject([{ tool: 'quill', skills: ['notes'] }]);
});

test.for([
  ["a plugin's skill", { plugin: 'shop' }, 'shop:help'],
  ['a server', { kind: 'mcp-server' }, 'help'],
] as const)('%s is told of, though a skill of its name is muted', async ([, other, name]) => {
  const home = makeHome();
  const tool = home.tool('quill');
  home.skill('help', requires({ bins: ['quill'] }));
  const twoCopies = async () => {
    const { report } = await scan(home.session({ fresh: true }));
    const [row] = report.skills.filter(({ name }) => name === 'help');
    return {
      ...report,
      skills: [
        { ...row, muted: true },
        { ...row, path: '/other/help', ...other },
      ],
    };
  };
  const { working } = findLosses({}, await twoCopies());
  rmSync(tool);
  expect(findLosses(working, await twoCopies()).losses).toMatchObject([{ skills: [name] }]);
});
