import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const CLI = join(import.meta.dirname, '../../out/cli/skillbar.cjs');
const SYSTEM =
  `bash sh env git curl awk sed grep find xargs tar gzip date stat sort timeout realpath tac shuf nproc
  sha256sum sha1sum shasum md5sum base64 mktemp ps pgrep pkill column file uuidgen flock setsid`.split(/\s+/);

/**
 * The built CLI's row for each skill's folder, on a Linux machine that has only the standard commands, git, curl, Node
 * and a python3 with no libraries. No key is set, and no MCP server is configured.
 */
export function rowsOnBareMachine(folders) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'skillbar-inference-')));
  try {
    const bin = join(home, 'bin');
    mkdirSync(bin);
    const places = [dirname(process.execPath), '/usr/bin', '/bin'];
    for (const name of [...SYSTEM, 'node', 'npm', 'npx']) {
      const file = places.map((folder) => join(folder, name)).find(existsSync);
      if (file) symlinkSync(file, join(bin, name));
    }
    execFileSync('python3', ['-m', 'venv', '--without-pip', join(home, 'python')]);
    const python = join(home, 'python/bin');
    const interpreter = realpathSync(join(python, 'python3'));
    for (const name of ['python', 'python3']) rmSync(join(python, name));
    symlinkSync(interpreter, join(python, 'python3'));
    const env = {
      HOME: home,
      SKILLBAR_HOME: join(home, 'skillbar'),
      PATH: `${bin}:${python}`,
      SHELL: '/bin/false',
    };

    // A skill is scanned beside its siblings, which it may need.
    const rows = [...new Set(folders.map(dirname))].flatMap((parent) => {
      const args = [CLI, 'health', '--json', '--offline', '--dir', parent];
      return JSON.parse(execFileSync(process.execPath, args, { env, cwd: home, maxBuffer: 2 ** 28 })).skills;
    });
    return folders.map((folder) =>
      rows.findLast(({ path, status }) => dirname(path) === folder && status !== 'shadowed'),
    );
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
