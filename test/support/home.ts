import { mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { onTestFinished, TestRunner } from 'vitest';
import { stringify } from 'yaml';
import { openSession } from '../../src/core/host/session.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'out/cli/skillbar.cjs');

/** A home folder of its own for one test, with `bin` first on its PATH. It is removed when the test ends. */
export function makeHome() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'skillbar-test-')));
  // An app's helpers may write after it has ended, and only the asynchronous rm lists a folder again when it retries.
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 5 }), 120_000);
  const bin = join(dir, 'bin');
  const skills = join(dir, 'skills');
  for (const folder of [bin, skills]) mkdirSync(folder);

  const env: Record<string, string> = {
    HOME: dir,
    USERPROFILE: dir,
    SKILLBAR_HOME: join(dir, '.skillbar'),
    PATH: [bin, '/usr/bin', '/bin'].join(delimiter),
    SHELL: '/bin/sh',
    LANG: 'C.UTF-8',
  };

  const write = (path: string, content: string | Uint8Array, mode = 0o644) => {
    const file = resolve(dir, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  };

  const cli = (
    args: string[],
    options: { env?: Record<string, string>; input?: string; cwd?: string } = {},
  ) => {
    if (process.env.SKILLBAR_TEST_QUICK) TestRunner.getCurrentTest()?.context.skip('starts the built CLI');
    return execa(process.execPath, [CLI, ...args], {
      cwd: options.cwd ?? dir,
      env: { ...env, ...options.env },
      extendEnv: false,
      input: options.input ?? '',
      reject: false,
      stripFinalNewline: false,
    });
  };

  return {
    dir,
    bin,
    /** A folder for skills, to pass as `--dir`. */
    skills,
    env,
    write,
    read: (path: string) => readFileSync(resolve(dir, path), 'utf8'),
    /** A real executable: `script` run by sh. */
    tool: (name: string, script = 'exit 0', folder = 'bin') =>
      write(join(folder, name), `#!/bin/sh\n${script}\n`, 0o755),
    /** Puts the Node that runs the tests on this home's PATH. */
    linkNode: () => symlinkSync(process.execPath, join(bin, 'node')),
    skill: (name: string, frontMatter: object = {}, body = '', folder = 'skills') =>
      write(
        join(folder, name, 'SKILL.md'),
        `---\n${stringify({ name, description: `The ${name} skill`, ...frontMatter })}---\n${body}\n`,
      ),
    config: (config: object) => write('.skillbar/config.yaml', stringify(config)),
    /** For calling the core in this process; it scans `skills` alone unless `dirs` says otherwise. */
    session: (options: Partial<Parameters<typeof openSession>[0]> = {}) =>
      openSession({ caller: 'cli', env, cwd: dir, dirs: [skills], ...options }),
    /** Runs the built CLI with no terminal. */
    cli,
    /** The report that the built CLI gives for `skills`. */
    health: async (...args: string[]) =>
      JSON.parse((await cli(['health', '--json', '--dir', skills, ...args])).stdout),
  };
}

/** Front matter in OpenClaw's dialect. */
export function requires(needs: object, rest: object = {}) {
  return { metadata: { openclaw: { requires: needs, ...rest } } };
}
