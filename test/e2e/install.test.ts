import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { isAlive } from '../support/is-alive.ts';
import { serveNpmPackage } from '../support/npm-registry.ts';
import {
  clickNotification,
  findWindow,
  needsDesktop,
  notificationsOf,
  notificationsOnScreen,
  trayShows,
  xdotool,
} from './desktop.ts';

const shell = (command: string, bin: string) => ({ kind: 'shell', command, bins: [bin] });
const makeTool = (bin: string) => `printf '#!/bin/sh\\n' > ~/bin/${bin} && chmod +x ~/bin/${bin}`;

test('the count is 1, Fix runs npm, the count is 0, the tool goes, one notification, the count is 1', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  await serveNpmPackage(home, 'tiny-scribe');
  home.skill(
    'notes',
    requires(
      { bins: ['tiny-scribe'] },
      { install: [{ kind: 'node', package: 'tiny-scribe', bins: ['tiny-scribe'] }] },
    ),
  );
  home.write('log/logins', '');
  home.write('.profile', `${home.read('.profile')}echo >> ~/log/logins\n`);
  const logins = () => home.read('log/logins').length;
  const ui = await startApp(context, home);
  await expect.poll(ui.headline).toBe('1 skill needs attention');
  await expect.poll(trayShows).toBe('1');
  expect(await ui.text()).toMatch(/notes\s+Lacks tiny-scribe/);
  await ui.button('Fix notes').hover();
  expect(await ui.page.getByRole('tooltip').innerText()).toMatch(/npm install .*tiny-scribe/);

  await ui.button('Fix notes').click();
  expect(await ui.text()).toContain("The skill's own choice");
  expect(existsSync(join(home.bin, 'tiny-scribe'))).toBe(false);
  const loginsBefore = logins();
  await ui.button('Run these commands').click();
  await expect.poll(ui.terminal).toContain('added 1 package');
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  await expect.poll(trayShows).toBe('well');
  await expect.poll(ui.text).toContain('notes now works.');
  await ui.rescan();
  // A scan that forgets all it knew asks the login shell again, and a job is followed by just one.
  expect(logins() - loginsBefore).toBe(1);
  await ui.screenshot('installed');
  expect(await notificationsOf('tiny-scribe')).toEqual([]);

  rmSync(join(home.bin, 'tiny-scribe'));
  await expect.poll(ui.headline).toBe('1 skill needs attention');
  await expect.poll(trayShows).toBe('1');
  await ui.rescan();
  await ui.rescan();
  expect(await notificationsOf('tiny-scribe')).toEqual([
    { title: 'tiny-scribe is gone', body: 'This breaks notes.' },
  ]);
  expect(ui.errors).toEqual([]);
});

test('a password is typed into the terminal, unseen, and with the popover closed the tray and notifications tell of the job', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  const ask = `stty -echo; printf 'Password: '; read -r word; stty echo; echo; test "$word" = "$(cat ~/word)"`;
  const wait = (file: string) => `until test -e ~/${file}; do sleep 0.1; done`;
  home.write('word', 'open sesame');
  home.skill(
    'vault',
    requires(
      { bins: ['keyring'] },
      {
        install: [
          shell(
            `${wait('ask')}; ${ask} && echo accepted && ${wait('go-on')}; echo placed && ${makeTool('keyring')}`,
            'keyring',
          ),
        ],
      },
    ),
  );
  const ui = await startApp(context, home);
  await ui.button('Fix vault').click();
  await ui.button('Run these commands').click();

  await expect.poll(ui.text).toContain('Running');
  await ui.request('window:hide');
  await expect.poll(trayShows).toBe('working');
  await notificationsOf('');
  home.write('ask', '');
  await expect.poll(notificationsOnScreen).toBe(1);
  await expect.poll(trayShows).toBe('failed');
  await clickNotification();
  await expect.poll(ui.terminal).toMatch(/^Password:/m);
  await ui.page.keyboard.type('open sesame\n');
  await expect.poll(ui.terminal).toMatch(/^accepted/m);
  await ui.request('window:hide');
  home.write('go-on', '');
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  await expect
    .poll(() => notificationsOf('Done: keyring'))
    .toEqual([{ title: 'Done: keyring', body: 'vault now works.' }]);
  await expect.poll(trayShows).toBe('well');

  await ui.startAgain();
  await expect.poll(ui.terminal).toMatch(/^placed/m);
  expect(await ui.terminal()).not.toContain('sesame');
});

