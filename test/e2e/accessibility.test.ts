import { join } from 'node:path';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { loadWords } from '../../src/shared/words.ts';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';

const COUNTER = `---
name: counter
description: Counts the lines of a \`file\`
parameters:
  - { name: input, type: path, required: true }
---
## Run
\`\`\`bash
wc -l {{ input }}
\`\`\`
`;

// Colours do not depend on the language, so each language has one theme.
test.for([
  ['en', 'light'],
  ['zh-CN', 'dark'],
  ['ja', 'light'],
] as const)(
  'no page has an axe violation: %s, %s',
  { timeout: 300_000 },
  async ([language, theme], context) => {
    const t = await loadWords(language);
    const catalog = ['reel', 'tarn', 'zipple'].map((id) => ({
      id,
      description: 'Cuts and joins media files',
      packages: ['apt', 'brew'].map((manager) => ({ manager, name: id })),
    }));
    const home = makeAppHome({ language, catalog }, { welcomed: false });
    const skill = (name: string, frontMatter: object, body = '') =>
      home.skill(name, frontMatter, body, '.agents/skills');
    const install = [
      { kind: 'shell', command: 'printf "Password: "; read -r word; exit 1', bins: ['quill'] },
    ];
    skill('notes', requires({ bins: ['quill'], env: ['NOTION_API_KEY'] }, { install }), 'Run `sh clip.sh`.');
    home.write('.agents/skills/notes/clip.sh', '#!/bin/sh\nreel -i in.mov out.mp4\n');
    skill('clips', {}, 'Run `sh clip.sh`.');
    home.write('.agents/skills/clips/clip.sh', '#!/bin/sh\nreel -i in.mov out.mp4\n');
    skill('archive', requires({ anyBins: ['tarn', 'zipple'], bins: ['inhouse'] }));
    skill('pager', requires({ config: ['plugins.entries.pager.enabled'] }));
    skill('ledger', { dependencies: [{ type: 'file', name: '~/ledger.db' }] });
    home.write('skills/counter.SKILL.md', COUNTER);
    home.write('.claude/settings.json', '{}');
    home.write('.claude.json', JSON.stringify({ mcpServers: { 'shop-db': { command: 'false' } } }));
    home.write('.codex/config.toml', '');
    home.write('.openclaw/openclaw.json', '{}');
    const bundled = join(home.dir, 'bundled');
    for (const name of ['weather', 'lights'])
      home.skill(name, requires({ env: [`${name.toUpperCase()}_DIR`] }), '', bundled);
    const ui = await startApp(context, home, { env: { OPENCLAW_BUNDLED_SKILLS_DIR: bundled } });
    await ui.app.evaluate(({ nativeTheme }, source) => void (nativeTheme.themeSource = source), theme);
    await expect
      .poll(() => ui.page.evaluate('matchMedia("(prefers-color-scheme: dark)").matches'))
      .toBe(theme === 'dark');
    await ui.page.evaluate(axe.source);

    const faults: string[] = [];
    let count = 10;
    const check = async (name: string, shows: string) => {
      await expect.poll(ui.text).toContain(shows);
      count++;
      const { violations } = await ui.page.evaluate<axe.AxeResults>('axe.run()');
      faults.push(
        ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`)),
      );
      await ui.screenshot(`${language}-${theme}-${count}-${name}`);
      if ((await ui.text()).includes('`')) faults.push(`${name}: a backtick`);
      if ((await ui.text()).includes(home.dir)) faults.push(`${name}: the home folder in full`);
    };
    const press = (label: string, subject = '') => ui.button(`${label} ${subject}`.trim()).first().click();
    const back = () => press(t('window.back'));

    await check('welcome', t('window.connectShort'));
    await press(t('window.connect', { agent: 'Claude Code' }));
    await check('connect', 'SessionStart');
    await press(t('window.apply'));
    await check('connected', t('window.didConnectHint'));
    await press(t('window.done'));
    await press(t('window.showList'));
    await check('home', t('window.fixAll'));
    await ui.button(`${t('window.fix')} clips`).hover();
    await check('command', 'install ');
    await press(t('window.byTool'));
    await check('by-tool', t('window.kind.command'));
    await ui.button(new RegExp(`^${t('window.action.install')} tarn`)).click();
    await check('choice', t('window.chooseTitle'));
    await back();
    await ui.row('quill').click();
    await check('tool', t('window.neededByCount', { count: 1 }));
    await ui.row('notes').click();
    await check('skill', t('window.requires'));
    await press(t('window.action.install'), 'quill');
    await check('review', t('window.confirmTitle'));
    for (let page = 0; page < 3; page++) await back();
    await press(t('window.byTool'));

    await press(`${t('window.fixAll')}…`);
    await check('checklist', t('window.checklistTitle'));
    await press(t('window.selectNone'));
    await ui.page.getByRole('checkbox', { name: 'quill', exact: true }).check();
    await press(t('window.runTicked', { count: 1 }));
    await expect.poll(ui.terminal).toMatch(/^Password:/m);
    await check('password', t('window.typeBelow'));
    await ui.page.keyboard.press('Enter');
    await check('key', t('window.keyPrivate'));
    await ui.page.keyboard.type('ntn-0123456789\n');
    await check('setting', t('window.keySaved', { name: 'NOTION_API_KEY' }));
    await press(t('window.skip'));
    await check('failure', t('window.copyLog'));
    await back();

    await press(`${t('window.choose')}…`);
    await ui.page.getByRole('checkbox', { name: 'weather', exact: true }).check();
    await check('choose', t('window.chooseHint'));
    await press(t('window.keepAndMute', { kept: 1, muted: 1 }));
    await check('folder', t('window.browse'));
    await press(t('window.skip'));
    await ui.row('clips').press('Space');
    await check('selected', t('window.selected', { count: 1 }));
    await press(t('window.tab.muted'), '1');
    await check('muted', t('window.unmuteAll'));
    await ui.button(new RegExp(`^${t('window.tab.working')} `)).click();
    await press(t('window.ownExamples'));
    await check('working', t('window.example'));
    await press(t('window.changes'));
    await check('changes', t('window.change.key'));
    await press(t('window.undo'), 'NOTION_API_KEY');
    await check('undo', t('window.cancel'));
    for (let page = 0; page < 2; page++) await back();
    await press(t('window.activity'));
    await check('activity', t('window.job.failed'));
    await ui.row(t('failures.title')).click();
    await check('failures', t('failures.hint'));
    await back();
    await back();
    await press(t('window.settings'));
    await check('settings', t('window.linkCli'));
    await ui.page
      .getByRole('form', { name: t('window.projects') })
      .getByRole('textbox')
      .fill('/no/such');
    await ui.page.keyboard.press('Enter');
    await check('settings-error', t('window.checkPath'));
    await back();

    await ui.page.getByRole('searchbox').fill('zzzzzz');
    await check('empty', t('window.noMatch'));
    await ui.page.getByRole('searchbox').fill('reel');
    await check('search', t('window.kind.command'));
    await ui.page.getByRole('searchbox').fill('shop-db');
    await ui.row('shop-db').click();
    await press(`${t('integrations.test')}…`);
    await press(t('integrations.start'));
    await check('server-test', t('window.close'));
    for (let page = 0; page < 2; page++) await back();
    await ui.page.getByRole('searchbox').fill('counter');
    await ui.row('counter').click();
    await press(`${t('window.action.run')}…`);
    await ui.page.getByLabel('input').fill('~/no-such-file');
    await press(t('window.action.run'));
    await check('run', '~/no-such-file');
    await ui.page.getByLabel('input').fill('~/.profile');
    await press(t('window.action.run'));
    await check('approve', 'wc -l');
    expect(faults).toEqual([]);
    expect(ui.errors).toEqual([]);
  },
);
