import { PYTHON } from './families.ts';
import type { ManagerRules } from './rules.ts';

/** It is run as a module of the Python that is to get the package. */
export const pip: ManagerRules = {
  ...PYTHON,
  aliases: ['python', 'pip3'],
  cost: 8,
  line: /^(pip3?|python3? pip3?|uv pip) install\b/,
  install: 'install NAME',
  upgrade: 'install --upgrade NAME',
  reinstall: 'install --force-reinstall NAME',
};
