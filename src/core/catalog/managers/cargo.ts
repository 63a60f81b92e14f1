import { join } from 'node:path';
import type { ManagerRules } from './rules.ts';

export const cargo: ManagerRules = {
  registry: 'rust',
  cost: 8,
  name: /^[a-z\d][\w-]*(?:@\d[\w.+-]*)?$/i,
  line: /^cargo install\b/,
  install: 'install --locked NAME',
  reinstall: 'install --locked --force NAME',
  remove: 'cargo uninstall BARE',
  failures: {
    'not-found': /could not find `\S+` in registry/,
    'in-the-way': /already exists in destination/,
    unsupported: /requires rustc/,
    build: /failed to compile/,
  },
  owns: /\/\.cargo\/bin\//,
  listing: {
    argv: ['cargo', 'install', '--list'],
    line: /^(\S+) v([^\s:]+)/gm,
    database: ['~/.cargo/.crates.toml'],
  },
  toolchain: {
    installable: true,
    version: ['cargo', '--version'],

    // The first with the 2024 edition.
    current: '1.85',
    updater: ['rustup', 'update'],
    links: true,
  },
  landing: ({ env, host }) => ({
    folder: join(env.CARGO_INSTALL_ROOT || env.CARGO_HOME || join(host.home, '.cargo'), 'bin'),
  }),
};
