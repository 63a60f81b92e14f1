import { SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const apk: ManagerRules = {
  ...SYSTEM,
  distros: ['alpine'],
  line: /^apk add\b/,
  install: 'add NAME',
  upgrade: 'add --upgrade NAME',
  reinstall: 'fix NAME',
  remove: 'apk del BARE',
  failures: {
    locked: /Unable to lock database/,
    network: /temporary error \(try again later\)|DNS: /,
    'not-found': /\(no such package\)/,
    conflict: /unable to select packages/,
  },
  listing: {
    argv: ['apk', 'info', '-v'],
    // Version 3 adds the description.
    line: /^(\S+)-(\d[^-\s]*)-r\d+(?= |$)/gm,
    database: ['/lib/apk/db/installed'],
  },
};