test('where the system refuses notifications, a password prompt opens the popover, and Settings says why', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  const ask = `until test -e ~/ask; do sleep 0.1; done; stty -echo; printf 'Password: '; read -r word`;
  home.skill('vault', requires({ bins: ['keyring'] }, { install: [shell(ask, 'keyring')] }));
  const ui = await startApp(context, home);
  // What macOS does for an unsigned app, and Linux never does.
  await ui.app.evaluate(({ Notification }) => {
    Notification.prototype.show = function () {
      this.emit('failed', {}, 'Notifications are not allowed for this application');
    };
  });
  await ui.button('Fix vault').click();
  await ui.button('Run these commands').click();
  await expect.poll(ui.text).toContain('Running');
  await ui.request('window:hide');
  home.write('ask', '');
  await expect.poll(ui.isVisible).toBe(true);
  await expect.poll(ui.terminal).toMatch(/^Password:/m);
  await ui.button('Back').click();
  await ui.button('Settings').click();
  await expect.poll(ui.text).toContain('The system refused the last one');
  await ui.button('Enter password').click();
  await expect.poll(ui.terminal).toMatch(/^Password:/m);
});

test('a batch counts its failures, retries them, offers another recipe, asks for what is left, and is kept', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  home.write('.claude/settings.json', '{}');
  const skill = (name: string, needs: object, ...install: object[]) =>
    home.skill(name, requires(needs, { install }), '', '.claude/skills');
  const failing = shell('echo "the formula has" moved | tee -a ~/tries; exit 1', 'quill');
  skill('notes', { bins: ['quill'] }, failing, shell(makeTool('quill'), 'quill'));
  skill('drafts', { bins: ['nib'] }, shell(makeTool('nib'), 'nib'));
  skill('unwanted', { bins: ['awl'] }, shell(makeTool('awl'), 'awl'));
  skill('wiki', { env: ['WIKI_TOKEN', 'WIKI_URL'] });
  const ui = await startApp(context, home);
  await ui.button('Fix all…').click();
  expect(await ui.text()).toMatch(/quill\s+for notes\s+The skill's own choice/);
  expect(await ui.text()).not.toContain('exit 1');
  expect(await ui.button('Run 0 fixes').isDisabled()).toBe(true);
  await ui.button('Select all').click();
  expect(await ui.text()).toContain('exit 1');
  await ui.page.getByRole('checkbox', { name: 'awl', exact: true }).uncheck();
  // The second half of a double click approves nothing.
  await ui.button('Run 2 fixes').dispatchEvent('click', { detail: 2 });
  await ui.button('Run 2 fixes').click();
  await expect.poll(ui.text).toMatch(/1 installed, 1 failed\s+drafts now works\./);

  await expect.poll(ui.focused).toBe('password');
  await ui.page.keyboard.press('Enter');
  await expect.poll(ui.text).toContain('WIKI_TOKEN is empty.');
  await ui.page.keyboard.type('tk-0123456789\n');
  await expect.poll(ui.focused).toBe('text');
  await ui.page.keyboard.type('wiki\n');
  await expect.poll(ui.text).toContain('WIKI_URL takes a URL');
  await ui.page.getByLabel('WIKI_URL').fill('https://wiki.example.com');
  await ui.button('Save').click();
  await expect.poll(ui.text).toContain('drafts, wiki now work.');

  await expect.poll(ui.terminal).toContain('the formula has moved');
  await ui.button('Copy log').click();
  await expect
    .poll(() => ui.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain('the formula has moved');
  await ui.button('Retry').click();
  await expect.poll(() => home.read('tries')).toBe('the formula has moved\n'.repeat(2));
  await expect.poll(ui.text).toContain('1 installed, 1 failed');
  await expect.poll(ui.focused).toBe('Close');
  await ui.button('Try it…').click();
  await ui.button('Run these commands').click();
  await expect.poll(ui.text).toMatch(/2 installed\s+.* now work\.\s+unwanted still needs attention\./);
  await ui.quit();

  const later = await startApp(context, home);
  await later.button('Activity').click();
  await later
    .button(/Install · Failed/)
    .first()
    .click();
  await expect.poll(later.terminal).toContain('the formula has moved');
});

test('quitting during an install asks first, and both Cancel and Quit end the whole process tree', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  const endless = shell('sleep 600 & echo $! > ~/pid; echo "star"ted; wait', 'glacier');
  home.skill('slow', requires({ bins: ['glacier'] }, { install: [endless] }));
  const ui = await startApp(context, home);
  const start = async () => {
    await ui.button('Fix slow').click();
    await ui.button('Run these commands').click();
    await expect.poll(ui.terminal).toContain('started');
    return Number(home.read('pid'));
  };
  const first = await start();
  expect(isAlive(first)).toBe(true);
  await ui.button('Cancel').click();
  await expect.poll(ui.text).toContain('1 cancelled');
  await expect.poll(() => isAlive(first)).toBe(false);
  await ui.button('Close').click();

  const child = await start();
  const answer = async (...keys: string[]) => {
    await ui.request('app:quit');
    const dialog = await findWindow('--sync', '--onlyvisible', '--name', '^Quit Skillbar$');
    await xdotool('windowactivate', '--sync', dialog, 'sleep', 0.5, 'key', ...keys, 'sleep', 0.5);
  };

  await answer('Escape');
  expect(await ui.text()).toContain('Running');
  expect(isAlive(child)).toBe(true);

  await answer('Tab', 'space');
  await ui.exited;
  await expect.poll(() => isAlive(child)).toBe(false);
});
