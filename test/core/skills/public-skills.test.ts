import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { extract } from 'tar';
import { expect, test, type TestContext } from 'vitest';

import { makeHome } from '../../support/home.ts';
import { needs, sharedFile } from '../../support/needs.ts';
import { discover } from '../../support/skills.ts';

function corpusIn(home: ReturnType<typeof makeHome>, context: TestContext) {
  const file = sharedFile('corpus/skills.tar.gz');
  needs(context, file, 'the corpus in ../shared');
  extract({ file, cwd: home.dir, sync: true });
  return home.skills;
}

// The runner installs OpenClaw on first use, and takes it off the network with `unshare`, which needs root.
function openClawRunner(context: TestContext) {
  const runner = sharedFile('tools/openclaw');
  needs(
    context,
    process.env.SKILLBAR_TEST_OPENCLAW && runner,
    'SKILLBAR_TEST_OPENCLAW=1 and ../shared/tools/openclaw',
  );
  return runner as string;
}

test('every skill of the corpus has a row', async (context) => {
  const home = makeHome();
  const folder = corpusIn(home, context);
  const { skills } = await discover(home, { dirs: [folder] });
  expect(skills).toHaveLength(readdirSync(folder).length);
  expect(skills.filter(({ readable }) => readable === 'no').length / skills.length).toBeLessThanOrEqual(
    0.005,
  );
  expect(skills.filter(({ program }) => program)).toEqual([]);
});

test(
  "on the skills that OpenClaw ships, `usable` is OpenClaw's `eligible`",
  { timeout: 600_000 },
  async (context) => {
    const runner = openClawRunner(context);
    const home = makeHome();
    for (const tool of ['gh', 'claude', 'op']) home.tool(tool);
    const entries = {
      'coding-agent': { enabled: true },
      '1password': { enabled: false },
      notion: { apiKey: 'k' },
    };
    home.write('.openclaw/openclaw.json', JSON.stringify({ skills: { entries } }));
    const prefix = execFileSync(runner, ['--where'], { encoding: 'utf8' }).trim();
    const env = { PATH: [home.bin, join(prefix, 'node_modules/.bin'), process.env.PATH].join(delimiter) };

    // Skillbar goes first, since OpenClaw leaves links to its plugins' skills behind.
    const report = JSON.parse((await home.cli(['health', '--json'], { env })).stdout);
    const listed = JSON.parse(
      (await execa(runner, [home.dir, 'skills', 'list', '--json'], { env })).stdout,
    ).skills;
    const rows: { name: string; usable: boolean; reason?: string; agents: string[] }[] = report.skills;
    const ours = rows.filter(
      ({ agents, reason = '' }) => agents.includes('openclaw') && !reason.includes('plugin'),
    );
    expect(listed.length).toBeGreaterThan(50);
    expect(Object.fromEntries(ours.map(({ name, usable }) => [name, usable]))).toEqual(
      Object.fromEntries(
        listed.map(({ name, eligible }: { name: string; eligible: boolean }) => [name, eligible]),
      ),
    );
  },
);
