import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { realPathOf } from '../../files/disk.ts';
import { msg } from '../../messages/message.ts';
import type { ManagerRules } from './rules.ts';

export const brew: ManagerRules = {
  aliases: ['homebrew', 'cask', 'brew-cask'],
  os: ['darwin', 'linux'],
  notAsRoot: msg('install.brewAsRoot'),
  cost: 0,
  name: /^(?:[a-z\d][\w-]*\/[a-z\d][\w.-]*\/)?[a-z\d][\w.+@-]*$/i,
  // The `@` of python@3.12 is part of the name.
  suffix: /$/,
  line: /^brew (re)?install\b/,
  install: 'install NAME',
  upgrade: 'upgrade NAME',
  reinstall: 'reinstall NAME',
  remove: 'brew uninstall BARE',
  // From version 6 it would ask again what the user has just answered.
  variables: () => ({ HOMEBREW_NO_ASK: '1' }),
  failures: { locked: /has already locked|process is already in progress/ },
  owns: /\/(Cellar|Caskroom)\//,
  listing: {
    argv: ['brew', 'list', '--versions'],
    line: /^(\S+)(?: +\S+)*? +(\S+)$/gm,
    database: ['../Cellar', '../Caskroom', '../opt'],
  },
  landing: (_site, file) => ({ folder: file && dirname(file) }),
  preparations(_site, file, name) {
    const [owner = '', repository, formula] = name.toLowerCase().split('/');
    if (!formula || !file || owner === 'homebrew') return [];
    const folder = join(dirname(realPathOf(file)), '../Library/Taps', owner, `homebrew-${repository}`);
    const tap = `${owner}/${repository}`;
    return existsSync(folder) ? [] : [{ tool: tap, args: ['tap', tap] }];
  },
};
