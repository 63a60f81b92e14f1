// node scripts/try-package.mjs EXECUTABLE: starts a packaged app, and runs `health` and a pty job with its CLI.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import { ROOT_FLAGS } from './electron-runtime.mjs';

const executable = realpathSync(process.argv[2]);
const resources = join(executable, process.platform === 'darwin' ? '../../Resources' : '../resources');
const cli = join(resources, 'app.asar.unpacked/out/cli/skillbar.cjs');
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'skillbar-try-')));
const [skills, bin] = ['skills', 'bin'].map((name) => join(folder, name));
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.toUpperCase() !== 'PATH')),
  PATH: bin + delimiter + process.env.PATH,
  SKILLBAR_HOME: join(folder, 'home'),
};
const asNode = { ...env, ELECTRON_RUN_AS_NODE: '1' };

// The recipe is a line that both sh and PowerShell take, and it installs only when it has a terminal.
const install = [{ kind: 'shell', command: 'node install.cjs', bins: ['quill'] }];
const tool = join(bin, process.platform === 'win32' ? 'quill.cmd' : 'quill');
for (const path of [join(skills, 'notes'), bin]) mkdirSync(path, { recursive: true });
writeFileSync(
  join(skills, 'notes/SKILL.md'),
  `---\nname: notes\ndescription: Notes\nmetadata: ${JSON.stringify({ openclaw: { requires: { bins: ['quill'] }, install } })}\n---\n`,
);
writeFileSync(
  join(skills, 'notes/install.cjs'),
  `if (process.stdout.isTTY) require('node:fs').writeFileSync(${JSON.stringify(tool)}, 'exit 0\\n', { mode: 0o755 });`,
);

function status() {
  const report = execFileSync(executable, [cli, 'health', '--json', '--dir', skills], { env: asNode });
  return JSON.parse(report.toString()).skills[0].status;
}

async function installInTerminal() {
  const args = [cli, 'install-missing', 'notes', '--yes', '--dir', skills];
  // cmd.exe owns the console, as it does for a user. The app itself is a windowed program.
  const terminal =
    process.platform === 'win32'
      ? pty.spawn('cmd.exe', `/d /s /c "${[executable, ...args].map((word) => `"${word}"`).join(' ')}"`, {
          env: asNode,
        })
      : pty.spawn(executable, args, { env: asNode });
  terminal.onData((text) => process.stdout.write(text));
  return new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode)));
}

async function windowTitle() {
  const app = spawn(executable, [...ROOT_FLAGS, '--remote-debugging-port=0'], { env, stdio: 'inherit' });
  const exited = new Promise((resolve) => app.once('exit', resolve));
  const portFile = join(env.SKILLBAR_HOME, 'data/window/DevToolsActivePort');
  try {
    while (app.exitCode === null && app.signalCode === null) {
      await sleep(500);
      const port = existsSync(portFile) && readFileSync(portFile, 'utf8').split('\n')[0];
      const pages = port ? await (await fetch(`http://127.0.0.1:${port}/json/list`)).json() : [];
      if (pages.some(({ title }) => title === 'Skillbar')) return 'Skillbar';
    }
    return 'no window';
  } finally {
    app.kill();
    await exited;
  }
}

setTimeout(() => assert.fail('The package did not finish within three minutes.'), 180_000);
assert.equal(status(), 'unavailable');
assert.equal(await installInTerminal(), 0);
assert.equal(status(), 'ready');
assert.equal(await windowTitle(), 'Skillbar');
// An app's helpers may write after it has ended, and only the asynchronous rm lists a folder again when it retries.
await rm(folder, { recursive: true, force: true, maxRetries: 10 });
console.log('The package works: health, a pty job and the window.');
// On Windows node-pty's thread would keep this process alive.
process.exit(0);
