import { join } from 'node:path';
import { CONDA } from './families.ts';
import type { ManagerRules } from './rules.ts';

export const pixi: ManagerRules = {
  ...CONDA,
  cost: 11,
  install: 'global install -c conda-forge NAME',
  upgrade: 'global update NAME',
  remove: 'pixi global uninstall BARE',
  owns: /\/\.pixi\/bin\/(?!pixi(\.exe)?$)/,
  landing: ({ env, host }) => ({ folder: join(env.PIXI_HOME || join(host.home, '.pixi'), 'bin') }),
};
