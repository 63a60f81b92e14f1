// Checks that every apt package in the catalog exists in this Debian release, and brings the entry's commands.
// Usage: node scripts/check-apt-names.mjs [FOLDER_OF_TOOL_FILES]   (after `apt-file update`; it installs nothing)
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

// default-mysql-client depends on mariadb-client, which depends on the package that holds `mysql`.
const DEPENDENCY_DEPTH = 2;

const folder = process.argv[2] ?? join(import.meta.dirname, '../resources/catalog/tools');
const release = debianRelease();
const { onPath, executables } = readContents();
const dependencies = readDependencies();
const postinsts = new Map();
const counts = { passed: 0, failed: 0, skipped: 0 };

for (const file of readdirSync(folder)) {
  for (const entry of JSON.parse(readFileSync(join(folder, file), 'utf8'))) {
    for (const item of entry.packages.filter(({ manager }) => manager === 'apt')) {
      const fault = isForThisRelease(item) ? faultOf(entry, item) : undefined;
      if (fault) console.log(`${entry.id}: ${fault}`);
      counts[fault ? 'failed' : isForThisRelease(item) ? 'passed' : 'skipped'] += 1;
    }
  }
}
console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
process.exitCode = counts.failed > 0 || counts.passed === 0 ? 1 : 0;

function faultOf(entry, { name, with: others = [], renames = {} }) {
  const unknown = [name, ...others].find((each) => !dependencies.has(each));
  if (unknown) return `Debian ${release} has no package ${unknown}`;
  const packages = [name, ...others].flatMap((each) => withDependencies(each));
  const lacking = entry.commands
    .map((command) => renames[command] ?? command)
    .filter((command) => !packages.some((each) => onPath.has(`${each} ${command}`)))
    .filter((command) => !packages.some((each) => registers(each, command, name)));
  return lacking.length > 0 ? `${name} does not bring ${lacking.join(', ')}` : undefined;
}

function withDependencies(name, depth = DEPENDENCY_DEPTH) {
  const direct = depth > 0 ? (dependencies.get(name) ?? []) : [];
  return [...new Set([name, ...direct.flatMap((each) => withDependencies(each, depth - 1))])];
}

/** A link that update-alternatives makes, as `nc` or `java`, is in no index: only the package's postinst names it. */
function registers(candidate, command, wanted) {
  const hasTarget = executables.get(candidate)?.some((file) => file.startsWith(command));
  if (!hasTarget && candidate !== wanted) return false;
  if (!postinsts.has(candidate)) postinsts.set(candidate, readPostinst(candidate));
  const script = postinsts.get(candidate);
  return script.includes('update-alternatives') && script.split(/[^\w.+-]+/).includes(command);
}

function readPostinst(name) {
  const cwd = mkdtempSync(join(tmpdir(), 'apt-names-'));
  try {
    run('apt-get', ['download', '-qq', name], { cwd });
    return run('dpkg-deb', ['--info', readdirSync(cwd)[0], 'postinst'], { cwd, mayFail: true });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Of a choice between packages, the first, which is what apt takes. */
function readDependencies() {
  const records = run('apt-cache', ['dumpavail']).split('\n\n');
  return new Map(
    records.map((record) => [
      /^Package: (.+)/m.exec(record)?.[1],
      [...record.matchAll(/^(?:Pre-)?Depends: (.+)/gm)].flatMap((match) =>
        match[1].split(', ').map((choice) => choice.split(/[ :]/)[0]),
      ),
    ]),
  );
}

function readContents() {
  const contents = { onPath: new Set(), executables: new Map() };
  for (const line of run('apt-file', ['search', 'bin/']).split('\n')) {
    const [name, path = ''] = line.split(': ');
    if (/^(\/usr)?\/s?bin\/[^/]+$/.test(path)) contents.onPath.add(`${name} ${basename(path)}`);
    if (!contents.executables.has(name)) contents.executables.set(name, []);
    contents.executables.get(name).push(basename(path));
  }
  return contents;
}

function isForThisRelease({ distros = ['debian'] }) {
  return distros
    .map((distro) => distro.split(':'))
    .some(([id, since = 0]) => id === 'debian' && release >= Number(since));
}

function debianRelease() {
  const text = readFileSync('/etc/os-release', 'utf8');
  const version = /^ID=debian$/m.test(text) && /^VERSION_ID="(\d+)"/m.exec(text)?.[1];
  if (!version) stop('This check runs on a numbered release of Debian.');
  return Number(version);
}

function run(command, args, { cwd, mayFail } = {}) {
  try {
    return execFileSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
  } catch (error) {
    if (mayFail) return error.stdout ?? '';
    return stop(`${error.message.trim()}\nRun: apt-get install apt-file && apt-file update`);
  }
}

function stop(message) {
  console.error(message);
  process.exit(2);
}
