import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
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
  expect(stdout).toMatch(/^Total Skills: [1-9]\d* \| Usable: \d+ \| Unavailable: \d+/);
});
