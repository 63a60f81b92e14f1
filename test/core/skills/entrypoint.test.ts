import { expect, test } from 'vitest';
import { scan } from '../../../src/core/scan.ts';
import { makeHome } from '../../support/home.ts';

test.each([
  ['run.ps1', 'Write-Output hi\n', 'pwsh'],
  ['run.zsh', 'print hi\n', 'zsh'],
  ['run', '#!/usr/bin/env -S zorbix --quiet\n', 'zorbix'],
  ['run', '#!/opt/gone/bin/zorbix\n', 'zorbix'],
])('the entrypoint %s, which holds %j, needs %s', async (file, text, interpreter) => {
  const home = makeHome();
  home.write('skills/demo/.skill.yaml', `name: demo\ndescription: Runs\nentrypoint: ${file}\n`);
  home.write(`skills/demo/${file}`, text);
  const row = async () =>
    (await scan(home.session({ env: { ...home.env, PATH: home.bin, SHELL: '/bin/false' } }))).report
      .skills[0];
  expect(await row()).toMatchObject({
    status: 'unavailable',
    dependencies: [{ kind: 'command', name: interpreter, required: true }],
  });
  home.tool(interpreter);
  expect(await row()).toMatchObject({ status: 'ready' });
});
