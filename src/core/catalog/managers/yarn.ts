import { join } from 'node:path';
import { NODE } from './families.ts';
import { usualLanding } from './npm.ts';
import type { ManagerRules } from './rules.ts';

export const yarn: ManagerRules = {
  ...NODE,
  line: /^yarn (global add|add|install)\b/,
  install: 'global add NAME',
  remove: 'yarn global remove BARE',
  failures: {
    'not-found': /Couldn't find (package|any versions)|: Not found"/,
    unsupported: /is incompatible with this module/,
  },
  owns: /\/yarn\/global\//,
  // Yarn follows Node's prefix where it may write there.
  landing: (site) =>
    usualLanding(site, site.find('npm')).note ? { folder: join(site.host.home, '.yarn/bin') } : {},
};
