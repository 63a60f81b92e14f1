// `npm run setup`: installs a copy of this checkout as `skillbar`, for this user and with no root.
import { execSync } from 'node:child_process';
import { accessSync, constants, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

function isWritable(folder) {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

const isWindows = process.platform === 'win32';
const usual = execSync('npm prefix --global', { encoding: 'utf8' }).trim();
// A Node from the system's packages keeps its global folder for root.
const folders = [usual, join(usual, 'bin'), join(usual, 'lib/node_modules')].filter(existsSync);
const prefix = isWindows || folders.every(isWritable) ? usual : join(homedir(), '.local');

// From a tarball, since npm would only link to a folder, and the checkout could then never be moved or deleted.
const scratch = mkdtempSync(join(tmpdir(), 'skillbar-'));
try {
  execSync('npm pack --loglevel error', {
    env: { ...process.env, npm_config_pack_destination: scratch },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  execSync(`npm install --global --ignore-scripts --no-fund --no-audit ./${readdirSync(scratch)[0]}`, {
    cwd: scratch,
    env: { ...process.env, npm_config_prefix: prefix },
    stdio: 'inherit',
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

const bin = isWindows ? prefix : join(prefix, 'bin');
console.log(`\nSkillbar is installed as ${join(bin, 'skillbar')}.`);
if (!process.env.PATH.split(delimiter).includes(bin)) {
  console.log(`That folder is not on your PATH yet. Run this, and add it to your shell's profile:\n`);
  console.log(`  export PATH="${bin}:$PATH"\n`);
}
console.log(`To remove it: npm uninstall --global --prefix "${prefix}" skillbar`);
