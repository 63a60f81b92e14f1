import { dirname, join } from 'node:path';
import { isUsersOwn, realPathOf, statOf, textOf } from '../../files/disk.ts';
import { expandHome } from '../../files/home-path.ts';
import { msg } from '../../messages/message.ts';
import { NODE } from './families.ts';
import type { Landing, ManagerRules, PackageInfo, Site } from './rules.ts';

export const npm: ManagerRules = {
  ...NODE,
  aliases: ['node'],
  cost: 3,
  line: /^npm (install|i|add|ci|link)\b/,
  install: 'install -g NAME',
  remove: 'npm uninstall -g BARE',
  caveat: [/had install scripts blocked/, msg('install.scriptsBlocked')],
  failures: {
    'not-found': /\bcode (E404|ETARGET)\b/,
    'in-the-way': /\bcode EEXIST\b/,
    conflict: /\bcode ERESOLVE\b/,
    unsupported: /(error|ERR!) code (EBADPLATFORM|EBADENGINE)\b/,
  },
  owns: /\/(lib\/node_modules|Roaming\/npm)\//,
  toolchain: { ...NODE.toolchain, installable: true, runtime: 'brings-it' },
  async landing(site, file, info) {
    const landing = clearOfRivals(
      site,
      site.once(`npm landing ${file}`, () => usualLanding(site, file)),
      info,
    );
    return { ...landing, installOptions: await scriptOptions(site, file, info.name) };
  },
};

/** From version 12 npm skips a package's install script, and exits 0, unless the package is allowed by name. */
export async function scriptOptions(site: Site, file: string | undefined, name: string): Promise<string[]> {
  const version =
    file &&
    (await site.once(`npm version ${file}`, async () => {
      const manifest =
        textOf(join(realPathOf(file), '../../package.json')) ??
        textOf(join(file, '../node_modules/npm/package.json'));
      // Starting npm takes longer than a whole scan, but only it can tell what is behind a shim.
      return /shims|volta/i.test(file)
        ? site.ask(file, ['--version'])
        : /"version": *"(\d+)/.exec(manifest ?? '')?.[1];
    }));
  return parseInt(version ?? '') >= 12 ? [`--allow-scripts=${name}`] : [];
}

/** npm refuses to replace a file that is not that package's, such as the system's `sg` for ast-grep. */
function clearOfRivals(site: Site, usual: Landing, { name, commands }: PackageInfo): Landing {
  const rival = commands
    .flatMap((command) => (usual.folder ? join(usual.folder, command) : []))
    .find((path) => statOf(path)?.size && !realPathOf(path).includes(`/node_modules/${name}/`));
  if (!rival) return usual;
  return usual.folder === site.userBin
    ? { ...usual, doubt: msg('install.npmRival', { rival }) }
    : { ...ownLanding(site), note: msg('install.npmRivalAvoided', { rival }) };
}

// Never sudo: its PATH lacks a version manager's Node, and it leaves root's files in the user's cache.
export function usualLanding(site: Site, file: string | undefined): Landing {
  if (site.host.os === 'win32') return {};
  if (!file) return ownLanding(site);
  const prefix = prefixOf(site, file);
  if (prefix === undefined) return {};
  if (prefix.startsWith(site.data)) return ownLanding(site);
  if (site.host.isRoot || [join(prefix, 'bin'), join(prefix, 'lib/node_modules')].every(isUsersOwn))
    return { folder: join(prefix, 'bin') };
  return { ...ownLanding(site), note: msg('install.npmFolderClosed', { prefix }) };
}

/** The prefix for global packages that ~/.npmrc names, if any. */
export function npmrcPrefix(home: string): string | undefined {
  const prefix = /^prefix\s*=\s*"?([^"\r\n]+)/m.exec(textOf(join(home, '.npmrc')) ?? '')?.[1];
  return prefix?.trim().replace(/^(~|\$\{HOME\})/, home);
}

function ownLanding({ userBin }: Site): Landing {
  return {
    folder: userBin,
    options: ['--prefix', dirname(userBin)],
    touches: [join(userBin, '../lib/node_modules')],
  };
}

// Read from disk, since `npm prefix -g` takes longer than a whole scan. Undefined behind a version manager's shim.
function prefixOf({ env, host }: Site, file: string): string | undefined {
  const set = env.npm_config_prefix || env.NPM_CONFIG_PREFIX || npmrcPrefix(host.home);
  if (set) return expandHome(set, host.home);
  const real = realPathOf(file);
  // Debian patches its npm to keep out of /usr, and Homebrew's keeps out of the Cellar.
  if (real.startsWith('/usr/share/nodejs/')) return '/usr/local';
  return /^(.+?)\/(?:Cellar\/.+\/)?lib(?:64)?\/node_modules[^/]*\/npm\//.exec(real)?.[1];
}
