import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AgentId } from '../agents/agent.ts';
import { abilityNamed } from '../catalog/abilities.ts';
import { attempt, realPathOf, statOf } from '../files/disk.ts';
import { findExecutable } from '../host/find-executable.ts';
import { OWN_VENVS, venvOf } from '../host/python-environment.ts';
import type { ScanContext } from '../host/session.ts';
import { distributionName, distributionOf } from '../infer/vocabulary/python.ts';
import type { Symptom } from '../process/failure-forms.ts';
import { readHead } from '../process/shebang.ts';
import { onlyReads, realFile, type CommandPart } from './command-parts.ts';
import type { Failure } from './failure-log.ts';
import { mayBeSecret } from './secret-names.ts';
import type { ToolEvent } from './tool-event.ts';

export type Suspect = Omit<Failure, 'agent'>;

export interface Command extends ToolEvent {
  agent: AgentId;
  parts: CommandPart[];
}

const ELSEWHERE = /^(?:ssh|docker|docker-compose|podman|kubectl|wsl|vagrant|nix|nix-shell|chroot|adb)$/;
// Each of these brings a Python environment of its own, which cannot be told from here.
const OWN_PYTHON = /^(?:uvx?|poetry|pipenv|pipx|conda|mamba|hatch|pdm|pixi|tox|nox)$/;
const TOOL_PYTHON = /File "[^"\n]*[\\/](?:pipx[\\/]venvs|uv[\\/]tools|libexec)[\\/]/;

/** What to check on this machine, given what the output says. Empty when that cannot be checked, or not be kept. */
export function suspectsOf(symptom: Symptom, command: Command, context: ScanContext): Suspect[] {
  const { kind, name, from } = symptom;
  const { catalog, host, session } = context;
  const { parts } = command;
  const isTyped = parts.some(({ program }) => program === name);
  if (!isTyped && parts.some(({ program }) => ELSEWHERE.test(program))) return [];
  // A name that nothing knows, in a log that was merely printed, is most likely of another machine.
  const ifKept = (isKnown: unknown, suspect: Suspect): Suspect[] =>
    isKnown || ((isTyped || !parts.every(onlyReads)) && !mayBeSecret(symptom, command, session.env))
      ? [suspect]
      : [];

  switch (kind) {
    case 'command':
      // `env` shows the CR at the end of a #! line, and does not name the script.
      if (name.endsWith('\\r'))
        return parts
          .flatMap(({ words: [first = ''] }) => suspectsOf({ kind: 'script', name: first }, command, context))
          .filter((suspect) => suspect.kind === 'file');
      // PowerShell's own commands, and a path that is not there, are slips and no dependencies.
      if (/[\\/]|^[A-Z]\w+-[A-Z]/.test(name)) return [];
      return ifKept(catalog.byCommand(name), { kind, name });
    case 'script': {
      const file = parts.map(({ folder }) => realFile(resolve(folder, name))).findLast(Boolean);
      // The same words are printed for a file that may not be written.
      if (file && /[\\/]/.test(name))
        return readHead(file, 4)
          .toString()
          .match(/^(?:#!|\W?ELF)/) || /\.(?:sh|py)$/.test(file)
          ? [{ kind: 'file', name: file }]
          : [];
      return /[\\/]/.test(name)
        ? []
        : ifKept(catalog.byCommand(name), { kind: 'command', name }).filter(() => isTyped);
    }
    case 'python': {
      const [top = name] = name.split('.');
      const library = distributionOf(name);
      if (isOwnModule(top, parts) || TOOL_PYTHON.test(command.output)) return [];
      return inPython(parts).flatMap((place) =>
        ifKept(catalog.isPythonPackage(library), { kind, name: library, ...place }),
      );
    }
    case 'managed-python':
      return pipPackages(parts)
        .filter((library) => catalog.isPythonPackage(library))
        .map((library) => ({ kind: 'python', name: library }));
    case 'node':
      return ifKept(catalog.isNodePackage(name), { kind, name, folder: nodeFolder(from, command) });
    case 'library': {
      const isTool =
        from && catalog.byCommand(basename(from)) && findExecutable(basename(from), host.path, host);
      if (isTool) return [{ kind: 'command', name: basename(from) }];
      return isAbsolute(name)
        ? parts.flatMap(({ program }) =>
            catalog.byCommand(program) ? { kind: 'command', name: program } : [],
          )
        : ifKept(abilityNamed(name), { kind, name });
    }
    case 'perl':
      return ifKept(false, { kind, name: name.replaceAll('/', '::') });
    case 'ruby':
      return parts.some(({ program }) => program === 'bundle') ? [] : ifKept(false, { kind, name });
    case 'browser': {
      const driver = { name: from ?? '', ability: `${from} ${name}` };
      return /playwright\._impl|Traceback \(most/.test(command.output)
        ? inPython(parts).map((place) => ({ kind: 'python', ...driver, ...place }))
        : [{ kind: 'node', ...driver, folder: nodeFolder(undefined, command) }];
    }
    case 'sign-in':
      return parts.every(onlyReads) ? [] : [{ kind: 'command', name, ability: `${name} login` }];
  }
}

/** The Python that the command ran: the agent's own, that of a folder's venv, or none if it cannot be told. */
function inPython(parts: readonly CommandPart[]): Pick<Failure, 'folder'>[] {
  for (const { program, words, folder } of parts) {
    if (program === 'uv' && words[1] === 'run' && existsSync(join(folder, '.venv'))) return [{ folder }];
    if (OWN_PYTHON.test(program)) return [];
    const venv = words.map((word) => venvOf(dirname(resolve(folder, word)))?.dir).find(Boolean);
    if (venv) return OWN_VENVS.includes(basename(venv)) ? [{ folder: realPathOf(dirname(venv)) }] : [];
  }
  return [{}];
}

// An import of the project's own code fails for its path, and no package mends that.
function isOwnModule(module: string, parts: readonly CommandPart[]): boolean {
  return parts
    .flatMap(({ folder, words }) => [
      folder,
      join(folder, 'src'),
      ...words.flatMap((word) =>
        word.endsWith('.py') ? [dirname(resolve(folder, word)), resolve(folder, word, '../..')] : [],
      ),
    ])
    .some((folder) => {
      const path = join(folder, module);
      return (
        statOf(`${path}.py`) ?? (statOf(join(path, 'SKILL.md')) ? undefined : statOf(path)?.isDirectory())
      );
    });
}

function pipPackages(parts: readonly CommandPart[]): string[] {
  return parts
    .filter(({ words }) => words.slice(0, 3).some((word) => /^pip3?$/.test(basename(word))))
    .flatMap(({ words }) => words.slice(words.indexOf('install') + 1))
    .flatMap((word) => /^[A-Za-z][\w.-]*/.exec(word) ?? [])
    .slice(0, 8)
    .map(distributionName);
}

/** The nearest folder with a package.json around the file that loads the module, or else that file's own. */
function nodeFolder(from: string | undefined, { parts, cwd }: Command): string {
  const file = from?.startsWith('file:') ? attempt(() => fileURLToPath(from)) : from;
  const isReal = file && isAbsolute(file) && statOf(dirname(file));
  const start = realPathOf(isReal ? dirname(file) : (parts.at(-1)?.folder ?? cwd));
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, 'package.json')) || existsSync(join(folder, 'SKILL.md'))) return folder;
  return start;
}
