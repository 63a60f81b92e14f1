import { apk } from './apk.ts';
import { apt } from './apt.ts';
import { brew } from './brew.ts';
import { bun } from './bun.ts';
import { cargo } from './cargo.ts';
import { choco } from './choco.ts';
import { conda } from './conda.ts';
import { dnf } from './dnf.ts';
import { gem } from './gem.ts';
import { go } from './go.ts';
import { npm } from './npm.ts';
import { pacman } from './pacman.ts';
import { pip } from './pip.ts';
import { pipx } from './pipx.ts';
import { pixi } from './pixi.ts';
import { pnpm } from './pnpm.ts';
import { scoop } from './scoop.ts';
import { uv } from './uv.ts';
import { winget } from './winget.ts';
import { yarn } from './yarn.ts';
import { zypper } from './zypper.ts';

export const RULES = {
  brew,
  apt,
  dnf,
  pacman,
  zypper,
  apk,
  winget,
  scoop,
  choco,
  npm,
  pnpm,
  yarn,
  bun,
  uv,
  pipx,
  pip,
  cargo,
  go,
  gem,
  conda,
  pixi,
};

export type Manager = keyof typeof RULES;

export const MANAGERS = Object.keys(RULES) as Manager[];

// A manager takes a name with one of these endings for a file to install.
const FILE = /\.(rb|json|deb|rpm|apk|nupkg|config|gem|whl|tgz|zip|tar(\.\w+)?)$/i;
const MAX_LENGTH = 214;

/** The manager that a skill means by this word. */
export function managerNamed(word: string | undefined): Manager | undefined {
  return MANAGERS.find((manager) => manager === word || RULES[manager].aliases?.includes(word ?? ''));
}

export function programOf(manager: Manager): string {
  return RULES[manager].program ?? manager;
}

/** The managers that take the same packages as this one. */
export function familyOf(manager: Manager): Manager[] {
  const { registry } = RULES[manager];
  return registry ? MANAGERS.filter((other) => RULES[other].registry === registry) : [manager];
}

export function isPackageName(manager: Manager, name: string): boolean {
  return name.length <= MAX_LENGTH && RULES[manager].name.test(name) && !FILE.test(name);
}

/** The name without its version or extras. A scope's `@` comes first, and stays. */
export function bareName(manager: Manager, name: string): string {
  return name.replace(RULES[manager].suffix ?? /(?<=.)@.*/, '');
}

/** Fills in one of a manager's argument lists. */
export function argumentsFor(manager: Manager, verb: string, names: string[]): string[] {
  const spelled = names.map((name) => RULES[manager].spell?.(name) ?? name);
  const bare = names.map((name) => bareName(manager, name));
  return verb.split(' ').flatMap((word) => (word === 'NAME' ? spelled : word === 'BARE' ? bare : word));
}

/** Reads a command as an install line. `operands` are its program and all its words that are no option. */
export function readInstallWords(
  operands: string[],
  options: string[],
): { manager: Manager; names: string[]; isGlobal: boolean } | undefined {
  const line = operands.join(' ');
  for (const manager of MANAGERS) {
    const { line: start, lineOption, registry } = RULES[manager];
    const verb = start?.exec(line)?.[0].split(' ');
    if (!verb || (lineOption && !options.some((option) => lineOption.test(option)))) continue;
    // Without -g, Node's managers install into the working folder.
    const isGlobal =
      registry !== 'node' || [...verb, ...options].some((word) => /^(-g|(--)?global)$/.test(word));
    return { manager, names: operands.slice(verb.length), isGlobal };
  }
  return undefined;
}
