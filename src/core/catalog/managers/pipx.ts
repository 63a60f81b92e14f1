import { NAME_VERSION, PYTHON } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const pipx: ManagerRules = {
  ...PYTHON,
  cost: 4,
  line: /^pipx install\b/,
  install: 'install NAME',
  upgrade: 'upgrade BARE',
  reinstall: 'reinstall BARE',
  remove: 'pipx uninstall BARE',
  oneAtATime: true,
  owns: /\/pipx\/venvs\//,
  listing: { argv: ['pipx', 'list', '--short'], line: NAME_VERSION, database: ['~/.local/bin'] },
  toolchain: { installable: true, version: ['python3', '--version'], runtime: 'apart' },
  landing: ({ env, userBin }) => ({ folder: env.PIPX_BIN_DIR || userBin }),
};
