import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { managedVenv, pythonFor, type PythonEnvironment } from '../../host/python-environment.ts';
import { stubAt } from '../../host/stubs.ts';
import { msg, type Text } from '../../messages/message.ts';
import { abbreviateHome } from '../../text/abbreviate-home.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { Argv } from '../plan.ts';
import type { Machine } from './machine.ts';
import { packageWay } from './package-way.ts';
import { prerequisite, toolchainFor } from './toolchain.ts';
import { because, CATALOG, makeWay, type Goal, type Refusal, type Way } from './way.ts';

export type PythonInstaller = 'pip' | 'uv';

/** An environment that takes packages, once `before` has run. */
export interface Destination {
  interpreter: string;
  before: Way[];
  options?: string[];
}

const FACTS = `import os, sys, sysconfig
from importlib.util import find_spec
print("%d.%d.%d" % sys.version_info[:3], "ensurepip" * bool(find_spec("ensurepip")),
  "external" * os.path.exists(os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")))`;

/** The environment that the skill has of its own, or that the user's settings or PATH give it. */
export async function ownPython(
  machine: Machine,
  { interpreter, venv }: PythonEnvironment,
  installer: PythonInstaller,
): Promise<Destination | Refusal> {
  if (venv) {
    if (!existsSync(interpreter)) return { refused: msg('install.venvLostPython', { dir: venv.dir }) };
    if (installer === 'pip' && !hasPip(venv.bin))
      return { refused: msg('install.venvNoPip', { dir: venv.dir }) };
    return { interpreter, before: [] };
  }
  const isClosed = installer === 'uv' || (await factsOf(machine, interpreter)).includes('external');
  if (!isClosed) return { interpreter, before: [], options: ['--user'] };
  return { refused: msg('install.externallyManaged', { interpreter }) };
}

/** Skillbar's environment, made first if it is not there. */
export function managed(
  machine: Machine,
  installer: PythonInstaller,
  waiting: string[],
): Promise<Destination | Refusal> {
  return machine.once(`managed ${installer} ${waiting.join()}`, () =>
    readyManaged(machine, installer, waiting),
  );
}

async function readyManaged(
  machine: Machine,
  installer: PythonInstaller,
  waiting: string[],
): Promise<Destination | Refusal> {
  const { dir, bin, interpreter } = managedPlaces(machine);
  if (existsSync(interpreter) && (installer === 'uv' || hasPip(bin))) return { interpreter, before: [] };

  // With the system's packages in view, a skill keeps those that it had.
  const create = (argv: Argv, before: Way[], pathFirst?: string): Destination => ({
    interpreter,
    before: [
      makeWay({
        tool: "Skillbar's Python environment",
        action: 'prepare',
        via: installer,
        task: { kind: 'command', argv: [...argv, '--system-site-packages', dir], pathFirst },
        before,
      }),
    ],
  });
  const base = basePython(machine);
  if (installer === 'uv') {
    const uv = await toolchainFor(machine, 'uv', undefined, waiting);
    if ('refused' in uv) return uv;
    return create(
      ['uv', 'venv', '--allow-existing', ...(base ? ['--python', base] : [])],
      uv.before,
      uv.pathFirst,
    );
  }

  const facts = await factsOf(machine, base);
  const goal: Goal = { tool: 'python3-venv', state: 'missing', waiting: [...waiting, 'pip'] };
  // Debian ships the part of `venv` that installs pip apart from Python.
  const lacksVenv = base ? facts.length > 0 && !facts.includes('ensurepip') : machine.systemManager === 'apt';
  const first = lacksVenv
    ? await packageWay(machine, goal, { manager: 'apt', name: goal.tool }, CATALOG)
    : base === undefined && (await prerequisite(machine, 'python3', goal.waiting));
  if (first && 'refused' in first)
    return because(msg(base ? 'install.noVenvModule' : 'install.noPython'), first);
  // A link to a Python that is gone would be left as it is.
  const clear = existsSync(dir) && !existsSync(interpreter) ? ['--clear'] : [];
  const python = base ?? (machine.host.os === 'win32' ? 'python' : 'python3');
  return create([python, '-m', 'venv', ...clear], first ? [first] : []);
}

function managedPlaces({ host, session }: Machine): { dir: string; bin: string; interpreter: string } {
  const dir = managedVenv(session.places);
  const bin = join(dir, host.os === 'win32' ? 'Scripts' : 'bin');
  return { dir, bin, interpreter: join(bin, host.os === 'win32' ? 'python.exe' : 'python') };
}

export function unseenNote(machine: Machine): Text {
  const { dir, bin } = managedPlaces(machine);
  const activate = `${machine.host.os === 'win32' ? '' : 'source '}${shellWord(join(bin, 'activate'))}`;
  return msg('install.unseenVenv', { dir: abbreviateHome(dir, machine.host.home), activate });
}

export function basePython(machine: Machine): string | undefined {
  const file = machine.once('base python', () => pythonFor(machine)?.interpreter);
  return file && stubAt(file, machine.host)?.kind !== 'empty' ? file : undefined;
}

/** The version, then `ensurepip` and `external` where they hold. Empty when there is no answer. */
export async function factsOf(machine: Machine, interpreter: string | undefined): Promise<string[]> {
  const answer = interpreter && (await machine.ask(interpreter, ['-I', '-c', FACTS]));
  return answer && /^\d+\.\d+/.test(answer) ? answer.trim().split(/\s+/) : [];
}

function hasPip(bin: string): boolean {
  return ['pip', 'pip3', 'pip.exe'].some((name) => existsSync(join(bin, name)));
}
