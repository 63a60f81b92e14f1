import { RPM, SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const zypper: ManagerRules = {
  ...SYSTEM,
  distros: ['suse', 'opensuse', 'sles'],
  line: /^zypper in(stall)?\b/,
  install: '--non-interactive install --no-recommends NAME',
  upgrade: '--non-interactive update --no-recommends NAME',
  reinstall: '--non-interactive install --no-recommends --force NAME',
  remove: 'zypper --non-interactive remove --clean-deps BARE',
  removalCheck: 'rpm -e --test BARE',
  failures: { 'in-the-way': /File conflicts happen/, conflict: /nothing provides|conflicts with/ },
  exitCodes: { 7: 'locked', 104: 'not-found' },
  listing: RPM,
};
