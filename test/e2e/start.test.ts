import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT_FLAGS } from '../../scripts/electron-runtime.mjs';
import { killTree } from '../../src/core/process/kill-tree.ts';
import { appEnv, makeAppHome, needsElectron } from '../support/app.ts';
import { realTool } from '../support/checks.ts';
import { makeHome, ROOT } from '../support/home.ts';
import { needs } from '../support/needs.ts';

test.for([
  ['there is no display', {}],
  ['There is no Electron runtime', { DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: '/nowhere' }],
] as const)('npm start says that %s, and prints the health report', async ([cause, env], context) => {
  needs(context, process.platform === 'linux', 'Linux, where a display can be absent');
  const home = makeHome();
  const options = { env: { ...home.env, ...env }, extendEnv: false, cwd: home.dir };
  const { stdout, stderr } = await execa(process.execPath, [join(ROOT, 'scripts/start.mjs')], options);
  expect(stderr).toContain(cause);
  expect(stdout).toMatch(/^.* needs? attention/);
});

// Prints each change to the environment and each read by a Node worker. A slow setenv lets an early worker show itself.
const ENVIRONMENT_SPY = `
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>
int setenv(const char *name, const char *value, int replace) {
  usleep(100000);
  dprintf(1, "%d set %s\\n", getpid(), name);
  return ((int (*)(const char *, const char *, int))dlsym(RTLD_NEXT, "setenv"))(name, value, replace);
}
char *getenv(const char *name) {
  char thread[16];
  prctl(PR_GET_NAME, thread);
  if (!strcmp(thread, "WorkerThread")) dprintf(1, "%d read %s\\n", getpid(), name);
  return ((char *(*)(const char *))dlsym(RTLD_NEXT, "getenv"))(name);
}`;

test("the engine's thread reads no variable until Electron has set its last", async (context) => {
  const cc = realTool('cc');
  needs(context, cc && process.platform === 'linux', 'a C compiler on Linux');
  const home = makeAppHome();
  const spy = join(home.dir, 'spy.so');
  await execa(cc, ['-shared', '-fPIC', '-o', spy, home.write('spy.c', ENVIRONMENT_SPY), '-ldl']);
  const app = execa(needsElectron(context), [ROOT, ...ROOT_FLAGS], {
    env: appEnv(home, { LD_PRELOAD: spy }),
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => killTree(app.pid));
  await expect.poll(() => existsSync(join(home.dir, '.skillbar/cache'))).toBe(true);
  killTree(app.pid);
  const calls = [...(await app).stdout.matchAll(new RegExp(`^${app.pid} (\\w+)`, 'gm'))];
  expect(calls.map(([, call]) => call).join(' ')).toMatch(/^(set )+read( read)*$/);
});
