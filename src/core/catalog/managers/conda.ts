import { join } from 'node:path';
import { CONDA } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const conda: ManagerRules = {
  ...CONDA,
  program: 'micromamba',
  otherPrograms: ['mamba', 'conda'],
  // Just behind a distribution's manager with sudo, which keeps a tool up to date.
  cost: 11,
  install: 'create -y --override-channels -c conda-forge NAME',
  remove: 'PROGRAM env remove -y',
  // Its packages stay out of the home folder. Only conda can be told to leave the user's list of environments alone.
  variables: (cache) => ({ CONDA_PKGS_DIRS: join(cache, 'conda'), CONDA_REGISTER_ENVS: 'false' }),
  toolchain: { installable: true },
  landing({ data, host }, _file, { name }) {
    const prefix = join(data, 'conda', name);
    return {
      prefix,
      folder: join(prefix, 'bin'),
      options: ['-p', prefix],
      touches: ['.conda/environments.txt', '.local/share/mamba/pkgs/urls.txt'].map((file) =>
        join(host.home, file),
      ),
    };
  },
};
