import type { ManagerRules } from './rules.ts';

export const gem: ManagerRules = {
  registry: 'ruby',
  cost: 6,
  name: /^[a-z\d][\w.-]*$/i,
  line: /^gem install\b/,
  install: 'install --no-document NAME',
  remove: 'gem uninstall --executables --abort-on-dependent BARE',
  failures: {
    permission: /Gem::FilePermissionError/,
    'not-found': /Could not find a valid gem/,
    unsupported: /requires Ruby version/,
    build: /Failed to build gem native extension/,
  },
  listing: {
    argv: ['gem', 'list', '--local'],
    line: /^(\S+) \((?:default: )?([^\s,)]+)/gm,
    database: ['/var/lib/gems', '~/.gem/ruby', '~/.local/share/gem/ruby'].map(
      (root) => `${root}/*/specifications`,
    ),
  },
  toolchain: { installable: true },
  landing: ({ host, userBin }) =>
    host.isRoot || host.os === 'win32'
      ? {}
      : { folder: userBin, options: ['--user-install', '--bindir', userBin] },
};
