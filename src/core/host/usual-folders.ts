import { join } from 'node:path';
import { isKegOnly } from '../catalog/managers/brew.ts';
import { npmrcPrefix } from '../catalog/managers/npm.ts';
import { entriesOf, statOf } from '../files/disk.ts';
import type { Host, Os } from './host.ts';
import { splitPath } from './search-path.ts';

const UNIX = [
  ...[
    '.local',
    'go',
    '.cargo',
    '.bun',
    '.deno',
    '.volta',
    '.npm-global',
    '.yarn',
    '.pixi',
    '.nix-profile',
  ].map((folder) => `~/${folder}/bin`),
  ...['.pyenv', '.rbenv', '.asdf', '.local/share/mise'].map((folder) => `~/${folder}/shims`),
  '~/bin',
  '~/.dotnet/tools',
  '~/.nvm/versions/node/*/bin',
  '~/.gem/ruby/*/bin',
  '~/.local/share/gem/ruby/*/bin',
  '/usr/local/bin',
  '/usr/local/go/bin',
  '/usr/sbin',
];

// Apps that hold commands, and are mostly dragged from a disk image.
const MAC_APPS = [
  ...['LibreOffice', 'calibre', 'Inkscape', 'Blender', 'Wireshark', 'Firefox'].map(
    (app) => `${app}.app/Contents/MacOS`,
  ),
  'Docker.app/Contents/Resources/bin',
  'Ollama.app/Contents/Resources',
  'Postgres.app/Contents/Versions/latest/bin',
  'Visual Studio Code.app/Contents/Resources/app/bin',
];

// Where installers put commands. `*` stands for each entry of a folder, the highest version first.
const INSTALL_FOLDERS: Record<Os, string[]> = {
  linux: [...UNIX, '~/.local/share/pnpm/bin', '~/.local/share/pnpm', '/snap/bin', '/usr/games'],
  darwin: [
    ...UNIX,
    '~/Library/pnpm/bin',
    '~/Library/pnpm',
    '~/Library/Python/*/bin',
    '/opt/local/bin',
    '/Library/TeX/texbin',
    '~/.docker/bin',
    ...MAC_APPS.flatMap((folder) => [`/Applications/${folder}`, `~/Applications/${folder}`]),
  ],
  win32: [
    ...['.local', 'go', '.cargo', '.bun', '.deno'].map((folder) => `~/${folder}/bin`),
    '~/scoop/shims',
    '~/.dotnet/tools',
    '~/AppData/Roaming/npm',
    '~/AppData/Local/pnpm/bin',
    '~/AppData/Local/pnpm',
    '~/AppData/Local/Volta/bin',
    '~/AppData/Roaming/Python/*/Scripts',
    '~/AppData/Local/Programs/Python/*',
    '~/AppData/Local/Programs/Python/*/Scripts',
    '~/AppData/Local/Microsoft/WinGet/Links',
  ],
};

const BIN_VARIABLES = ['GOBIN', 'PNPM_HOME', 'PIPX_BIN_DIR', 'UV_TOOL_BIN_DIR', 'XDG_BIN_HOME'];
const PREFIX_VARIABLES = [
  'GOPATH',
  'PNPM_HOME',
  'CARGO_HOME',
  'BUN_INSTALL',
  'NPM_CONFIG_PREFIX',
  'npm_config_prefix',
];

/** The folders that installers use, whether or not they exist or are on a PATH. */
export function installFolders(host: Host): string[] {
  const named = (variable: string): string[] => splitPath(host.env[variable], host.os);
  return [
    ...BIN_VARIABLES.flatMap(named),
    ...[...PREFIX_VARIABLES.flatMap(named), ...splitPath(npmrcPrefix(host.home), host.os)].map((prefix) =>
      join(prefix, 'bin'),
    ),
    // On Windows npm puts commands in the prefix itself.
    ...(host.os === 'win32'
      ? [...named('NPM_CONFIG_PREFIX'), ...splitPath(npmrcPrefix(host.home), host.os)]
      : []),
    ...INSTALL_FOLDERS[host.os].flatMap((pattern) => expandFolders(pattern, host)),
    ...kegOnlyFolders(host),
  ];
}

/** Where Homebrew keeps the commands that it does not link, such as those of node@20. */
export function kegOnlyFolders(host: Host): string[] {
  return homebrewPrefixes(host).flatMap((prefix) => {
    const formulae = entriesOf(join(prefix, 'opt')).filter((formula) => isKegOnly(formula, host.os));
    return newestFirst(formulae).map((formula) => join(prefix, 'opt', formula, 'bin'));
  });
}

/** Such a program finds its app from the path that started it, so no link will do. Its folder holds the app's helpers too. */
export function isInApp(file: string): boolean {
  return /\.app\/Contents\/(MacOS|Resources)\/[^/]+$/.test(file);
}

/** Those that exist. A Mac may have both: Apple silicon's, and Intel's under Rosetta. */
export function homebrewPrefixes(host: Host): string[] {
  const usual: Record<Os, string[]> = {
    darwin: host.arch === 'arm64' ? ['/opt/homebrew', '/usr/local'] : ['/usr/local', '/opt/homebrew'],
    linux: ['/home/linuxbrew/.linuxbrew', '~/.linuxbrew'],
    win32: [],
  };
  const prefixes = usual[host.os].flatMap((pattern) => expandFolders(pattern, host));
  return [...new Set([...splitPath(host.env.HOMEBREW_PREFIX, host.os), ...prefixes])].filter(statOf);
}

/** A pattern that starts at `~` or at the system's root. */
export function expandFolders(pattern: string, { home, root }: Pick<Host, 'home' | 'root'>): string[] {
  const [before = '', after] = pattern.split('*');
  const start = before.startsWith('~') ? join(home, before.slice(1)) : join(root, before);
  if (after === undefined) return [start];
  return newestFirst(entriesOf(start)).map((entry) => join(start, entry, after));
}

export function newestFirst(names: string[]): string[] {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(6, '0'));
  return names.toSorted((a, b) => (padded(a) < padded(b) ? 1 : -1));
}

/** Where a conda prefix keeps its commands. */
export function commandFolders(prefix: string, os: Os): string[] {
  return (os === 'win32' ? ['Library/bin', 'Scripts', 'bin', '.'] : ['bin']).map((each) =>
    join(prefix, each),
  );
}
