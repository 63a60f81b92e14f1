import { msg } from '../../messages/message.ts';
import type { ManagerRules } from './rules.ts';

export const choco: ManagerRules = {
  aliases: ['chocolatey'],
  os: ['win32'],
  asAdministrator: msg('install.chocoAsAdministrator'),
  cost: 10,
  // To Chocolatey, `all` means every package.
  name: /^(?!all$)[a-z\d][\w.-]*$/i,
  line: /^choco install\b/,
  install: 'install NAME -y',
  upgrade: 'upgrade NAME -y',
  reinstall: 'install NAME -y --force',
  remove: 'choco uninstall BARE -y',
  failures: {
    administrator: /not running from an elevated command shell/,
    checksum: /Checksum for .* did not meet/,
    'not-found': /The package was not found with the source/,
  },
  exitCodes: { 1641: 'restart', 3010: 'restart' },
  owns: /\/chocolatey\//i,
  listing: { argv: ['choco', 'list', '--limit-output'], line: /^([^|\s]+)\|(\S+)/gm, database: ['../lib'] },
};
