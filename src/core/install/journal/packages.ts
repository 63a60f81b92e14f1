import { basename, isAbsolute } from 'node:path';
import { listAt, textAt, valueAt } from '../../files/data.ts';
import { attempt, realPathOf } from '../../files/disk.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { probe } from '../../process/probe.ts';
import type { Argv, CommandTask, Step } from '../plan.ts';
import type { PackagesEffect } from './effect.ts';

export interface InstalledPackage {
  /** For each of its requirements, the packages of which one must be there. */
  requires: string[][];
  /** Somebody asked for it by name. */
  isManual: boolean;
  /** An interrupted dpkg has not set it up, or has even left it half unpacked. */
  isUnfinished?: boolean;
  isDamaged?: boolean;
}

/** All that has files in one manager's store, by name. */
export type PackageGraph = Map<string, InstalledPackage>;

type Ask = (...argv: Argv) => Promise<string | undefined>;

// Homebrew takes seconds.
const TIMEOUT_SECONDS = 60;

const DPKG_FIELDS = '${db:Status-Abbrev}\\t${Package}\\t${Provides}\\t${Pre-Depends},${Depends}\\n';

// Only what pip could remove: a virtual environment's own packages, or else the user's.
const PYTHON_GRAPH = `import json, site, sys, sysconfig
from importlib.metadata import distributions
own = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")] if sys.prefix != sys.base_prefix else [site.getusersitepackages()]
print(json.dumps([[each.metadata["Name"] or "", each.read_text("REQUESTED") is not None, each.requires or []] for each in distributions(path=own)]))`;

/** Where a command puts its packages, if that store can say what depends on what. */
export function storeOf(via: Step['via'] | undefined, { argv }: CommandTask): string | undefined {
  if (via === 'apt' || via === 'brew') return via;
  if (argv[1] === '-m' && argv[2] === 'pip') return argv[0];
  return argv[1] === 'pip' && argv[3] === '--python' ? argv[4] : undefined;
}

/** For a command whose last word is the first of these packages. */
export function packagesEffect(store: string, task: CommandTask, packages: string[]): PackagesEffect {
  const argv = task.argv.slice(0, -1) as Argv;
  return {
    kind: 'packages',
    store,
    remove: { ...task, argv },
    names: packages.map((name) => nameIn(store, name)),
    brought: [],
  };
}

/** A word of a command line as its store lists it. */
export function nameIn(store: string, word: string): string {
  if (!isAbsolute(store))
    return basename(word)
      .replace(/[=:].*/, '')
      .toLowerCase();
  return (/^[\w.-]*/.exec(word)?.[0] ?? '').replace(/[-_.]+/g, '-').toLowerCase();
}

/** Undefined when the manager does not answer. */
export async function packageGraph(context: ScanContext, store: string): Promise<PackageGraph | undefined> {
  const ask = asker(context);
  if (store === 'apt') return debianGraph(ask);
  const answer = await (store === 'brew'
    ? ask('brew', 'info', '--json=v2', '--installed')
    : ask(store, '-c', PYTHON_GRAPH));
  const data = attempt((): unknown => JSON.parse(answer ?? ''));
  return attempt(() => (store === 'brew' ? brewGraph(data) : pythonGraph(store, data)));
}

