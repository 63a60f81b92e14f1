// `npm run bench [-- PART...]`. docs/performance.md explains each figure.
import { cpus, totalmem } from 'node:os';
import { benchApp, benchRest } from './app.mjs';
import { benchApt, benchCommands } from './commands.mjs';
import { printTable } from './figures.mjs';
import { benchHook } from './hook.mjs';
import { benchGrowth, benchScan } from './scan.mjs';
import { prepareSkills } from './skills.mjs';
import { benchToolHook } from './tool-hook.mjs';

const PARTS = {
  scan: benchScan,
  hook: benchHook,
  'tool-hook': benchToolHook,
  apt: benchApt,
  commands: benchCommands,
  growth: benchGrowth,
  rest: benchRest,
  app: benchApp,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!names.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`The parts of the benchmark are: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}
console.log(
  `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);

const skills = prepareSkills();
try {
  for (const name of names) await PARTS[name](skills);
} finally {
  skills.remove();
  printTable();
}
