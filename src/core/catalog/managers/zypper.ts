import { RPM, SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const zypper: ManagerRules = {
  ...SYSTEM,
  distros: ['suse', 'opensuse', 'sles'],
  line: /^zypper in(stall)?\b/,
  install: '--non-interactive install NAME',
  upgrade: '--non-interactive update NAME',
  reinstall: '--non-interactive install --force NAME',
  remove: 'rpm -e BARE',
  failures: { locked: /System management is locked/ },
  listing: RPM,
};
