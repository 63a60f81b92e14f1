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
  owns: /\/chocolatey\//i,
  listing: { argv: ['choco', 'list', '--limit-output'], line: /^([^|\s]+)\|(\S+)/gm, database: ['../lib'] },
};
