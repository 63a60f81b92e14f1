import axe from 'axe-core';
import { expect, test } from 'vitest';
import { LANGUAGE_IDS } from '../../src/core/messages/languages.ts';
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

test.for(LANGUAGE_IDS)(
  'no page has an axe violation, in either theme: %s',
  { timeout: 300_000 },
  async (language, context) => {
    const t = await loadWords(language);
    const catalog = ['reel', 'tarn', 'zipple'].map((id) => ({
      id,
      commands: [id],
      packages: ['apt', 'brew'].map((manager) => ({ manager, name: id })),
    }));
    const home = makeAppHome({ language, catalog }, { welcomed: false });
    const skill = (name: string, frontMatter: object, body = '') =>
      home.skill(name, frontMatter, body, '.agents/skills');
    const install = [{ kind: 'shell', command: 'echo trying; exit 1', bins: ['quill'] }];
    skill('notes', requires({ bins: ['quill'], env: ['NOTION_API_KEY'] }, { install }), 'Run `sh clip.sh`.');
    home.write('.agents/skills/notes/clip.sh', '#!/bin/sh\nreel -i in.mov out.mp4\n');
    skill('clips', {}, 'Run `sh clip.sh`.');
    home.write('.agents/skills/clips/clip.sh', '#!/bin/sh\nreel -i in.mov out.mp4\n');
    skill('archive', requires({ anyBins: ['tarn', 'zipple'], bins: ['inhouse'] }));
    skill('pager', requires({ config: ['plugins.entries.pager.enabled'] }));
    skill('ledger', { dependencies: [{ type: 'file', name: '~/ledger.db' }] });
    home.write('skills/counter.SKILL.md', COUNTER);
    home.write('.claude/settings.json', '{}');
    home.write('.codex/config.toml', '');
    home.write('.openclaw/openclaw.json', '{}');
    const ui = await startApp(context, home);
    await ui.page.evaluate(axe.source);

    const faults: string[] = [];
    let count = 10;
    const check = async (name: string, shows: string) => {
      await expect.poll(ui.text).toContain(shows);
      count++;
      for (const theme of ['light', 'dark'] as const) {
        await ui.app.evaluate(({ nativeTheme }, source) => void (nativeTheme.themeSource = source), theme);
        await expect
          .poll(() => ui.page.evaluate('matchMedia("(prefers-color-scheme: dark)").matches'))
          .toBe(theme === 'dark');
        const { violations } = await ui.page.evaluate<axe.AxeResults>('axe.run()');
        faults.push(
          ...violations.flatMap(({ id, nodes }) =>
            nodes.map(({ html }) => `${name}, ${theme}: ${id}: ${html}`),
          ),
        );
        await ui.screenshot(`${language}-${theme}-${count}-${name}`);
      }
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
    await press(t('window.fixThem', { count: 4 }));
    await check('home', t('window.group.key'));
    await ui.button(`${t('window.action.install')} quill`).hover();
    await check('command', 'echo trying');
    await press(t('window.installAll'));
    await check('checklist', t('window.checklistTitle'));
    await back();
    await ui.button(new RegExp(`^${t('window.choose')} `)).click();
    await check('choice', t('window.chooseTitle'));
    await back();
    await ui.row('quill').click();
    await check('tool', t('window.neededByCount', { count: 1 }));
    await ui.row('notes').click();
    await check('skill', t('window.requires'));
    await press(t('window.action.install'), 'quill');
    await check('review', t('window.confirmTitle'));
    await press(t('window.runCommands'));
    await check('job', t('window.copyLog'));
    for (let page = 0; page < 3; page++) await back();

    await press(t('window.addKey'), 'NOTION_API_KEY');
    await check('key', t('window.keyGoesTo'));
    await ui.page.keyboard.type('ntn-0123456789\n');
    await check('saved', t('window.keySaved', { name: 'NOTION_API_KEY' }));
    await ui.button(new RegExp(`^${t('window.tab.at-risk')}`)).click();
    await ui.row('reel').press('Space');
    await check('at-risk', t('window.selected', { count: 1 }));
    await ui.page.locator('footer .primary').click();
    await ui.button(t('window.undo')).waitFor();
    await press(t('window.changes'));
    await check('changes', t('window.change.key'));
    await press(t('window.undo'), 'NOTION_API_KEY');
    await check('undo', t('window.cancel'));
    for (let page = 0; page < 2; page++) await back();
    await press(t('window.activity'));
    await check('activity', t('window.job.failed'));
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
    await ui.page.getByRole('searchbox').fill('o');
    await check('search', t('window.example'));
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
