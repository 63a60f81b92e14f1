import { basename, dirname, join } from 'node:path';
import { attempt } from '../files/disk.ts';
import { existsSync, lstatSync } from '../files/witness.ts';
import type { Places } from '../store/places.ts';
import { filesNamed, findExecutable } from './find-executable.ts';
import type { Host } from './host.ts';
import { lookupFor, type Lookup, type SkillFacts } from './lookup.ts';
import type { ScanContext } from './session.ts';
import { venvSites } from './site-packages.ts';
import { isStoreStub } from './stubs.ts';

export interface PythonEnvironment {
  /**
   * `skill`: a venv in the skill's folder, which a scan never starts. `settings`: from `toolPaths` or the skill's
   * `path`. `path`: the one that an agent gets.
   */
  source: 'skill' | 'settings' | 'path';
  interpreter: string;
  /** When the interpreter belongs to a venv. A run puts `bin` first on its PATH. */
  venv?: { dir: string; bin: string };
}

/** The Pythons that all skills with one lookup choose from. */
export interface Pythons {
  found?: PythonEnvironment;
  /** `found` comes from the skill's own `path`, which overrules even its venv. */
  isChosen: boolean;
}

/** Where a skill keeps an environment of its own. */
export const OWN_VENVS = ['.venv', 'venv', 'scripts/.venv', 'scripts/venv'];

/** The Python that the skill would use, found without starting anything. Undefined when there is none. */
export function pythonFor(
  context: ScanContext,
  skill?: SkillFacts,
  { found, isChosen }: Pythons = pythonsIn(context, lookupFor(context, skill)),
): PythonEnvironment | undefined {
  if (found && isChosen) return { ...found, source: 'settings' };
  return (skill && ownVenv(skill, context.host)) ?? found;
}

export function pythonsIn({ host }: ScanContext, lookup: Lookup): Pythons {
  const found = pythonIn(lookup, host);
  return { found, isChosen: found !== undefined && lookup.own.includes(dirname(found.interpreter)) };
}

/** For commands from PyPI, where there is neither uv nor pipx. */
export function managedVenv(places: Places): string {
  return join(places.data, 'venv');
}

export function ownVenv(skill: SkillFacts, host: Host): PythonEnvironment | undefined {
  if (skill.bare || skill.integration) return undefined;
  for (const name of OWN_VENVS) {
    // Asked four times for each skill, so without the cost of a stat or a join.
    if (!existsSync(`${skill.dir}/${name}`)) continue;
    const dir = join(skill.dir, name);
    // A conda environment has no pyvenv.cfg.
    if (isVenv(dir) || venvSites(dir).some((site) => existsSync(site))) return skillsVenv(dir, host);
  }
  return undefined;
}

/** A skill's environment that never had an interpreter. One whose link leads nowhere is broken. */
export function isPackagesOnly({ source, interpreter }: PythonEnvironment): boolean {
  return source === 'skill' && !attempt(() => lstatSync(interpreter));
}

/** `python3`, else `python`. A venv that has only `python` still wins over a later folder. */
export function pythonIn(
  { named, folders }: Pick<Lookup, 'named' | 'folders'>,
  host: Host,
): PythonEnvironment | undefined {
  const names = host.os === 'win32' ? ['python3', 'python', 'py'] : ['python3', 'python'];
  const real = (name: string, folder: string): string | undefined => {
    const file = findExecutable(name, [folder], host);
    return file && !isStoreStub(file, host) ? file : undefined;
  };
  const search = (): string | undefined => {
    for (const name of names) {
      for (const folder of folders) {
        const file = real(name, folder) ?? (venvOf(folder) && real('python', folder));
        if (file) return file;
      }
    }
    return undefined;
  };
  const chosen = named.get('python3') ?? named.get('python');
  const interpreter = chosen ?? search();
  if (!interpreter) return undefined;
  return { source: chosen ? 'settings' : 'path', interpreter, venv: venvOf(dirname(interpreter)) };
}

/** The venv whose commands lie in this folder. */
export function venvOf(bin: string): PythonEnvironment['venv'] {
  const dir = dirname(bin);
  return /^(bin|Scripts)$/.test(basename(bin)) && isVenv(dir) ? { dir, bin } : undefined;
}

export function skillsVenv(dir: string, host: Host): PythonEnvironment {
  const bin = join(dir, host.os === 'win32' ? 'Scripts' : 'bin');
  const [interpreter = join(bin, 'python')] = ['python3', 'python'].flatMap((name) =>
    filesNamed(name, bin, host),
  );
  return { source: 'skill', interpreter, venv: { dir, bin } };
}

function isVenv(dir: string): boolean {
  return existsSync(`${dir}/pyvenv.cfg`);
}
