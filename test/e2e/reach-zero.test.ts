import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { extract } from 'tar';
import { expect, test } from 'vitest';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { needs, sharedFile } from '../support/needs.ts';
import { serveNpmPackage } from '../support/npm-registry.ts';

const FROM_CORPUS = 150;

test(
  'every row under Attention has an action, and zero takes 10 clicks and one a fix',
  { timeout: 300_000 },
  async (context) => {
    const [corpus, openclaw] = [sharedFile('corpus/skills.tar.gz'), sharedFile('tools/openclaw')];
    needs(context, corpus && openclaw, 'the corpus and OpenClaw in ../shared');
    const packages = [{ manager: 'npm', name: 'tiny-scribe' }];
    const home = makeAppHome(
      { catalog: [{ id: 'tiny-scribe', commands: ['tiny-scribe'], packages }] },
      { welcomed: false },
    );
    const bundled = join((await execa(openclaw, ['--where'])).stdout, 'node_modules/openclaw/skills');
    cpSync(bundled, join(home.dir, '.openclaw/skills'), { recursive: true });
    home.write('.openclaw/openclaw.json', '{}\n');
    home.write('.claude/settings.json', '{}\n');
    const unpacked = join(home.write('corpus/keep', ''), '..');
    extract({ file: corpus, cwd: unpacked, sync: true });
    const names = readdirSync(join(unpacked, 'skills')).sort();
    for (let index = 0; index < FROM_CORPUS; index++) {
      const name = names[Math.floor((index * names.length) / FROM_CORPUS)];
      cpSync(join(unpacked, 'skills', name), join(home.dir, '.claude/skills', name), { recursive: true });
    }
    // The one tool that is really installed comes from a registry on loopback.
    await serveNpmPackage(home, 'tiny-scribe');
    for (const name of ['minutes', 'agenda', 'memos'])
      home.skill(name, requires({ bins: ['tiny-scribe'] }), '', '.claude/skills');
    home.skill('forecast', requires({ env: ['FORECAST_KEY'] }), '', '.claude/skills');
    home.skill('pager', requires({ config: ['plugins.entries.pager.enabled'] }), '', '.openclaw/skills');

    const ui = await startApp(context, home);
    await ui.page.evaluate(
      'window.clicks = 0; addEventListener("click", ({ detail }) => (clicks += detail && 1), true)',
    );
    const attention = async () => Number.parseInt((await ui.headline()) ?? '') || 0;
    await ui.button(/^Fix \d+ skills$/).click();
    await ui.page.locator('.line').first().waitFor();
    const atStart = await attention();
    expect(atStart).toBeGreaterThan(30);
    const inView = await ui.page.evaluate(`[...document.querySelectorAll('.line')].filter(
    (line) => line.getBoundingClientRect().bottom <= document.querySelector('.list').getBoundingClientRect().bottom).length`);
    expect(inView).toBeGreaterThanOrEqual(7);
    await ui.screenshot('zero-start');

    /** Goes down the list by keyboard, as far as the row with this title or to its end. */
    const walk = async (title?: string) => {
      const rows = new Map<string, { text: string; action?: string }>();
      await ui.page.locator('.list .row').last().press('Home');
      for (;;) {
        const row = await ui.page.evaluate<{ index: string; text: string; action?: string }>(`(() => {
        const line = document.activeElement.closest('li');
        const action = line.querySelector('.tinted, .plain, [role=switch]')?.ariaLabel;
        return { index: line.dataset.index, text: line.innerText, action };
      })()`);
        if (rows.has(row.index) || (title && row.text.startsWith(title))) return [...rows.values()];
        rows.set(row.index, row);
        await ui.page.keyboard.press('ArrowDown');
      }
    };
    const rows = await walk();
    expect(rows.length).toBeGreaterThan(25);
    expect(
      rows.filter(({ text, action }) => !action || text.includes('`') || text.includes(home.dir)),
    ).toEqual([]);

    await walk('tiny-scribe');
    await ui.button('Install tiny-scribe').click();
    await expect.poll(ui.text, { timeout: 90_000 }).toMatch(/Done: tiny-scribe\s+(\w+, ){2}\w+ now work\./);
    await walk('FORECAST_KEY');
    await ui.button('Add key FORECAST_KEY').click();
    await ui.page.getByLabel('FORECAST_KEY', { exact: true }).fill('fk-0123456789abcdef');
    await ui.page.keyboard.press('Enter');
    await expect.poll(ui.text).toContain('forecast now works.');
    await walk('plugins.entries.pager.enabled');
    await ui.page.getByRole('switch', { name: /pager/ }).click();
    await expect.poll(ui.text).toContain('pager now works.');
    const fixes = 3;
    expect(await attention()).toBe(atStart - 5);

    // A group at a time, which is the long way: Mute all is one click.
    for (let left = await attention(); left > 0; left = await attention()) {
      await ui.page.locator('.list .row').last().press('Home');
      await ui
        .button(/^Mute group/)
        .first()
        .click();
      await expect.poll(attention).toBeLessThan(left);
    }
    expect(await ui.headline()).toBe('Nothing needs attention');
    const clicks = await ui.page.evaluate<number>('clicks');
    await context.annotate(
      `${atStart} skills in ${rows.length} rows, ${String(inView)} in view; ${clicks} clicks`,
    );
    expect(clicks).toBeGreaterThan(fixes);
    expect(clicks).toBeLessThanOrEqual(10 + fixes);
    expect(ui.errors).toEqual([]);
  },
);
