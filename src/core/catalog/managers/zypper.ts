import { RPM, SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const zypper: ManagerRules = {
  ...SYSTEM,
  distros: ['suse', 'opensuse', 'sles'],
  line: /^zypper in(stall)?\b/,
  install: '--non-interactive install --no-recommends NAME',
  upgrade: '--non-interactive update --no-recommends NAME',
  reinstall: '--non-interactive install --no-recommends --force NAME',
  remove: 'rpm -e BARE',
  failures: {
    locked: /System management is locked/,
    'not-found': /No provider of '/,
    conflict: /nothing provides|conflicts with/,
  },
  listing: RPM,
};
