import { msg } from '../../messages/message.ts';
import { NODE } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const pnpm: ManagerRules = {
  ...NODE,
  line: /^pnpm (install|i|add)\b/,
  install: 'add -g NAME',
  remove: 'pnpm remove -g BARE',
  owns: /\/pnpm\//,
  landing: ({ env }) => (env.PNPM_HOME ? {} : { doubt: msg('install.pnpmSetup') }),
};
