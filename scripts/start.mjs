// `npm start`: the app, or the health report where the app cannot run.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const cli = join(import.meta.dirname, '../out/cli/skillbar.cjs');
const skillbar = (command) => spawnSync(process.execPath, [cli, command], { stdio: 'inherit' }).status ?? 1;

if (skillbar('app') !== 0) {
  console.error('\nHere is the health report instead.\n');
  process.exitCode = skillbar('health');
}
