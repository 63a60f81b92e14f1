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
  remove: 'winget uninstall --id BARE --exact',
  oneAtATime: true,
  owns: /\/WinGet\//i,
  listing: {
    // Without a source it also opens the Store's, and fails until the user has accepted that one's terms.
    argv: ['winget', 'list', '--source', 'winget', '--accept-source-agreements', '--disable-interactivity'],
    line: /\s([\w+-]+\.[\w.+-]*[a-z][\w.+-]*) +(\d\S*)/gi,
    database: [],
  },
};
