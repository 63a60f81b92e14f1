// A new Claude Code user, whose skills declare nothing and whose machine lacks what nine of them run.
import { existsSync } from 'node:fs';
import { expect, test, type TestContext } from 'vitest';
import { makeAppHome, startApp } from '../support/app.ts';
import { creates } from '../support/machine.ts';
import { needs } from '../support/needs.ts';
import { clickTray, needsDesktop, trayShows } from './desktop.ts';

const TOOLS = ['zawl', 'zbodkin', 'zchisel', 'zdrill', 'zfile', 'zgouge', 'zhone', 'zjig', 'zlathe'];

const PREVIEW = `The following NEW packages will be installed:
  libedge1 zawl
Need to get 12.0 MB of archives.
After this operation, 48.0 MB of additional disk space will be used.`;
// It asks for a password at every call, as sudo does in a new terminal.
const APT_GET = `case "$*" in *--print-uris*) echo '${PREVIEW}'; exit 0 ;; *--simulate*|*" -s "*|"-s "*|update*) exit 0 ;; esac
stty -echo; printf 'Password: '; read -r word; stty echo; echo; echo "$word" >> ~/typed
for name; do case $name in z*) ${creates('$HOME/bin/$name')} ;; esac; done`;

async function newUser(context: TestContext, options: { welcomed: boolean }) {
  await needsDesktop(context);
  needs(context, existsSync('/etc/debian_version'), 'a system whose manager is apt');
  const catalog = TOOLS.map((id) => ({
    id,
    description: `Sharpens a ${id}`,
    packages: [{ manager: 'apt', name: id }],
  }));
  const home = makeAppHome({ catalog }, options);
  home.write('.claude/settings.json', '{}');
  home.tool('sudo', 'exec "$@"');
  home.tool('apt-get', APT_GET);
  home.tool('apt-cache', `printf '${TOOLS.map((name) => `${name}:\\n  Candidate: 1.0\\n`).join('')}'`);
  for (const [index, tool] of TOOLS.entries()) {
    home.skill(`craft-${index}`, {}, 'Run `sh scripts/make.sh`.', '.claude/skills');
    home.write(
      `.claude/skills/craft-${index}/scripts/make.sh`,
      `#!/bin/sh\n${tool} in out\n${TOOLS[0]} out\n`,
    );
  }
  for (let index = 0; index < 8; index++) home.skill(`prose-${index}`, {}, '', '.claude/skills');
  const ui = await startApp(context, home, { show: false });
  await expect.poll(trayShows).toBe('amber 9');
  expect(JSON.parse((await home.cli(['health', '--json'])).stdout).attention).toBe(9);

  const typePassword = async () => {
    await expect.poll(ui.terminal).toMatch(/^Password:/m);
    await ui.page.keyboard.type('open sesame\n');
    await expect.poll(ui.text).toMatch(/9 installed\s+(craft-\d, ){8}craft-\d now work\./);
    await expect.poll(trayShows).toBe('well');
    expect(home.read('typed')).toBe('open sesame\n');
  };
  return { ui, typePassword };
}

test('three clicks and one password fix all nine', async (context) => {
  const { ui, typePassword } = await newUser(context, { welcomed: true });
  await clickTray();
  await expect.poll(ui.isVisible).toBe(true);
  expect(await ui.headline()).toBe('9 skills need attention');
  await ui.button('Fix all…').click();
  expect(await ui.text()).toMatch(/9 of 9 selected[^]*zlathe\s+for craft-8\s+Sharpens a zlathe/);
  await expect.poll(ui.text).toMatch(/1 other package: libedge1[^]*downloads 12 MB and takes 48 MB/);
  await ui.screenshot('review-sizes');
  await ui.button('Run 9 fixes').click();
  await typePassword();
  await ui.button('Close').click();
  expect(await ui.text()).toMatch(/^Nothing needs attention[^]*17 skills work/);
  expect(ui.errors).toEqual([]);
});

test('from the welcome screen, Enter twice and one password do the same', async (context) => {
  const { ui, typePassword } = await newUser(context, { welcomed: false });
  expect(await ui.text()).toMatch(/found 17 skills[^]*9 skills need attention/);
  for (const button of ['Fix all…', 'Run 9 fixes']) {
    await expect.poll(ui.focused).toBe(button);
    await ui.page.keyboard.press('Enter');
  }
  await typePassword();
  await expect.poll(ui.focused).toBe('Close');
  await ui.page.keyboard.press('Enter');
  await expect.poll(ui.focused).toBe('search');
  expect(await ui.headline()).toBe('Nothing needs attention');
});
