import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import type { TestContext } from 'vitest';
import { stringify } from 'yaml';
import { CLI } from './home.ts';
import { needs, sharedFile } from './needs.ts';

const USER = 'Zoë 山田';
export const HOME = `C:\\users\\${USER}`;

let folder: string | undefined;

/** One Windows for a whole test file, since making one takes ten seconds. Call `endWindows` after all. */
export async function needsWindows(context: TestContext) {
  const tool = sharedFile('tools/windows');
  // The tool would install Wine, which only the whole check may ask for.
  const hasWine =
    process.env.SKILLBAR_TEST_STRICT || !(await execa('wineserver', ['-v'], { reject: false })).failed;
  needs(context, tool && hasWine && process.getuid?.() === 0, 'Wine, root and ../shared/tools/windows');
  folder ??= mkdtempSync(join(tmpdir(), 'skillbar-wine-'));
  const env = {
    PATH: process.env.PATH,
    XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
    HOME: folder,
    WINEPREFIX: join(folder, 'prefix'),
    LANG: 'C.UTF-8',
    USER,
  };
  // Debian's Wine has no preloader, so a randomly placed heap now and then covers a page that every Windows process
  // needs, and about one in 3,000 fails to start. `setarch -R` keeps the heap in one place.
  const node = (args: string[], more = {}) =>
    execa('setarch', ['-R', tool, ...args], {
      env: { ...env, ...more },
      extendEnv: false,
      reject: false,
      cwd: folder,
    });
  await node(['-v']);

  /** A path in the user's folder, as this machine names it. */
  const local = (path: string) => join(env.WINEPREFIX, 'drive_c/users', USER, path);
  const write = (path: string, content: string | Buffer) => {
    mkdirSync(dirname(local(path)), { recursive: true });
    writeFileSync(local(path), content);
    return `${HOME}\\${path.replaceAll('/', '\\')}`;
  };
  /** Starts a program of that Windows. Gives its exit code and its output. */
  const run = async (argv: string[], options = {}) => {
    const script = `const [[file, ...args], options] = JSON.parse(process.env.RUN);
      const { status, stdout, stderr } = child_process.spawnSync(file, args, { encoding: 'utf8', ...options });
      JSON.stringify({ status, stdout, stderr })`;
    return JSON.parse((await node(['-p', script], { RUN: JSON.stringify([argv, options]) })).stdout);
  };
  const script = `Z:${CLI.replaceAll('/', '\\')}`;
  const cli = (args: string[], more = {}) => node([script, ...args], more);

  return {
    node,
    run,
    cli,
    script,
    local,
    write,
    read: (path: string) => readFileSync(local(path), 'utf8'),
    /** Returns the arguments that scan this skill alone. */
    skill(name: string, frontMatter: object, body = '') {
      write(
        `${name}/${name}/SKILL.md`,
        `---\n${stringify({ name, description: name, ...frontMatter })}---\n${body}`,
      );
      return ['--dir', `${HOME}\\${name}`];
    },
    health: async (args: string[], more = {}) =>
      JSON.parse((await cli(['health', '--json', '--fresh', ...args], more)).stdout),
  };
}

export async function endWindows() {
  if (!folder) return;
  await execa('wineserver', ['--wait'], { env: { WINEPREFIX: join(folder, 'prefix') } });
  rmSync(folder, { recursive: true, force: true });
}
