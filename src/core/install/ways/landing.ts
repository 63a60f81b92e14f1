import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { realPathOf, statOf } from '../../files/disk.ts';
import { expandHome } from '../../files/expand-home.ts';
import { npmrcPrefix } from '../../host/usual-folders.ts';
import type { Manager } from '../../skills/recipe.ts';
import type { Machine } from './machine.ts';
import { bareName } from './package-names.ts';
import { userBin } from './path-way.ts';

/** Where a manager puts commands, when that is known, and the options that send them there. */
interface Landing {
  folder?: string;
  options?: string[];
  note?: string;
  doubt?: string;
}

/** `file` is the manager's executable, and absent when an earlier step is to install it. */
export async function landingOf(machine: Machine, manager: Manager, file?: string): Promise<Landing> {
  const { env, host } = machine;
  const under = (root: string | undefined, otherwise: string): Landing => ({
    folder: join(root || join(host.home, otherwise), 'bin'),
  });
  switch (manager) {
    case 'brew':
      return { folder: file && dirname(file) };
    case 'npm':
      return machine.once(`npm landing ${file}`, () => npmLanding(machine, file));
    case 'pnpm':
      return env.PNPM_HOME
        ? {}
        : { doubt: 'pnpm has no folder for global commands until you run `pnpm setup`.' };
    case 'yarn':
      // Yarn follows Node's prefix where it may write there.
      return host.os !== 'win32' && npmLanding(machine, machine.find('npm')).note
        ? under(undefined, '.yarn')
        : {};
    case 'bun':
      return under(env.BUN_INSTALL, '.bun');
    case 'uv':
      return { folder: env.UV_TOOL_BIN_DIR || env.XDG_BIN_HOME || userBin(host) };
    case 'pipx':
      return { folder: env.PIPX_BIN_DIR || userBin(host) };
    case 'cargo':
      return under(env.CARGO_INSTALL_ROOT || env.CARGO_HOME, '.cargo');
    case 'go': {
      const answer = file && (await machine.ask(file, ['env', 'GOBIN', 'GOPATH']));
      const [bin = env.GOBIN, roots = env.GOPATH] = (answer ?? '')
        .split(/\r?\n/)
        .map((line) => (isAbsolute(line) ? line : undefined));
      return bin ? { folder: bin } : under(roots?.split(delimiter)[0], 'go');
    }
    case 'gem':
      return host.isRoot || host.os === 'win32'
        ? {}
        : { folder: userBin(host), options: ['--user-install', '--bindir', userBin(host)] };
    default:
      return {};
  }
}

/** npm refuses to replace a file that is not that package's, such as the system's `sg` for ast-grep. */
export function clearOfRivals(machine: Machine, landing: Landing, name: string, command?: string): Landing {
  const { folder } = landing;
  if (!folder) return landing;
  const bare = bareName('npm', name);
  const rival = (machine.catalog.byPackage(bare, 'npm')?.commands ?? (command ? [command] : []))
    .map((each) => join(folder, each))
    .find((file) => statOf(file)?.size && !realPathOf(file).includes(`/node_modules/${bare}/`));
  if (!rival) return landing;
  return folder === userBin(machine.host)
    ? { ...landing, doubt: `npm will not replace ${rival}: remove that first.` }
    : { ...ownLanding(machine), note: `npm will not replace ${rival}, so this goes into ~/.local.` };
}

function ownLanding({ host }: Machine): Landing {
  return { folder: userBin(host), options: ['--prefix', dirname(userBin(host))] };
}

// Never sudo: its PATH lacks a version manager's Node, and it leaves root's files in the user's cache.
function npmLanding(machine: Machine, file: string | undefined): Landing {
  const { host } = machine;
  if (host.os === 'win32') return {};
  const own = ownLanding(machine);
  if (!file) return own;
  const prefix = npmPrefix(machine, file);
  if (prefix === undefined) return {};
  if (prefix.startsWith(machine.session.places.data)) return own;
  if (host.isRoot || [join(prefix, 'bin'), join(prefix, 'lib/node_modules')].every(isUsersOwn))
    return { folder: join(prefix, 'bin') };
  return { ...own, note: `npm's own folder, ${prefix}, is not yours to write, so this goes into ~/.local.` };
}

// Read from disk, since `npm prefix -g` takes longer than a whole scan. Undefined behind a version manager's shim.
function npmPrefix({ env, host }: Machine, file: string): string | undefined {
  const set = env.npm_config_prefix || env.NPM_CONFIG_PREFIX || npmrcPrefix(host)[0];
  if (set) return expandHome(set, host.home);
  const real = realPathOf(file);
  // Debian patches its npm to keep out of /usr, and Homebrew's keeps out of the Cellar.
  if (real.startsWith('/usr/share/nodejs/')) return '/usr/local';
  return /^(.+?)\/(?:Cellar\/.+\/)?lib(?:64)?\/node_modules[^/]*\/npm\//.exec(real)?.[1];
}

/** Whether a user who is not root can write there, or make it. */
export function isUsersOwn(path: string): boolean {
  if (!existsSync(path)) return dirname(path) !== path && isUsersOwn(dirname(path));
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & constants.S_IWUSR) !== 0;
  } catch {
    return false;
  }
}
