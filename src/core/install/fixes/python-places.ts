import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { entriesOf, realPathOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { pythonFor, type PythonEnvironment } from '../../host/python-environment.ts';
import { readVenvConfig } from '../../host/site-packages.ts';
import { stubAt } from '../../host/stubs.ts';
import { msg } from '../../messages/message.ts';
import { shortHash } from '../../text/short-hash.ts';
import type { Argv, Fix, Task } from '../plan.ts';
import { PINS_FILE } from '../python-site.ts';
import { because, CATALOG, makeFix, type Refusal, type ToolNeed } from './fix.ts';
import type { Machine } from './machine.ts';
import { packageFix } from './package.ts';
import { folderOf, prerequisite, toolchainFor } from './toolchain.ts';

export type PythonInstaller = 'pip' | 'uv';

/** An environment that takes packages, once `before` has run. */
export interface Destination {
  interpreter: string;
  before: Fix[];
  options?: string[];
  /** Its folder, when it is Skillbar's. */
  dir?: string;
}

const FACTS = `import os, sys, sysconfig
from importlib.util import find_spec
print("%d.%d.%d" % sys.version_info[:3], *filter(find_spec, ["ensurepip", "pip"]),
  "external" * os.path.exists(os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")))`;

/** The environment that the skill has of its own, or that the user's settings or PATH give it. */
export async function ownPython(
  machine: Machine,
  { interpreter, venv }: PythonEnvironment,
  installer: PythonInstaller,
): Promise<Destination | Refusal> {
  if (venv) {
    if (!existsSync(venv.dir)) return newOwnVenv(machine, venv.dir, installer);
    if (!existsSync(interpreter)) return { refused: msg('install.venvLostPython', { dir: venv.dir }) };
    if (installer === 'pip' && !hasPip(venv.bin))
      return { refused: msg('install.venvNoPip', { dir: venv.dir }) };
    return { interpreter, before: [] };
  }
  const isClosed = installer === 'uv' || (await factsOf(machine, interpreter)).includes('external');
  if (!isClosed) return { interpreter, before: [], options: ['--user'] };
  return { refused: msg('install.externallyManaged', { interpreter }) };
}

/** A skill's environment that is yet to be made. */
export async function newOwnVenv(
  machine: Machine,
  dir: string,
  installer: PythonInstaller,
): Promise<Destination | Refusal> {
  const venv = await readyVenv(machine, dir, basePython(machine), installer, []);
  if ('refused' in venv) return venv;
  return { ...venv, before: venv.before.map((fix) => ({ ...fix, tool: basename(dir), action: 'repair' })) };
}

/**
 * The environment of Skillbar's that `base` imports from after its own packages. There is one for each interpreter and
 * each minor version of it, since compiled packages fit no other.
 */
export async function linkedVenv(
  machine: Machine,
  base: string | undefined,
  installer: PythonInstaller,
): Promise<Destination | Refusal> {
  const venv = await readyVenv(machine, await linkedDir(machine, base), base, installer, []);
  if ('refused' in venv) return venv;
  const pins = join(venv.dir ?? '', PINS_FILE);
  // uv splits this path at spaces, as in "Application Support".
  const options = ['-c', installer === 'uv' && pins.includes(' ') ? pathToFileURL(pins).href : pins];
  return { ...venv, options, before: [siteFix(venv.interpreter, venv.before)] };
}

export async function linkedDir(machine: Machine, base: string | undefined): Promise<string> {
  const root = join(machine.data, 'python');
  const [version = ''] = await factsOf(machine, base);
  const made = machine.once(`venv for ${base}`, () =>
    entriesOf(root).find((name) => isMadeFrom(machine, join(root, name), base, version)),
  );
  return join(root, made ?? `${minorOf(version) || '3'}-${shortHash(base ?? '').toString(36)}`);
}

function isMadeFrom(machine: Machine, dir: string, base: string | undefined, version: string): boolean {
  const { home, version: own } = readVenvConfig(dir);
  if (!base || !home || minorOf(own) !== minorOf(version)) return false;
  return home === dirname(base) || realPathOf(interpreterIn(machine, dir)) === realPathOf(base);
}

function siteFix(interpreter: string, before: Fix[]): Fix {
  const task: Task = { kind: 'site', interpreter };
  return makeFix({
    tool: "Python's user site",
    action: 'prepare',
    via: 'pip',
    task,
    before,
    notes: [msg('install.siteNote')],
  });
}

/** A virtual environment of Skillbar's, made first if it is not there. */
export function readyVenv(
  machine: Machine,
  dir: string,
  base: string | undefined,
  installer: PythonInstaller,
  waiting: string[],
): Promise<Destination | Refusal> {
  return machine.once(`venv ${dir} ${installer} ${waiting.join()}`, async () => {
    const interpreter = interpreterIn(machine, dir);
    const facts = await factsOf(machine, base);
    const borrowsPip = facts.includes('pip') && !facts.includes('ensurepip');
    if (existsSync(interpreter) && (installer === 'uv' || borrowsPip || hasPip(dirname(interpreter))))
      return { interpreter, dir, before: [] };

    const need: ToolNeed = { tool: 'python3-venv', state: 'missing', waiting: [...waiting, 'pip'] };
    // Debian ships the part of `venv` that installs pip apart from Python.
    const lacksPip =
      installer === 'pip' &&
      (base
        ? facts.length > 0 && !facts.includes('ensurepip') && !borrowsPip
        : machine.systemManager === 'apt');
    const runtime = base === undefined ? await prerequisite(machine, 'python3', need.waiting) : undefined;
    if (runtime && 'refused' in runtime) return because(msg('install.noPython'), runtime);
    const pip =
      lacksPip && (runtime?.via ?? 'apt') === 'apt'
        ? await packageFix(machine, need, { manager: 'apt', name: need.tool }, CATALOG)
        : undefined;
    if (pip && 'refused' in pip) return because(msg('install.noVenvModule'), pip);
    const uv = installer === 'uv' ? await toolchainFor(machine, 'uv', undefined, waiting) : undefined;
    if (uv && 'refused' in uv) return uv;

    const name = machine.host.os === 'win32' ? 'python' : 'python3';
    const python = base ?? join(folderOf(runtime) ?? '', name);
    // A link to a Python that is gone would be left as it is.
    const clear = existsSync(dir) && !existsSync(interpreter) ? ['--clear'] : [];
    const argv: Argv = uv
      ? ['uv', 'venv', '--allow-existing', '--python', python]
      : [python, '-m', 'venv', ...clear, ...(borrowsPip ? ['--without-pip'] : [])];
    const create = makeFix({
      tool: "Skillbar's Python environment",
      action: 'prepare',
      via: installer,
      // With the system's packages in view, pip adds only those that are lacking.
      task: { kind: 'command', argv: [...argv, '--system-site-packages', dir], pathFirst: uv?.pathFirst },
      fills: [dir],
      before: [...[runtime, pip].filter((fix) => fix !== undefined), ...(uv?.before ?? [])],
    });
    return { interpreter, dir, before: [create] };
  });
}

export function interpreterIn({ host }: Machine, venv: string): string {
  return join(venv, host.os === 'win32' ? 'Scripts/python.exe' : 'bin/python');
}

function minorOf(version = ''): string {
  return version.split('.').slice(0, 2).join('.');
}

/** The interpreter, or else the one on the PATH, unless it is only macOS's stub. */
export function basePython(machine: Machine, interpreter?: string): string | undefined {
  const file = interpreter ?? machine.once('base python', () => pythonFor(machine)?.interpreter);
  return file && stubAt(file, machine.host)?.kind !== 'empty' ? file : undefined;
}

/** The version, then `ensurepip`, `pip` and `external` where they hold. Empty when there is no answer. */
export async function factsOf(machine: Machine, interpreter: string | undefined): Promise<string[]> {
  const answer = interpreter && (await machine.ask(interpreter, ['-I', '-c', FACTS]));
  return answer && /^\d+\.\d+/.test(answer) ? answer.trim().split(/\s+/) : [];
}

function hasPip(bin: string): boolean {
  return ['pip', 'pip3', 'pip.exe'].some((name) => existsSync(join(bin, name)));
}
