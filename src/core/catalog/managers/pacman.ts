import { NAME_VERSION, SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const pacman: ManagerRules = {
  ...SYSTEM,
  distros: ['arch'],
  line: /^pacman\b/,
  lineOption: /^-Sy?u?$/,
  // Never -Sy: new lists without an upgrade of the whole system break it.
  install: '-S --needed --noconfirm NAME',
  reinstall: '-S --noconfirm NAME',
  remove: 'pacman -Rs --noconfirm BARE',
  failures: {
    locked: /unable to lock database/,
    'stale-system': /database file for '\S+' does not exist|returned error: 404/,
    checksum: /invalid or corrupted package/,
    'not-found': /target not found/,
    'in-the-way': /exists in filesystem/,
    conflict: /could not satisfy dependencies|conflicting dependencies/,
  },
  listing: { argv: ['pacman', '-Q'], line: NAME_VERSION, database: ['/var/lib/pacman/local'] },
};
