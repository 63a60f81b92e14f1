import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findElectron, hasDisplay, ROOT, ROOT_FLAGS } from '../../scripts/electron-runtime.mjs';
import { envFor } from './app.mjs';
import { figure, median } from './figures.mjs';

const CLI = join(ROOT, 'out/cli/skillbar.cjs');
const HOOK = [CLI, 'context', '--hook', 'claude'];
const SETTLE_MS = 15_000;

/** Claude Code's hook on the corpus, against an empty Node: beside the real app, and once that is killed. */
export async function benchHook(skills) {
  const electron = hasDisplay() && findElectron();
  if (!electron) throw new Error('The hook benchmark needs a desktop with a tray, and an Electron runtime.');
  const env = envFor(skills, []);
  cpSync(skills.corpus, join(env.HOME, '.claude/skills'), { recursive: true });
  run(env, [CLI, 'connect', 'claude', '--yes']);

  const app = spawn(electron, [ROOT, ...ROOT_FLAGS], { env, stdio: 'ignore', detached: true });
  try {
    const edition = join(env.SKILLBAR_HOME, 'state/agents/claude/live.json');
    for (let waited = 0; !existsSync(edition) && waited < 120; waited++) await sleep(1000);
    await sleep(SETTLE_MS);
    compare('The hook on the corpus, beside the app', env, 41, { atMost: 2 });
  } finally {
    process.kill(-Number(app.pid), 'SIGKILL');
    await once(app, 'exit');
  }
  compare('The same, checking for itself', env, 5, {});
}

function compare(title, env, rounds, bar) {
  const times = Array.from({ length: rounds }, () => [run(env, HOOK), run(env, ['-e', '0'])]);
  const [hook, empty] = [0, 1].map((side) => median(times.map((round) => round[side].ms)));
  const total = /Total Skills: (\d+)/.exec(times.at(-1)[0].stdout)?.[1];
  const detail = `${Math.round(hook)} ms for ${total}; \`node -e 0\` ${Math.round(empty)} ms`;
  figure(title, total ? hook / empty : NaN, 'x', { ...bar, detail });
}

function run(env, args) {
  const input = JSON.stringify({ cwd: env.HOME });
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: env.HOME, env, input });
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${String(stderr)}`);
  return { ms: performance.now() - started, stdout: String(stdout) };
}
