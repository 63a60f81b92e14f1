// Really installs the catalog's tools that a folder of skills needs most, and runs each in a clean login shell.
// It changes the machine, so run it on a throw-away Debian that has sudo, and micromamba on its PATH.
// Usage: node scripts/install-for-real.mjs --change-this-machine SKILLS_FOLDER [COUNT]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const TOOLS = join(ROOT, 'resources/catalog/tools');

const [consent, folder, count = 40] = process.argv.slice(2);
if (consent !== '--change-this-machine' || !folder) {
  console.error('This installs hundreds of system packages. Run it only on a throw-away Debian.');
  console.error('Usage: node scripts/install-for-real.mjs --change-this-machine SKILLS_FOLDER [COUNT]');
  process.exit(2);
}

const entries = readdirSync(TOOLS)
  .filter((file) => file !== 'cloud.json')
  .flatMap((file) => JSON.parse(readFileSync(join(TOOLS, file), 'utf8')))
  // With no probe there is no harmless way to run it.
  .filter(
    ({ probe, packages }) =>
      probe && packages.some(({ manager, distros }) => /^(apt|conda)$/.test(manager) && !distros),
  );
const lacked = skillbar(folder, 'health').skills.flatMap(({ dependencies }) =>
  dependencies.filter(({ kind, required, state }) => kind === 'command' && required && state === 'missing'),
);
const ranked = entries
  .map((entry) => ({ ...entry, uses: lacked.filter(({ name }) => entry.commands.includes(name)) }))
  .filter(({ uses }) => uses.length > 0)
  .sort((a, b) => b.uses.length - a.uses.length);

const skills = mkdtempSync(join(tmpdir(), 'skillbar-tools-'));
for (const { id, uses } of ranked) {
  mkdirSync(join(skills, id));
  writeFileSync(
    join(skills, id, 'SKILL.md'),
    `---\nname: ${id}\ndescription: d\nbins: [${uses[0].name}]\n---\n`,
  );
}
const { steps } = skillbar(skills, 'install-missing', '--dry-run');
const stepOf = ({ uses }) => steps.find(({ needs }) => needs.includes(`command:${uses[0].name}`));
const chosen = ranked.filter((entry) => /^(apt|conda)$/.test(stepOf(entry)?.via)).slice(0, Number(count));
skillbar(skills, 'install-missing', '--yes', ...chosen.map(({ id }) => id));

const results = chosen.map((entry) => {
  const argv = ['-lc', '"$@"', 'bash', entry.uses[0].name, ...entry.probe.args];
  const { status } = spawnSync('/bin/bash', argv, { env: { HOME: process.env.HOME } });
  return { tool: entry.uses[0].name, skills: entry.uses.length, via: stepOf(entry).via, runs: status === 0 };
});
console.table(results);
console.log(`${results.filter(({ runs }) => runs).length} of ${results.length} run`);
process.exitCode = results.length > 0 && results.every(({ runs }) => runs) ? 0 : 1;

function skillbar(dir, ...args) {
  const argv = [join(ROOT, 'out/cli/skillbar.cjs'), ...args, '--json', '--dir', dir];
  return JSON.parse(
    spawnSync(process.execPath, argv, { maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'inherit'] }).stdout,
  );
}