/** The packages that hold these programs. */
export async function ownersOf(context: ScanContext, store: string, programs: string[]): Promise<string[]> {
  const paths = [...new Set(programs.flatMap((path) => [path, realPathOf(path)]))];
  if (store === 'brew')
    return paths.flatMap((path) => /\/(?:Cellar|Caskroom)\/([^/]+)/.exec(path)?.[1] ?? []);
  const toolbox = toolboxFor(context);
  const dpkg = store === 'apt' && paths.length > 0 && toolbox.find('dpkg-query');
  if (!dpkg) return [];
  // A package may list /bin for what lies in /usr/bin. One path that no package holds makes the exit code 1.
  const spellings = paths.flatMap((path) => [path, path.replace(/^\/usr(?=\/s?bin\/)/, '')]);
  const argv: Argv = [dpkg, '--search', ...new Set(spellings)];
  const { stdout } = await probe({ argv, env: toolbox.env, timeoutSeconds: TIMEOUT_SECONDS });
  return [...stdout.matchAll(/^([^\s:]+)\S*: \//gm)].map(([, name = '']) => name);
}

/** Those of `candidates` that must stay, each with a package that needs it. */
export function neededAmong(graph: PackageGraph, candidates: ReadonlySet<string>): Map<string, string> {
  const needed = new Map<string, string>();
  const staying = new Set([...graph.keys()].filter((name) => !candidates.has(name)));
  // A set's loop also visits what is added to it meanwhile.
  for (const name of staying) {
    for (const choices of graph.get(name)?.requires ?? []) {
      const first = choices.some((each) => staying.has(each))
        ? undefined
        : choices.find((each) => graph.has(each));
      if (first === undefined) continue;
      needed.set(first, name);
      staying.add(first);
    }
  }
  return needed;
}

function asker(context: ScanContext): Ask {
  const toolbox = toolboxFor(context);
  return async (program, ...args) => {
    const file = isAbsolute(program) ? program : toolbox.find(program);
    if (!file) return undefined;
    const { code, stdout } = await probe({
      argv: [file, ...args],
      env: toolbox.env,
      timeoutSeconds: TIMEOUT_SECONDS,
    });
    return code === 0 ? stdout : undefined;
  };
}

// From dpkg, since apt answers nothing while an interrupted install has left dependencies unmet.
async function debianGraph(ask: Ask): Promise<PackageGraph | undefined> {
  const [listing, automatic] = await Promise.all([
    ask('dpkg-query', '-W', '-f', DPKG_FIELDS),
    ask('apt-mark', 'showauto'),
  ]);
  if (listing === undefined || automatic === undefined) return undefined;
  const namesIn = (list: string, between: string): string[] =>
    list.split(between).flatMap((each) => /[^\s:(]+/.exec(each)?.[0] ?? []);
  // `n` is not installed, and `c` has left only its configuration.
  const rows = listing
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([status = '']) => /^.[^nc]/.test(status));
  const providers = new Map<string, string[]>();
  for (const [, name = '', provides = ''] of rows)
    for (const virtual of namesIn(provides, ','))
      providers.set(virtual, [...(providers.get(virtual) ?? []), name]);
  const marked = new Set(namesIn(automatic, '\n'));
  const graph: PackageGraph = new Map();
  for (const [status = '', name = '', , depends = ''] of rows) {
    const requires = depends
      .split(',')
      .map((choices) => namesIn(choices, '|').flatMap((each) => [each, ...(providers.get(each) ?? [])]));
    // One name can be installed for two processors.
    graph.set(name, {
      requires: [...(graph.get(name)?.requires ?? []), ...requires],
      isManual: !marked.has(name),
      isUnfinished: status[1] !== 'i',
      isDamaged: status[2] === 'R',
    });
  }
  return graph;
}

function brewGraph(data: unknown): PackageGraph | undefined {
  if (!valueAt(data, 'formulae')) return undefined;
  const each = (names: unknown[]): string[][] => names.map((name) => [basename(String(name))]);
  const formulae = listAt(data, 'formulae').map((formula): [string, InstalledPackage] => {
    const kegs = listAt(formula, 'installed');
    const dependencies = kegs.flatMap((keg) => listAt(keg, 'runtime_dependencies'));
    return [
      textAt(formula, 'name') ?? '',
      {
        requires: each(dependencies.map((dependency) => valueAt(dependency, 'full_name'))),
        isManual: kegs.some((keg) => valueAt(keg, 'installed_on_request') === true),
      },
    ];
  });
  const casks = listAt(data, 'casks').map((cask): [string, InstalledPackage] => [
    textAt(cask, 'token') ?? '',
    {
      requires: each(['formula', 'cask'].flatMap((kind) => listAt(cask, 'depends_on', kind))),
      isManual: true,
    },
  ]);
  return new Map([...formulae, ...casks]);
}

// A requirement of an extra counts too, since nothing records which extras were asked for.
function pythonGraph(store: string, data: unknown): PackageGraph {
  return new Map(
    (data as [string, boolean, string[]][]).map(([name, isManual, requires]) => [
      nameIn(store, name),
      { requires: requires.map((each) => [nameIn(store, each)]), isManual },
    ]),
  );
}
