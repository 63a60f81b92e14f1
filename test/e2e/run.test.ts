import { execa } from 'execa';
import { expect, test } from 'vitest';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { needs } from '../support/needs.ts';

const GREETER = `---
name: greeter
description: Greets someone
parameters:
  - { name: who, type: string, required: true }
  - { name: times, type: number, default: 1 }
examples:
  - { input: Greet the team, args: { who: team, times: 2 } }
---
## Run
\`\`\`bash
for i in $(seq {{ times }}); do echo "$i: hello, {{ who }}"; done
cat ~/diary 2>/dev/null || echo "no diary"
\`\`\`
`;

test('a skill runs from its form, after approval, in the sandbox, and asks again once it changes', async (context) => {
  needs(
    context,
    process.platform === 'darwin' ||
      (await execa('bwrap', ['--ro-bind', '/', '/', 'true'], { reject: false })).exitCode === 0,
    'a sandbox',
  );
  const home = makeAppHome();
  home.write('skills/greeter.SKILL.md', GREETER);
  home.write('diary', 'dear diary');
  const ui = await startApp(context, home);
  await ui.page.getByRole('searchbox').fill('greeter');
  await ui.row('greeter').click();
  await ui.button('Run…').click();
  expect(await ui.page.getByLabel('who').inputValue()).toBe('team');
  await ui.page.getByLabel('who').fill('$(id) & "you"');
  await ui.screenshot('run-form');

  await ui.button('Run').click();
  await ui.button('Approve and run').click();
  await expect
    .poll(ui.terminal)
    .toMatch(/1: hello, \$\(id\) & "you"\s+2: hello, \$\(id\) & "you"\s+no diary/);
  await expect.poll(ui.text).toContain('Done');

  await ui.button('Close').click();
  await ui.button('Run').click();
  await expect.poll(ui.terminal).toContain('2: hello, $(id)');

  home.write('skills/greeter.SKILL.md', GREETER.replace('hello', 'goodbye'));
  await ui.button('Close').click();
  await ui.button('Run').click();
  await ui.button('Approve and run').waitFor();
  expect(await ui.text()).toContain('goodbye');
  expect(ui.errors).toEqual([]);
});

test('a bad value is told at its field; with no sandbox Run says why, and asks every time', async (context) => {
  needs(context, process.platform === 'linux', 'Linux, where the sandbox is a program');
  const home = makeAppHome({ toolPaths: { bwrap: '~/bin/bwrap' } });
  home.tool('bwrap', 'echo "no user namespaces" >&2; exit 1');
  home.write('skills/greeter.SKILL.md', GREETER.replace('type: string', 'type: path, access: read'));
  const ui = await startApp(context, home);
  await ui.page.getByRole('searchbox').fill('greeter');
  await ui.row('greeter').click();
  await ui.button('Run…').click();
  await ui.page.getByLabel('who').fill('~/nobody');
  await ui.button('Run').click();
  expect(await ui.page.getByRole('alert').innerText()).toContain('~/nobody');
  expect(await ui.page.getByLabel('who').getAttribute('aria-invalid')).toBe('true');
  expect(await ui.text()).not.toMatch(/Usage|--who/);

  await ui.page.getByLabel('who').fill('~/bin');
  for (let runs = 0; runs < 2; runs++) {
    await ui.button('Run').click();
    await expect.poll(ui.text).toContain('no user namespaces');
    expect(await ui.text()).not.toContain('--no-sandbox');
    await ui.screenshot('no-sandbox');
    await ui.button('Run without a sandbox').click();
    await expect.poll(ui.terminal).toContain('2: hello');
    await ui.button('Close').click();
  }
});

test('a flood of output is drawn to its end', async (context) => {
  const home = makeAppHome();
  const install = [{ kind: 'shell', command: 'seq 200000; echo "the" end', bins: ['flood'] }];
  home.skill('loud', requires({ bins: ['flood'] }, { install }));
  const ui = await startApp(context, home);
  await ui.button('Fix loud').click();
  await ui.button('Run these commands').click();
  await expect.poll(ui.terminal, { timeout: 60_000 }).toMatch(/200000\s+the end/);
});
