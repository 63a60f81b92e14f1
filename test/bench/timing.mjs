import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../../scripts/electron-runtime.mjs';
import { median } from './figures.mjs';
import { USER_PATH } from './processes.mjs';

export const CLI = join(ROOT, 'out/cli/skillbar.cjs');
export const SKILLBAR = [process.execPath, CLI];

export function envOf(home) {
  return { HOME: home, SKILLBAR_HOME: join(home, '.skillbar'), PATH: USER_PATH, SHELL: '/bin/bash' };
}

/** The time of a whole process. */
export function run(home, [file, ...args], { env = {}, input = '', codes = [0] } = {}) {
  const options = { cwd: home, env: { ...envOf(home), ...env }, input, maxBuffer: 2 ** 30 };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(file, args, options);
  const ms = performance.now() - started;
  if (!codes.includes(status)) throw new Error(`${args.join(' ')} failed: ${String(stderr)}`);
  return { ms, stdout: String(stdout) };
}

/** Each command's median. They take turns, after one round that is not counted, so that all meet the same machine. */
export function timeInTurn(rounds, commands) {
  const last = commands.map((command) => command());
  const times = Array.from({ length: rounds }, () =>
    commands.map((command, index) => (last[index] = command()).ms),
  );
  return last.map(({ stdout }, index) => ({ stdout, ms: median(times.map((round) => round[index])) }));
}
