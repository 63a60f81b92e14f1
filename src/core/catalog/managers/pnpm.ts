import { join } from 'node:path';
import { msg } from '../../messages/message.ts';
import { NODE } from './families.ts';
import type { ManagerRules } from './rules.ts';

const USUAL_HOME: Record<string, string> = { darwin: 'Library/pnpm', win32: 'AppData/Local/pnpm' };

export const pnpm: ManagerRules = {
  ...NODE,
  line: /^pnpm (install|i|add)\b/,
  install: 'add -g NAME',
  remove: 'pnpm remove -g BARE',
  failures: { 'not-found': /ERR_PNPM_(FETCH_404|NO_MATCHING_VERSION)|\(404 Not Found\)/ },
  owns: /\/pnpm\//,
  async landing(site, file, { name }) {
    const { env, host } = site;
    const version = file && (await site.once(`pnpm version ${file}`, () => site.ask(file, ['--version'])));
    const [major = 0, minor = 0] = (version ?? '').split('.').map(Number);
    const home = env.PNPM_HOME || join(host.home, USUAL_HOME[host.os] ?? '.local/share/pnpm');
    const folder = major >= 11 ? join(home, 'bin') : home;
    return {
      folder,
      // Since 10 it skips a package's build script and exits 0. The option came with 10.4.
      installOptions: major > 10 || (major === 10 && minor >= 4) ? [`--allow-build=${name}`] : undefined,
      // It refuses to install into a folder that is not on the PATH.
      doubt: host.path.includes(folder) ? undefined : msg('install.pnpmSetup'),
    };
  },
};
