import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { needsDesktop, xdotool } from './desktop.ts';

test('the list is walked, searched, selected and muted by keyboard alone', async (context) => {
  const home = makeAppHome();
  for (let number = 10; number < 70; number++)
    home.skill(`zq-${number}`, requires({ env: [`KEY_${number}`] }));
  home.skill('minutes', requires({ bins: ['quill'] }));
  const ui = await startApp(context, home);
  const { keyboard } = ui.page;
  const { focused } = ui;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
    return focused();
  };

  await expect.poll(focused).toBe('search');
  expect(await press('ArrowDown')).toMatch(/^minutes/);
  expect(await press('End')).toMatch(/^zq-69/);
  expect(await press('ArrowUp')).toMatch(/^zq-68/);
  expect(await press('PageUp')).toMatch(/^zq-59/);
  expect(await press('ArrowRight')).toBe('Add key');
  expect(await press('Home', 'ArrowUp')).toBe('search');

  await press('ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter');
  await expect.poll(ui.headline).toBe('60 skills need attention');
  await expect.poll(focused).toMatch(/^zq-11/);
  await press('Space', 'ArrowDown', 'Space');
  expect(await ui.text()).toContain('2 skills selected');
  await ui.button('Mute').press('Enter');
  await expect.poll(ui.headline).toBe('58 skills need attention');
  await ui.button('Undo').press('Enter');
  await expect.poll(ui.headline).toBe('60 skills need attention');
  expect(await focused()).toBe('search');

  await ui.row('zq-11').focus();
  await keyboard.type('mintues');
  await expect.poll(ui.titles).toEqual(['minutes']);
  await press('Enter');
  await ui.button('Open folder').waitFor();
  expect(await press('Escape')).toBe('search');
  await press('Escape');
  await expect.poll(() => ui.button('Needs attention 60').getAttribute('aria-pressed')).toBe('true');

  // A search finds the fix, also of a muted skill, and fixing that unmutes it.
  await keyboard.type('KEY_10');
  await expect.poll(ui.titles).toEqual(['KEY_10', 'zq-10']);
  await press('ArrowDown', 'ArrowRight', 'Enter');
  await expect.poll(focused).toBe('password');
  await keyboard.type('tk-0123456789\n');
  await expect.poll(ui.text).toMatch(/Working\s+1\s+Muted\s+0[^]*zq-10 now works\./);
});

test('a global shortcut is recorded, opens the popover, and is still held after a restart', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  const ui = await startApp(context, home);
  await ui.button('Settings').click();
  await ui.button('Set a shortcut').click();
  await ui.page.keyboard.press('Control+Alt+K');
  await ui.button('Ctrl+Alt+K').waitFor();
  expect(parse(home.read('.skillbar/config.yaml')).shortcut).toBe('Ctrl+Alt+K');
  expect(await ui.request('shortcut:set', { keys: 'Ctrl+Nonsense' })).toMatchObject({
    failure: { code: 'ERR_SHORTCUT_REFUSED' },
  });
  await ui.quit();

  const later = await startApp(context, home, { show: false });
  await xdotool('key', 'ctrl+alt+k');
  await expect.poll(later.isVisible).toBe(true);
});
