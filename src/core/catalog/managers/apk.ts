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
  failures: { locked: /Unable to lock database/ },
  listing: {
    argv: ['apk', 'info', '-v'],
    line: /^(\S+)-(\d[^-\s]*)-r\d+$/gm,
    database: ['/lib/apk/db/installed'],
  },
};
