import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron } from 'playwright';
import { findElectron, hasDisplay, ROOT, ROOT_FLAGS } from '../../scripts/electron-runtime.mjs';
import { figure, median } from './figures.mjs';
import { childFaults, cpuSeconds, megabytes } from './processes.mjs';
import { timeReactions } from './reactions.mjs';

const SETTLE_MS = 30_000;
// With the default settings: five timed checks, the last of which asks the login shell again.
const IDLE_MS = 300_000;

function findRuntime() {
  const electron = hasDisplay() && findElectron();
  if (!electron) throw new Error('The app benchmark needs a desktop with a tray, and an Electron runtime.');
  return electron;
}

export async function benchRest(skills) {
  const electron = findRuntime();
  const emptyApp = () => atRest(electron, join(import.meta.dirname, 'empty-app.cjs'), envFor(skills, []), []);
  // The first GTK program on a screen loads the graphics driver, 30 MB that no later one pays for.
  await emptyApp();
  const empty = await emptyApp();
  const env = envFor(skills, [skills.bundled, skills.corpus]);
  const { memory, spans } = await atRest(electron, ROOT, env, ['first', 'second']);
  for (const { span, own, started } of spans) {
    const detail = `the programs that it asks take ${started.toFixed(2)}%`;
    // In the first span V8 is still collecting the first scan's garbage.
    const atMost = span === 'second' ? 0.1 : undefined;
    figure(`The app at rest, the corpus: CPU in the ${span} five minutes`, own + started, '%', {
      atMost,
      detail,
    });
  }
  const detail = `${Math.round(memory)} MB against ${Math.round(empty.memory)} MB for an empty app`;
  figure('The app at rest, the corpus: memory', memory / empty.memory, 'x', { atMost: 1.2, detail });
}

export async function benchApp(skills) {
  const electron = findRuntime();
  const sets = Object.entries({
    "OpenClaw's skills": [skills.bundled],
    'with the corpus': [skills.bundled, skills.corpus],
  });
  await driven(electron, envFor(skills, [skills.bundled], { cacheTtl: 3600 }), rescans);
  for (const [title, dirs] of sets) {
    const env = envFor(skills, dirs);
    await driven(electron, env, (running) => timeReactions(title, running, env.HOME));
  }
  await driven(electron, envFor(skills, [skills.copies(5000)]), async (running) => {
    await blocking(running);
    await clickToPopover(running);
    await scrolling(running);
  });
}

function envFor(skills, dirs, settings = {}) {
  const home = skills.home();
  for (const folder of ['.skillbar/state', 'skills', 'bin'])
    mkdirSync(join(home, folder), { recursive: true });
  writeFileSync(
    join(home, '.skillbar/config.yaml'),
    JSON.stringify({ skillDirs: [...dirs, '~/skills'], ...settings }),
  );
  writeFileSync(join(home, '.skillbar/state/app.json'), JSON.stringify({ version: 1, welcomed: true }));
  const { DISPLAY, XAUTHORITY = '', DBUS_SESSION_BUS_ADDRESS = '' } = process.env;
  const PATH = `${join(home, 'bin')}:/usr/bin:/bin`;
  return {
    DISPLAY,
    XAUTHORITY,
    DBUS_SESSION_BUS_ADDRESS,
    HOME: home,
    SKILLBAR_HOME: join(home, '.skillbar'),
    PATH,
    SHELL: '/bin/bash',
  };
}

/** With no debugger attached, and empty caches: the dearest start. */
async function atRest(electron, app, env, names) {
  const child = spawn(electron, [app, ...ROOT_FLAGS], { env, stdio: 'ignore' });
  await sleep(SETTLE_MS);
  const spans = [];
  for (const span of names) {
    const before = cpuSeconds(child.pid);
    await sleep(IDLE_MS);
    const after = cpuSeconds(child.pid);
    const percent = (part) => ((after[part] - before[part]) * 100_000) / IDLE_MS;
    spans.push({ span, own: percent('own'), started: percent('started') });
  }
  const result = { spans, memory: megabytes(child.pid) };
  child.kill();
  await once(child, 'exit');
  return result;
}

async function driven(executablePath, env, measure) {
  const app = await _electron.launch({ executablePath, args: [ROOT, ...ROOT_FLAGS], env });
  try {
    const page = await app.firstWindow();
    await page.locator('footer').waitFor({ timeout: 120_000 });
    const rescan = (fresh) =>
      page.evaluate((input) => window.skillbar.request('state:rescan', input), { fresh });
    await rescan(false);
    await measure({ app, page, rescan, pid: await app.evaluate(() => process.pid) });
  } finally {
    await app.close();
  }
}

async function rescans({ rescan, pid }) {
  const after = async (count) => {
    for (let done = 0; done < count; done++) await rescan(false);
    await sleep(SETTLE_MS);
    return megabytes(pid);
  };
  const faults = childFaults(pid);
  const [early, late] = [await after(200), await after(1000)];
  figure('Page faults in child processes over 1,200 rescans', childFaults(pid) - faults, '', { atMost: 0 });
  figure('Memory after 1,000 more rescans', late / early, 'x', {
    atMost: 1.05,
    detail: `${Math.round(early)} MB, then ${Math.round(late)} MB`,
  });
}

async function blocking({ app, page, rescan }) {
  await app.evaluate(() => {
    let last = performance.now();
    globalThis.longestGap = 0;
    globalThis.gapTimer = setInterval(() => {
      globalThis.longestGap = Math.max(globalThis.longestGap, performance.now() - last);
      last = performance.now();
    }, 1);
  });
  for (const fresh of [true, false, false]) await rescan(fresh);
  // An unchanged overview is not sent, so ask for it.
  await page.evaluate(() => window.skillbar.request('state:resend'));
  await sleep(1000);
  const gap = await app.evaluate(() => (clearInterval(globalThis.gapTimer), globalThis.longestGap));
  figure('Longest stall of the main thread, 5,000 skills', gap, 'ms', { atMost: 50 });
}

async function clickToPopover({ page }) {
  const times = [];
  for (let round = 0; round < 9; round++) {
    await page.evaluate(() => {
      window.shown = new Promise((resolve) => {
        const stop = window.skillbar.on('frame', ({ visible }) => {
          if (!visible) return;
          stop();
          requestAnimationFrame(() => resolve(Date.now()));
        });
      });
    });
    execFileSync('xdotool', ['mousemove', '1263', '16']);
    const clicked = Date.now();
    execFileSync('xdotool', ['mousedown', '1', 'mouseup', '1']);
    times.push((await page.evaluate(() => window.shown)) - clicked);
    await sleep(1500);
    if (round < 8) await page.evaluate(() => window.skillbar.request('window:hide'));
    await sleep(1000);
  }
  figure('Tray click to first frame, 5,000 skills', median(times), 'ms', {
    atMost: 100,
    detail: `slowest ${Math.max(...times)} ms`,
  });
}

async function scrolling({ page }) {
  await page.getByRole('searchbox').fill('e');
  await sleep(1000);
  const gaps = await page.evaluate(async () => {
    const list = document.querySelector('.list');
    const frame = () => new Promise(requestAnimationFrame);
    const times = [await frame()];
    for (let step = 0; step < 300; step++) {
      list.scrollTop += 120;
      times.push(await frame());
    }
    return times.slice(1).map((time, index) => time - times[index]);
  });
  const p95 = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length * 0.95)];
  figure('Frame time while scrolling 5,000 skills, 95th percentile', p95, 'ms', {
    detail: `median ${median(gaps).toFixed(1)} ms`,
  });
}
