import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { figure } from './figures.mjs';
import { CLI, run, timeInTurn } from './timing.mjs';

const ROUNDS = 7;
const MODES = ['first scan', 'warm'];

export function benchScan(skills) {
  againstOpenClaw("OpenClaw's skills", skills, [], [4, 30]);
  againstOpenClaw('With the corpus', skills, [skills.corpus], [1.5, 18]);
}

export function benchGrowth(skills) {
  const size = readdirSync(skills.corpus).length;
  const folders = [skills.copies(size), skills.copies(10 * size)];
  for (const mode of MODES) {
    const [small, large] = timeInTurn(
      3,
      folders.map((folder) => health(skills.home(), [folder], mode)),
    );
    const detail = `${describe(small)}; ${describe(large)}`;
    figure(`Ten times the corpus, ${mode}`, large.ms / small.ms, 'x', { atMost: 12, detail });
    figure(`Peak memory on the corpus, ${mode}`, peakMegabytes(skills.home(), skills.corpus, mode), 'MB', {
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

  // With no network, so that it cannot wait for one.
  const peer = [
    'unshare',
    '-rn',
    join(skills.openclaw, 'node/bin/node'),
    join(skills.openclaw, 'node_modules/openclaw/openclaw.mjs'),
  ];
  const [openclaw, ...ours] = timeInTurn(ROUNDS, [
    () => run(home, [...peer, 'skills', 'list', '--json']),
    ...MODES.map((mode) => health(home, [skills.bundled, ...extraDirs], mode)),
  ]);
  for (const [index, own] of ours.entries()) {
    const detail = `Skillbar ${describe(own)}; OpenClaw ${describe(openclaw)}`;
    figure(`${title}, ${MODES[index]}`, openclaw.ms / own.ms, 'x', { atLeast: bars[index], detail });
  }
}

function health(home, dirs, mode, nodeFlags = []) {
  return () => {
    if (mode === 'first scan') rmSync(join(home, '.skillbar/cache'), { recursive: true, force: true });
    return run(home, [
      process.execPath,
      ...nodeFlags,
      CLI,
      'health',
      '--json',
      ...dirs.flatMap((dir) => ['--dir', dir]),
    ]);
  };
}

function peakMegabytes(home, dir, mode) {
  const [script, result] = [join(home, 'peak.cjs'), join(home, 'peak.txt')];
  writeFileSync(
    script,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(result)}, require('fs').readFileSync('/proc/self/status')));`,
  );
  const peaks = Array.from({ length: 4 }, () => {
    health(home, [dir], mode, ['--require', script])();
    return (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(result, 'utf8'))[1]) * 1024) / 1e6;
  });
  return Math.max(...peaks.slice(1));
}

function describe({ ms, stdout }) {
  return `${Math.round(ms)} ms for ${JSON.parse(stdout).skills.length}`;
}
