// `npm run bench [-- cli|hook|app]`. docs/performance.md explains each figure.
import { cpus, totalmem } from 'node:os';
import { benchApp } from './app.mjs';
import { benchCli } from './cli.mjs';
import { benchHook } from './hook.mjs';
import { prepareSkills } from './skills.mjs';

const parts = process.argv.length > 2 ? process.argv.slice(2) : ['cli', 'hook', 'app'];
console.log(
  `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);

const skills = prepareSkills();
try {
  if (parts.includes('cli')) benchCli(skills);
  if (parts.includes('hook')) await benchHook(skills);
  if (parts.includes('app')) await benchApp(skills);
} finally {
  skills.remove();
}
