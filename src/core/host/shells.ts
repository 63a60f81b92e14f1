import { userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { systemProgram } from '../process/system.ts';
import { attempt, entriesOf, statOf } from '../files/disk.ts';
import type { Env, Host } from './host.ts';

/** `$SHELL`, else the account's. Undefined for an account that may not log in. On Windows it is reg.exe. */
export function findLoginShell(env: Env, { os }: Pick<Host, 'os'>): string | undefined {
  if (os === 'win32') return [systemProgram('reg.exe', env)].find(statOf);
  const isFile = (path: string | null | undefined): path is string =>
    Boolean(path?.startsWith('/') && statOf(path)?.isFile());
  const shell = isFile(env.SHELL) ? env.SHELL : attempt(() => userInfo().shell);
  return isFile(shell) && !/^(false|true|nologin)$/.test(basename(shell)) ? shell : undefined;
}

export function windowsPowerShell(env: Env): string | undefined {
  return [systemProgram('WindowsPowerShell/v1.0/powershell.exe', env)].find(statOf);
}

/** The private file, read by the profile, with the keys of agents that have no file for them. */
export function shellKeyFile(home: string, syntax: 'sh' | 'fish'): string {
  // Not among the logs, which people attach to reports, nor in ~/.config, which they keep in git.
  return join(home, '.local/state', `skillbar-keys.${syntax}`);
}

/** The files that decide what a login shell sets, whether or not they exist. */
export function startUpFiles(shell: string, env: Env, { home, root }: Pick<Host, 'home' | 'root'>): string[] {
  const config = env.XDG_CONFIG_HOME || join(home, '.config');
  const under = (folder: string, ...names: string[]): string[] => names.map((name) => join(folder, name));
  const withEntries = (folder: string): string[] => [folder, ...under(folder, ...entriesOf(folder))];
  const etc = join(root, 'etc');
  const zsh = ['zshenv', 'zprofile', 'zshrc', 'zlogin'];
  const own: Record<string, () => string[]> = {
    zsh: () => [
      ...[home, env.ZDOTDIR || join(config, 'zsh')].flatMap((dir) =>
        under(dir, ...zsh.map((name) => `.${name}`)),
      ),
      ...under(etc, ...zsh, ...zsh.map((name) => `zsh/${name}`)),
    ],
    fish: () => [
      ...under(config, 'fish/config.fish', 'fish/fish_variables'),
      ...withEntries(join(config, 'fish/conf.d')),
      join(etc, 'fish/config.fish'),
    ],
    nu: () =>
      [config, join(home, 'Library/Application Support')].flatMap((dir) =>
        under(join(dir, 'nushell'), 'env.nu', 'config.nu', 'login.nu'),
      ),
    tcsh: () => under(home, '.tcshrc', '.cshrc', '.login'),
    csh: () => under(home, '.cshrc', '.login'),
  };
  return [
    // Other shells' files often read these too.
    ...under(home, '.profile', '.bash_profile', '.bash_login', '.bashrc'),
    ...under(etc, 'profile', 'profile.d', 'bash.bashrc', 'environment', 'paths', 'paths.d'),
    shellKeyFile(home, basename(shell) === 'fish' ? 'fish' : 'sh'),
    ...(env.ENV ? [env.ENV] : []),
    ...(own[basename(shell)]?.() ?? []),
  ];
}
