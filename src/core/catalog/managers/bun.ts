import { join } from 'node:path';
import { NODE } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const bun: ManagerRules = {
  ...NODE,
  line: /^bun (install|i|add)\b/,
  install: 'add -g NAME',
  remove: 'bun remove -g BARE',
  owns: /\/\.bun\//,
  toolchain: {},
  landing: ({ env, host }) => ({ folder: join(env.BUN_INSTALL || join(host.home, '.bun'), 'bin') }),
};
