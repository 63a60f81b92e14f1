// electron-builder, with the runtime in ELECTRON_OVERRIDE_DIST_PATH where that is set, so that it downloads none.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT } from './electron-runtime.mjs';

const { ELECTRON_OVERRIDE_DIST_PATH: dist, SKILLBAR_UPDATE_URL: feed } = process.env;
const runtime = dist && {
  electronDist: dist,
  electronVersion: readFileSync(join(dist, 'version'), 'utf8').trim().replace(/^v/, ''),
};
// Each architecture is built by itself, so each has a channel, or one's feed would replace the other's.
const updates = feed && {
  'publish.provider': 'generic',
  'publish.url': feed,
  'publish.channel': `latest-${process.arch}`,
};
const settings = Object.entries({ ...runtime, ...updates }).map(([name, value]) => `-c.${name}=${value}`);

const { exitCode } = await execa(
  'electron-builder',
  ['--publish=never', ...settings, ...process.argv.slice(2)],
  {
    cwd: ROOT,
    preferLocal: true,
    reject: false,
    stdio: 'inherit',
  },
);
process.exitCode = exitCode ?? 1;
