import { basename, dirname, join } from 'node:path';
import { linkedSites, readVenvConfig } from '../../host/site-packages.ts';
import { statOf } from '../../files/disk.ts';
import type { Env } from '../../host/host.ts';
import { listFolder, realPath } from './paths.ts';

export interface ToolFiles {
  files: string[];
  /** The variables that those tools choose a version or find themselves by. */
  variables: string[];
}

interface VersionManager {
  /** Matches the path of a shim. Its first group is the manager's folder. */
  shim: RegExp;
  /** What it needs within that folder, which may also hold credentials. All of it when absent. */
  parts?: string[];
  /** Relative to the home folder. */
  settings: string[];
  variables: RegExp;
}

const VERSION_MANAGERS: VersionManager[] = [
  {
    shim: /^(.*\/\.?(?:py|rb|nod|go|j|pl)env)\/shims\//,
    settings: ['.python-version', '.ruby-version', '.node-version'],
    variables: /^(?:PY|RB|NOD|GO|J|PL)ENV_(?:ROOT|VERSION)$/,
  },
  {
    shim: /^(.*\/\.?asdf)\/shims\//,
    settings: ['.tool-versions', '.asdfrc'],
    variables: /^ASDF_(?:DIR|DATA_DIR|\w+_VERSION)$/,
  },
  {
    shim: /^(.*\/\.?mise)\/shims\//,
    settings: ['.tool-versions', '.config/mise/config.toml'],
    variables: /^MISE_(?:DATA_DIR|\w+_VERSION)$/,
  },
  { shim: /^(.*\/\.?volta)\/bin\//, settings: [], variables: /^VOLTA_HOME$/ },
  {
    shim: /^(.*\/\.?cargo)\/bin\/(?:rust|cargo)/,
    parts: ['bin'],
    settings: ['.rustup'],
    variables: /^RUSTUP_(?:HOME|TOOLCHAIN)$/,
  },
];

/** What a program in PREFIX/bin loads from PREFIX. Its `etc` and `var` are the user's data. */
const PREFIX_PARTS = [
  'lib',
  'lib64',
  'libexec',
  'share',
  'include',
  'pyvenv.cfg',
  'ssl/cacert.pem',
  'conf/security',
];
const HOMEBREW_PARTS = ['Cellar', 'opt', 'bin', 'lib', 'share', 'etc/openssl@3', 'etc/ca-certificates'];

/** The rest of the installation that an executable belongs to. */
export function installationOf(file: string, { home, env }: { home: string; env: Env }): ToolFiles {
  for (const { shim, parts = [''], settings, variables } of VERSION_MANAGERS) {
    const root = shim.exec(file)?.[1];
    if (root === undefined) continue;
    return {
      files: [...parts.map((part) => join(root, part)), ...settings.map((name) => join(home, name))],
      variables: Object.keys(env).filter((name) => variables.test(name)),
    };
  }
  return { files: [...packageFiles(file, home), ...userPackages(file, home)], variables: [] };
}

function packageFiles(file: string, home: string): string[] {
  const cellar = /^(.*)\/Cellar\//.exec(file)?.[1];
  if (cellar !== undefined) return HOMEBREW_PARTS.map((part) => join(cellar, part));
  const modules = /^.*?\/node_modules(?=\/)/.exec(file)?.[0];
  if (modules !== undefined) return [modules];
  if (!/^s?bin$/.test(basename(dirname(file)))) return [];

  const prefix = dirname(dirname(file));
  // These two are shared by everything, and ~/.local/share holds the key rings.
  if ([home, join(home, '.local')].map(realPath).includes(prefix)) return pythonLibraries(prefix);
  const parts = PREFIX_PARTS.map((part) => join(prefix, part)).filter(statOf);
  return parts.length === 0 ? [] : [dirname(file), ...parts, ...basePython(prefix)];
}

/** The standard library of the Python that a venv was made from. Its `python` may be a copy, which leads nowhere. */
function basePython(venv: string): string[] {
  const bin = readVenvConfig(venv).home;
  return bin?.startsWith('/') ? pythonLibraries(dirname(bin)) : [];
}

/** What `pip install --user` wrote, and the libraries that Skillbar linked into an interpreter's folder in the home. */
function userPackages(file: string, home: string): string[] {
  const inside = (folder: string): string[] => listFolder(folder).map(({ name }) => join(folder, name));
  if (basename(file) === 'node') {
    const folder = join(home, '.node_modules');
    const links = inside(folder).flatMap((path) => (basename(path).startsWith('@') ? inside(path) : path));
    return [folder, ...links.map(realPath)];
  }
  if (!basename(file).startsWith('python')) return [];
  const [libraries, mac] = [pythonLibraries(join(home, '.local')), join(home, 'Library/Python')];
  const sites = [...libraries, ...inside(mac).map((version) => join(version, 'lib/python'))];
  return [...libraries, mac, ...sites.flatMap((site) => linkedSites(join(site, 'site-packages')))];
}

function pythonLibraries(prefix: string): string[] {
  return listFolder(join(prefix, 'lib'))
    .filter(({ name }) => /^(?:lib)?python\d/.test(name))
    .map(({ name }) => join(prefix, 'lib', name));
}
