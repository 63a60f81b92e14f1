// How many of the skills that lack something, keys aside, get a full plan on this machine. It installs nothing.
// Usage: node scripts/install-coverage.mjs SKILLS_FOLDER [--list]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../out/cli/skillbar.cjs', import.meta.url));
// From best to worst. A skill gets the worst grade of all the steps for all that it lacks.
const GRADES = [
  'full plan from the catalog',
  "with a skill's own package or download",
  "with a skill's shell text",
  'doubtful',
  'no plan',
];

const [folder, flag] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node scripts/install-coverage.mjs SKILLS_FOLDER [--list]');
  process.exit(2);
}

const [report, plan] = withOwnHome((skillbar) => [
  skillbar('health'),
  skillbar('install-missing', '--dry-run'),
]);
const steps = new Map([...plan.steps, ...plan.fallbacks].map((step) => [step.id, step]));

const graded = report.skills
  .filter(({ status }) => status === 'unavailable' || status === 'at-risk')
  .map((skill) => ({ skill, grades: lacksOf(skill).map((need) => ({ need, grade: gradeOf(skill, need) })) }))
  .filter(({ grades }) => grades.length > 0);
console.log(`${graded.length} of ${report.total} skills lack something other than a key or a setting`);
for (const [grade, title] of GRADES.entries()) {
  const skills = graded.filter(({ grades }) => Math.max(...grades.map((each) => each.grade)) === grade);
  const share = ((100 * skills.length) / (graded.length || 1)).toFixed(1);
  console.log(`${String(skills.length).padStart(6)} ${share.padStart(5)}%  ${title}`);
  if (flag !== '--list' || grade === 0) continue;
  for (const { skill, grades } of skills) {
    const needs = grades.filter((each) => each.grade === grade).map(({ need }) => need);
    console.log(`${' '.repeat(17)}${JSON.stringify([skill.name, ...needs])}`);
  }
}

function lacksOf({ dependencies }) {
  return dependencies
    .filter(
      ({ kind, required, state }) =>
        required && !['env', 'config'].includes(kind) && !['ok', 'unknown'].includes(state),
    )
    .map(({ kind, name }) => `${kind}:${name}`);
}

function gradeOf({ path }, need) {
  const step = plan.steps.find(
    ({ needs, skills }) => needs.includes(need) && skills.some((skill) => skill.path === path),
  );
  return step ? gradeOfStep(step) : GRADES.indexOf('no plan');
}

function gradeOfStep({ doubt, via, source, prerequisites, followUps }) {
  const own = doubt ? 3 : via === 'shell' ? 2 : source === 'catalog' ? 0 : 1;
  return Math.max(own, ...[...prerequisites, ...followUps].map((id) => gradeOfStep(steps.get(id))));
}

// With no config, so that the user's own catalog entries and mutes do not count.
function withOwnHome(work) {
  const home = mkdtempSync(join(tmpdir(), 'skillbar-coverage-'));
  const options = { env: { ...process.env, SKILLBAR_HOME: home }, maxBuffer: 2 ** 28 };
  try {
    return work((...args) =>
      JSON.parse(execFileSync(process.execPath, [CLI, ...args, '--json', '--dir', folder], options)),
    );
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
