import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addCliLauncher, isCliLauncher, removeCliLauncher } from '../../../src/core/context/cli-launcher.ts';
import { recover } from '../../../src/core/migration/recover.ts';
import { makeHome } from '../../support/home.ts';

const FILE = '.local/bin/skillbar';

test("the app's launcher is listed, and `uninstall` takes it back", async () => {
  const home = makeHome();
  const context = await recover(home.session());
  await addCliLauncher(context);
  expect(await isCliLauncher(context, join(home.dir, FILE))).toBe(true);
  await home.cli(['uninstall', 'skillbar', '--yes']);
  expect(existsSync(join(home.dir, '.local'))).toBe(false);
});

test('a launcher that the user has edited is neither replaced nor removed', async () => {
  const home = makeHome();
  const context = await recover(home.session());
  await addCliLauncher(context);
  home.write(FILE, `${home.read(FILE)}# mine\n`);
  await expect(addCliLauncher(context)).rejects.toMatchObject({ code: 'ERR_FILE_EXISTS' });
  await removeCliLauncher(context);
  expect(home.read(FILE)).toContain('# mine');
});

test("an earlier release's launcher can be removed", async () => {
  const home = makeHome();
  const file = home.write(
    FILE,
    '#!/bin/sh\n# Written by Skillbar, to start its command line\nexec /opt/skillbar "$@"\n',
  );
  await removeCliLauncher(await recover(home.session()));
  expect(existsSync(file)).toBe(false);
});
