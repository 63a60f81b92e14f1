import { basename, dirname, isAbsolute, join } from 'node:path';
import { isInside, statOf } from '../../files/disk.ts';
import { isExecutable } from '../../host/find-executable.ts';
import type { Env, Os } from '../../host/host.ts';
import { shebangOf } from '../../process/shebang.ts';
import { listFolder, realPath, textHead, tracePath } from './paths.ts';
import { installationOf, type ToolFiles } from './tool-layouts.ts';

export interface ToolSearch {
  os: Os;
  home: string;
  env: Env;
  /** The PATH of the run. */
  path: string[];
  /** The files that the launchers on it start, by command. */
  named: Readonly<Record<string, string>>;
  /** What needs no letting in. */
  system: readonly string[];
  /** The skill's folder, whose files cannot vouch for anything outside it. */
  untrusted: string;
}

// What a file in the skill's folder may lead to outside it, as a venv's python does.
const INTERPRETER = /^(?:python[\d.]*|pypy[\d.]*|node)$/;

/**
 * The files that the given programs need, and those of each command on the PATH that `text` names: each tool's own
 * file and installation, never the folder that it happens to lie in.
 */
export function toolFiles(programs: string[], text: string, search: ToolSearch): ToolFiles {
  const { home, untrusted } = search;
  const commands = commandsOnPath(search);
  const files = new Set<string>();
  const variables = new Set<string>();

  const addNamedIn = (source: string): void => {
    for (const word of new Set(source.match(/[\w.+-]+/g)))
      for (const file of commands.get(word) ?? []) add(file);
  };

  const add = (file: string): void => {
    if (files.has(file) || !isExecutable(file, search)) return;
    const { real, links } = tracePath(file);
    const isForeign = !isInside(real, untrusted) && links.some(({ at }) => isInside(at, untrusted));
    if (isForeign && !INTERPRETER.test(basename(real))) return;
    files.add(file);

    for (const place of new Set([join(realPath(dirname(file)), basename(file)), real])) {
      if (isInside(place, untrusted)) continue;
      const installation = installationOf(place, search);
      for (const path of installation.files) files.add(path);
      for (const name of installation.variables) variables.add(name);
    }
    if (isInside(real, untrusted) || isSystem(real, search)) return;

    // A script needs its interpreter, and a wrapper the programs that it starts.
    const head = textHead(real);
    const interpreter = shebangOf(head)?.argv[0];
    if (!interpreter) return;
    const text = interpreter.endsWith('sh') ? head : interpreter;
    addNamedIn(text);
    for (const path of pathsIn(text, home, dirname(real))) add(path);
  };

  programs.forEach(add);
  addNamedIn(text);
  return {
    files: [...files].filter((path) => statOf(path) && !isInside(realPath(home), realPath(path))),
    variables: [...variables],
  };
}

/** By name. A shim needs the later ones too, when it hands over to the system's copy. */
function commandsOnPath(search: ToolSearch): Map<string, string[]> {
  const commands = new Map(Object.entries(search.named).map(([name, file]) => [name, [file]]));
  for (const folder of new Set(search.path)) {
    const isShown = isSystem(folder, search);
    for (const entry of listFolder(folder)) {
      // In a system folder only a link can lead out of sight.
      if (isShown && !entry.isSymbolicLink()) continue;
      commands.set(entry.name, [...(commands.get(entry.name) ?? []), join(folder, entry.name)]);
    }
  }
  return commands;
}

function isSystem(path: string, { system, home }: ToolSearch): boolean {
  return system.some((folder) => isInside(path, folder)) && (home === '/' || !isInside(path, home));
}

/** The full paths in a script, and those that it takes from the home folder or from its own. */
function pathsIn(script: string, home: string, folder: string): string[] {
  const text = script.replace(/\$\{?HOME\b\}?"?|(?<=\s)~(?=\/)/g, () => home);
  const words = [...text.matchAll(/"([^"\n]+)"|'([^'\n]+)'|[^\s"';|&()<>=]+/g)].map(
    (match) => match[1] ?? match[2] ?? match[0],
  );
  const beside = [...script.matchAll(/(?:[)}]|\$\w+)"?(\/[\w./+-]+)/g)].map((match) =>
    join(folder, match[1] ?? ''),
  );
  return [...words.filter((word) => isAbsolute(word)), ...beside];
}
