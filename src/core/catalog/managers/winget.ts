import { SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

const PACKAGE = '--id NAME --exact --source winget --accept-source-agreements --accept-package-agreements';

export const winget: ManagerRules = {
  os: ['win32'],
  cost: 2,
  name: SYSTEM.name,
  line: /^winget install\b/,
  install: `install ${PACKAGE}`,
  upgrade: `upgrade ${PACKAGE}`,
  reinstall: `install ${PACKAGE} --force`,
  remove: 'winget uninstall --id BARE --exact --source winget --accept-source-agreements',
  exitCodes: {
    0x8a150008: 'network',
    0x8a150010: 'unsupported',
    0x8a150011: 'checksum',
    0x8a150014: 'not-found',
    0x8a150019: 'administrator',
    0x8a150102: 'locked',
    0x8a150105: 'disk-full',
    0x8a150107: 'network',
    0x8a150109: 'restart',
    0x8a15010a: 'restart',
    0x8a15010d: 'in-the-way',
  },
  oneAtATime: true,
  owns: /\/WinGet\//i,
  listing: {
    // Without a source it also opens the Store's, and fails until the user has accepted that one's terms.
    argv: ['winget', 'list', '--source', 'winget', '--accept-source-agreements', '--disable-interactivity'],
    line: /\s([\w+-]+\.[\w.+-]*[a-z][\w.+-]*) +(\d\S*)/gi,
    database: [],
  },
};
