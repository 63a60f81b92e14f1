import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { english } from '../../../../src/core/messages/speaker.ts';
import { selfCommand, shellLine } from '../../../../src/core/context/self-command.ts';
import { makeHome } from '../../../support/home.ts';

test('the line starts Electron as Node from a path with spaces and quotes', async () => {
  const home = makeHome();
  const execPath = home.tool('Skill bar', 'echo "$ELECTRON_RUN_AS_NODE|$1|$2"', `it's "$HOME"`);
  const line = shellLine(selfCommand({}, { execPath, isElectron: true, script: '/a b/cli.cjs' }), 'linux');
  expect((await execa('/bin/sh', ['-c', `${line} list`])).stdout).toBe('1|/a b/cli.cjs|list');
});

test('on Windows the line is for PowerShell', () => {
  const self = selfCommand(
    {},
    { execPath: "C:\\O'Neil\\Skillbar.exe", isElectron: true, script: 'C:\\a $b\\cli.cjs' },
  );
  expect(shellLine(self, 'win32')).toBe(
    "$env:ELECTRON_RUN_AS_NODE = '1'; & 'C:\\O''Neil\\Skillbar.exe' 'C:\\a $b\\cli.cjs'",
  );
});

test("Homebrew's Node is named by the link that outlives an upgrade", () => {
  const home = makeHome();
  const execPath = home.tool('node', '', 'Cellar/node@22/22.1.0/bin');
  const runtime = { execPath, isElectron: false, script: '/cli.cjs' };
  expect(selfCommand({}, runtime).argv[0]).toBe(execPath);
  mkdirSync(join(home.dir, 'opt'));
  symlinkSync('../Cellar/node@22/22.1.0', join(home.dir, 'opt/node@22'));
  expect(selfCommand({}, runtime).argv[0]).toBe(join(home.dir, 'opt/node@22/bin/node'));
});

test("Skillbar's own AppImage is temporary, and another's whose terminal it runs in is not", () => {
  const env = { APPIMAGE: '/apps/x.AppImage', APPDIR: '/tmp/.mount_x' };
  const at = (script: string) => selfCommand(env, { execPath: '/node', isElectron: false, script }).temporary;
  expect(english(at('/tmp/.mount_x/cli.cjs'))).toContain('--appimage-extract');
  expect(at('/usr/lib/cli.cjs')).toBeUndefined();
});
