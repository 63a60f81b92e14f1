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
  const focused = () =>
    ui.page.evaluate<string>('document.activeElement.innerText || document.activeElement.type');
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
    return focused();
  };

  await expect.poll(focused).toBe('search');
  expect(await press('ArrowDown')).toMatch(/^KEY_10/);
  expect(await press('End')).toMatch(/^quill/);
  expect(await press('ArrowUp')).toMatch(/^KEY_69/);
  expect(await press('PageUp')).toMatch(/^KEY_60/);
  expect(await press('ArrowRight')).toBe('Add key');
  expect(await press('Home', 'ArrowUp')).toBe('search');

  await press('ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter');
  await expect.poll(ui.headline).toBe('60 skills need attention');
  await expect.poll(focused).toMatch(/^KEY_11/);
  await press('Space', 'ArrowDown', 'Space');
  expect(await ui.text()).toContain('2 skills selected');
  await ui.page.locator('footer').getByRole('button', { name: 'Mute' }).press('Enter');
  await expect.poll(ui.headline).toBe('58 skills need attention');
  await ui.button('Undo').press('Enter');
  await expect.poll(ui.headline).toBe('60 skills need attention');

  await ui.row('KEY_11').focus();
  await keyboard.type('mintues');
  await expect.poll(ui.titles).toEqual(['minutes']);
  await press('Enter');
  await ui.button('Open folder').waitFor();
  expect(await press('Escape')).toBe('search');
  await press('Escape');
  await expect.poll(() => ui.button('Attention 60').getAttribute('aria-pressed')).toBe('true');

  await ui.button(/^All \d/).click();
  await ui.button('Unmute all').click();
  await expect.poll(ui.headline).toBe('61 skills need attention');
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
