import { RPM, SYSTEM } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const dnf: ManagerRules = {
  ...SYSTEM,
  aliases: ['yum'],
  distros: ['fedora', 'rhel', 'centos'],
  line: /^(dnf|yum) install\b/,
  install: 'install -y --setopt=install_weak_deps=False NAME',
  upgrade: 'upgrade -y --setopt=install_weak_deps=False NAME',
  reinstall: 'reinstall -y NAME',
  remove: 'dnf remove -y BARE',
  removalCheck: 'rpm -e --test BARE',
  failures: {
    locked: /Failed to obtain (rpm transaction )?lock/,
    'disk-full': /more space (needed )?on the \S+ filesystem/,
    'not-found': /No match for argument|Unable to find a match/,
    'in-the-way': /conflicts with file from package/,
    conflict: /conflicting requests|nothing provides/,
  },
  listing: RPM,
};
