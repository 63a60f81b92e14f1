import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/electron-runtime.mjs';
import { figure, median } from './figures.mjs';
import { USER_PATH } from './processes.mjs';

const ROUNDS = 7;
const MODES = { '--fresh': ['--fresh'], cached: [] };
const CLI = join(ROOT, 'out/cli/skillbar.cjs');

export function benchCli(skills) {
  againstOpenClaw("OpenClaw's bundled skills", skills, [], { fresh: 6, cached: 20 });
  againstOpenClaw('Those and the corpus', skills, [skills.corpus], { fresh: 2, cached: 12 });

  const size = readdirSync(skills.corpus).length;
  const [once, tenfold] = [skills.copies(size), skills.copies(10 * size)];
  for (const [mode, flags] of Object.entries(MODES)) {
    const [small, large] = timeInTurn(3, [
      health(skills.home(), [once], flags),
      health(skills.home(), [tenfold], flags),
    ]);
    figure(`Ten times the corpus, ${mode}`, large.ms / small.ms, 'x', {
      atMost: 12,
      detail: `${describe(small)}; ${describe(large)}`,
    });
  }
  for (const [mode, flags] of Object.entries(MODES)) {
    figure(`Peak memory on the corpus, ${mode}`, peakMegabytes(skills.home(), skills.corpus, flags), 'MB', {
      atMost: 150,
    });
  }
}

function againstOpenClaw(title, skills, extraDirs, bars) {
  const home = skills.home();
  const limits = { maxCandidatesPerRoot: 10_000, maxSkillsLoadedPerSource: 10_000 };
  mkdirSync(join(home, '.openclaw'));
  writeFileSync(
    join(home, '.openclaw/openclaw.json'),
    JSON.stringify({ skills: { limits, load: { extraDirs } } }),
  );

  const dirs = [skills.bundled, ...extraDirs];
  // With no network, so that it cannot wait for one.
  const peer = [
    'unshare',
    '-rn',
    join(skills.openclaw, 'node/bin/node'),
    join(skills.openclaw, 'node_modules/openclaw/openclaw.mjs'),
  ];
  const [openclaw, fresh, cached] = timeInTurn(ROUNDS, [
    () => run(home, [...peer, 'skills', 'list', '--json']),
    health(home, dirs, ['--fresh']),
    health(home, dirs, []),
  ]);
  const detail = (ours) => `Skillbar ${describe(ours)}; OpenClaw ${describe(openclaw)}`;
  figure(`${title}, --fresh`, openclaw.ms / fresh.ms, 'x', { atLeast: bars.fresh, detail: detail(fresh) });
  figure(`${title}, cached`, openclaw.ms / cached.ms, 'x', { atLeast: bars.cached, detail: detail(cached) });
}

function health(home, dirs, flags, nodeFlags = []) {
  return () =>
    run(home, [
      process.execPath,
      ...nodeFlags,
      CLI,
      'health',
      '--json',
      ...flags,
      ...dirs.flatMap((dir) => ['--dir', dir]),
    ]);
}

/** Takes turns, after one round that is not counted, so that both sides meet the same machine. */
function timeInTurn(rounds, commands) {
  const results = Array.from({ length: rounds + 1 }, () => commands.map((command) => command())).slice(1);
  return commands.map((_, index) => ({
    ...results[0][index],
    ms: median(results.map((round) => round[index].ms)),
  }));
}

function run(home, [file, ...args]) {
  const env = { HOME: home, PATH: USER_PATH, SHELL: '/bin/bash' };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(file, args, { cwd: home, env, maxBuffer: 2 ** 30 });
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`${file} failed: ${String(stderr)}`);
  return { ms, skills: JSON.parse(stdout.toString()).skills.length };
}

function peakMegabytes(home, dir, flags) {
  const [script, result] = [join(home, 'peak.cjs'), join(home, 'peak.txt')];
  writeFileSync(
    script,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(result)}, require('fs').readFileSync('/proc/self/status')));`,
  );
  const peaks = Array.from({ length: 4 }, () => {
    health(home, [dir], flags, ['--require', script])();
    return (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(result, 'utf8'))[1]) * 1024) / 1e6;
  });
  return Math.max(...peaks.slice(1));
}

function describe({ ms, skills }) {
  return `${Math.round(ms)} ms for ${skills}`;
}
