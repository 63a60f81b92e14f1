import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRunHome, needsBubblewrap, uniqueSleep } from '../../support/runs.ts';
import { inTerminal } from '../../support/terminal.ts';

function withInstallableTool() {
  const home = makeRunHome();
  const installer = home.tool(
    'get-greeter',
    `printf '#!/bin/sh\\necho "greetings, $1"\\n' > ~/bin/greeter; chmod +x ~/bin/greeter`,
  );
  home.template('greet', 'greeter {{name}}', {
    dependencies: [{ command: 'greeter', install: { linux: installer, macos: installer } }],
  });
  return { home, installer, args: ['invoke', 'greet', '--name', 'Ada', '--dir', home.skills] };
}

test('y installs the missing tool, y approves, and the run finishes', async (context) => {
  needsBubblewrap(context);
  const { home, installer, args } = withInstallableTool();
  const terminal = inTerminal(home, args);
  await terminal.waitFor('Install now? [y/N]');
  expect(terminal.text()).toMatch(/^ERR_DEP_MISSING/);
  expect(terminal.text().split(installer)).toHaveLength(2);
  expect(terminal.text()).toContain('not checked by Skillbar');
  terminal.type('y\r');
  await terminal.waitFor('until it changes? [y/N]');
  terminal.type('y\r');
  expect(await terminal.exit).toEqual({ code: 0 });
  expect(terminal.text()).toContain('greetings, Ada');

  expect(await home.cli(args)).toMatchObject({ stdout: 'greetings, Ada\n', stderr: '' });
});

test('install text of several lines is shown line by line before the question', async () => {
  const home = makeRunHome();
  const text = 'echo a # note\necho b';
  home.template('sample', 'true', {
    dependencies: [{ command: 'absent-tool', install: { linux: text, macos: text } }],
  });
  const terminal = inTerminal(home, ['invoke', 'sample', '--dir', home.skills]);
  await terminal.waitFor('Install now? [y/N]');
  expect(terminal.text()).toMatch(/echo a # note\r?\n +> echo b/);
});

test('nothing is installed on Enter alone, or for --yes; --install needs no terminal', async () => {
  const { home, args } = withInstallableTool();
  const terminal = inTerminal(home, args);
  await terminal.waitFor('Install now? [y/N]');
  terminal.type('\r');
  expect(await terminal.exit).toEqual({ code: 1 });
  expect((await home.cli([...args, '--yes'])).stderr).toMatch(/ERR_DEP_MISSING[^]*--install/);
  expect(existsSync(join(home.bin, 'greeter'))).toBe(false);

  expect((await home.cli([...args, '--yes', '--install', '--no-sandbox'])).stdout).toBe('greetings, Ada\n');
});

test('a run has a live terminal, and a denial in it is explained', async (context) => {
  needsBubblewrap(context);
  const home = makeRunHome();
  home.write('notes', '');
  home.template('ask', '[ -t 1 ] && [ -t 2 ] && read -p "Name? " name && echo "got $name" && cat ~/notes');
  const terminal = inTerminal(home, ['invoke', 'ask', '--yes', '--dir', home.skills]);
  await terminal.waitFor('Name? ');
  terminal.type('Ada\r');
  expect(await terminal.exit).toEqual({ code: 1 });
  expect(terminal.text()).toMatch(/got Ada\r\n[^]*read: \[~\/notes\]/);
});

test.for(['sandboxed', 'unconfined', 'own command'])(
  'Ctrl-C lets the run clean up, then ends the whole tree: %s',
  async (how, context) => {
    if (how === 'sandboxed') needsBubblewrap(context);
    const home = makeRunHome();
    const sleep = uniqueSleep();
    const script = `trap 'echo cleaned; exit 1' INT; (${sleep.command} &); ${sleep.command} & ${sleep.command}`;
    if (how === 'own command') home.skill('slow');
    else home.template('slow', script);
    const rest = { sandboxed: [], unconfined: ['--no-sandbox'] }[how] ?? ['--', 'bash', '-c', script];
    const terminal = inTerminal(home, ['invoke', 'slow', '--yes', '--dir', home.skills, ...rest]);
    await expect.poll(sleep.count).toBe(3);
    terminal.type('\x03');
    expect(await terminal.exit).toEqual({ code: 130 });
    expect(terminal.text()).toContain('cleaned');
    await expect.poll(sleep.count).toBe(0);
  },
);
