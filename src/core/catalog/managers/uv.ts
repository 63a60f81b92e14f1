import { PYTHON } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const uv: ManagerRules = {
  ...PYTHON,
  cost: 3,
  line: /^uv tool install\b/,
  install: 'tool install NAME',
  upgrade: 'tool install --upgrade NAME',
  reinstall: 'tool install --reinstall NAME',
  remove: 'uv tool uninstall BARE',
  oneAtATime: true,
  owns: /\/uv\/tools\//,
  listing: { argv: ['uv', 'tool', 'list'], line: /^(\S+) v(\S+)/gm, database: ['~/.local/bin'] },
  toolchain: { installable: true },
  landing: ({ env, userBin }) => ({ folder: env.UV_TOOL_BIN_DIR || env.XDG_BIN_HOME || userBin }),
};
