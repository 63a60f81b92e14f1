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
  failures: { 'not-found': /^error: (GET \S+ - 404|No version matching)/m },
  landing: ({ env, host }) => ({
    folder:
      env.BUN_INSTALL_BIN || join(env.BUN_INSTALL || join(env.XDG_CACHE_HOME || host.home, '.bun'), 'bin'),
  }),
};
