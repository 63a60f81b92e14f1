import { RPM, SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const dnf: ManagerRules = {
  ...SYSTEM,
  aliases: ['yum'],
  distros: ['fedora', 'rhel', 'centos'],
  line: /^(dnf|yum) install\b/,
  install: 'install -y NAME',
  upgrade: 'upgrade -y NAME',
  reinstall: 'reinstall -y NAME',
  remove: 'rpm -e BARE',
  listing: RPM,
};
