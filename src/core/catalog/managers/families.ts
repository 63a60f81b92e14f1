import type { ManagerRules, PackageListing } from './rules.ts';

export const NAME_VERSION = /^(\S+) +(?:\d+:)?(\S+)/gm;

/** What the distributions' own managers share. */
export const SYSTEM = {
  cost: 1,
  // A last `-` would tell apt to remove the package.
  name: /^[a-z\d](?:[\w.+-]*[a-z\d+])?$/i,
  owns: /^\/(usr\/(?!local\/)|s?bin\/)/,
} satisfies Partial<ManagerRules>;

export const RPM: PackageListing = {
  argv: ['rpm', '-qa', '--qf', '%{NAME} %{VERSION}\\n'],
  line: NAME_VERSION,
  database: ['/var/lib/rpm/rpmdb.sqlite', '/var/lib/rpm/Packages', '/usr/lib/sysimage/rpm/Packages.db'],
};

export const NODE = {
  registry: 'node',
  cost: 5,
  name: /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?:@[\^~]?[a-z\d][\w.+-]*)?$/i,
  file: '.tgz',
  toolchain: { version: ['node', '--version'], current: '22' },
} satisfies Partial<ManagerRules>;

export const PYTHON = {
  registry: 'python',
  name: /^[a-z\d][\w.-]*(?:\[[\w.,-]+\])?(?:(?:[<>]=?|[=!~]=)\d[\d.*]*(?:(?:a|b|rc|post|dev)[\d.]*)*(?:\+\w{1,12})?(?:,(?=[<>=!~])|$))*$/i,
  suffix: /[[<>=!~].*/,
  file: '.whl',
  // pip's words, then uv's.
  failures: {
    'not-found': /No matching distribution found|was not found in the /,
    conflict: /ResolutionImpossible|No solution found/,
    build: /Failed (to build|building wheel)|metadata-generation-failed/,
  },
} satisfies Partial<ManagerRules>;

/** Only conda-forge is used. A line in a skill's text is never read as one for it, since it may mean another channel. */
export const CONDA = {
  registry: 'conda',
  name: /^[a-z\d][\w.-]*$/,
  oneAtATime: true,
  failures: {
    'not-found': /does not exist \(perhaps a typo|PackagesNotFoundError|No candidates were found/,
    conflict: /Could not solve for environment|Cannot solve the request/,
  },
} satisfies Partial<ManagerRules>;
