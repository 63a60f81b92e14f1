import { existsSync, readFileSync, rmSync } from 'node:fs';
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

test('the count is 1, Install runs npm, the count is 0, the tool goes, one notification, the count is 1', async (context) => {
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
  const ui = await startApp(context, home);
  await expect.poll(ui.headline).toBe('1 skill needs attention');
  await expect.poll(trayShows).toBe('1');
  expect(await ui.text()).toMatch(/tiny-scribe\s+Install with npm\s+Unblocks notes/);
  await ui.button('Install tiny-scribe').hover();
  expect(await ui.page.getByRole('tooltip').innerText()).toMatch(/npm install .*tiny-scribe/);

  await ui.button('Install tiny-scribe').click();
  expect(await ui.text()).toContain("The skill's own choice");
  expect(existsSync(join(home.bin, 'tiny-scribe'))).toBe(false);
  await ui.button('Run these commands').click();
  await expect.poll(ui.terminal).toContain('added 1 package');
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  await expect.poll(trayShows).toBe('well');
  await expect.poll(ui.text).toContain('notes now works.');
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
  await ui.button('Install keyring').click();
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
  await ui.button('Install keyring').click();
  await ui.button('Run these commands').click();
  await expect.poll(ui.text).toContain('Running');
  await ui.request('window:hide');
  home.write('ask', '');
  await expect.poll(ui.isVisible).toBe(true);
  await expect.poll(ui.terminal).toMatch(/^Password:/m);
  await ui.button('Back').click();
  await ui.button('Settings').click();
  await expect.poll(ui.text).toContain('The system refused the last one');
});

test('a failure shows its log, Retry and the next recipe, and both jobs are there after a restart', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  const install = [
    shell('echo "the formula has" moved | tee -a ~/tries; exit 1', 'quill'),
    shell(makeTool('quill'), 'quill'),
  ];
  home.skill('notes', requires({ bins: ['quill'] }, { install }));
  const ui = await startApp(context, home);
  await ui.button('Install quill').click();
  await ui.button('Run these commands').click();
  await expect.poll(ui.terminal).toContain('the formula has moved');
  await expect.poll(ui.text).toContain('Next recipe to try');
  await ui.screenshot('failed');
  await ui.button('Copy log').click();
  await expect
    .poll(() => ui.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain('the formula has moved');
  await ui.button('Retry').click();
  await expect.poll(() => home.read('tries')).toBe('the formula has moved\n'.repeat(2));
  await ui.button('Close').click();
  await expect.poll(ui.text).toMatch(/quill[^]*Failed · /);
  await ui.row('quill').click();

  await ui.button('Install quill').click();
  await ui.button('Run these commands').click();
  await expect.poll(ui.text).toContain('Done');
  expect(await ui.headline()).toBe('Nothing needs attention');
  await ui.quit();

  const later = await startApp(context, home);
  await later.button('Activity').click();
  await later
    .button(/Install · Failed/)
    .first()
    .click();
  await expect.poll(later.terminal).toContain('the formula has moved');
});

test('Install all leaves unticked what only a skill vouches for, and goes on past a failure', async (context) => {
  const home = makeAppHome();
  home.skill('first', requires({ bins: ['awl'] }, { install: [shell('exit 3', 'awl')] }));
  home.skill('second', requires({ bins: ['bodkin'] }, { install: [shell(makeTool('bodkin'), 'bodkin')] }));
  const ui = await startApp(context, home);
  await ui.button('Install all…').click();
  expect(await ui.text()).toMatch(/awl\s+Named only by first/);
  expect(await ui.text()).not.toContain('exit 3');
  expect(await ui.button('Run 0 fixes').isDisabled()).toBe(true);
  for (const name of ['awl', 'bodkin']) await ui.page.getByRole('checkbox', { name, exact: true }).check();
  expect(await ui.text()).toContain('exit 3');
  // The second half of a double click approves nothing.
  await ui.button('Run 2 fixes').dispatchEvent('click', { detail: 2 });
  await ui.rescan();
  await ui.button('Run 2 fixes').click();
  await expect.poll(ui.headline).toBe('1 skill needs attention');
  expect(existsSync(join(home.bin, 'bodkin'))).toBe(true);
});

test('an install is followed by one scan', async (context) => {
  const home = makeAppHome({ scanInterval: 3600 });
  home.skill(
    'notes',
    requires({ bins: ['quill'] }, { install: [shell(`${makeTool('quill')}; sleep 1`, 'quill')] }),
  );
  const ui = await startApp(context, home);
  await ui.button('Install quill').click();
  await ui.rescan();
  await ui.page.evaluate(
    'window.scans = new Set(); void skillbar.on("pulse", ({ attention, checkedAt }) => attention || scans.add(checkedAt))',
  );
  await ui.button('Run these commands').click();
  await expect.poll(ui.text).toContain('notes now works.');
  await ui.rescan();
  // The second is the one just asked for.
  expect(await ui.page.evaluate('scans.size')).toBe(2);
});

async function startEndlessInstall(context: Parameters<typeof startApp>[0]) {
  const home = makeAppHome();
  home.skill(
    'slow',
    requires(
      { bins: ['glacier'] },
      { install: [shell('sleep 600 & echo $! > ~/pid; echo "star"ted; wait', 'glacier')] },
    ),
  );
  const ui = await startApp(context, home);
  await ui.button('Install glacier').click();
  await ui.button('Run these commands').click();
  await expect.poll(ui.terminal).toContain('started');
  return { ui, child: Number(readFileSync(join(home.dir, 'pid'), 'utf8')) };
}

test('Cancel ends the whole process tree', async (context) => {
  const { ui, child } = await startEndlessInstall(context);
  expect(isAlive(child)).toBe(true);
  await ui.button('Cancel').click();
  await expect.poll(ui.text).toContain('Cancelled');
  await expect.poll(() => isAlive(child)).toBe(false);
});

test('quitting during an install asks first', async (context) => {
  await needsDesktop(context);
  const { ui, child } = await startEndlessInstall(context);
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
