import { describe, expect, test } from 'vitest';
import { briefNeeds, parse, skillText } from '../../support/skills.ts';

describe('requirements', () => {
  test.each<[string, string[]]>([
    ['', []],
    [
      'metadata: {"openclaw":{"requires":{"bins":["jq"],"anyBins":["rg","ag"],"env":["KEY"],"config":["a.b"]}}}',
      ['command:jq', 'any-command:rg|ag', 'env:KEY', 'config:a.b'],
    ],
    ...['clawdbot', 'moltbot', 'clawdis', 'clawdhub', 'nanobot'].map((vendor): [string, string[]] => [
      `metadata:\n  ${vendor}:\n    requires:\n      bins: [jq]`,
      ['command:jq'],
    ]),
    ['metadata: \'{"openclaw":{"requires":{"bins":["jq"]}}}\'', ['command:jq']],
    ['metadata: |\n  {"openclaw":{"requires":{"bins":["jq"]}}}', ['command:jq']],
    ['metadata:\n  openclaw: \'{"requires":{"bins":["jq"]}}\'', ['command:jq']],
    ["metadata: {openclaw:{emoji:'x',requires:{bins:['jq'],env:'KEY',},},}", ['command:jq', 'env:KEY']],
    ['metadata: {\n  // for search\n  openclaw: { requires: { bins: ["jq"] } },\n}', ['command:jq']],
    ['metadata: {\n"openclaw": {"requires": {"bins": ["jq"]}}\n}', ['command:jq']],
    ['metadata.openclaw:\n  requires: {bins: [jq]}', ['command:jq']],
    ['metadata.openclaw.requires.bins: [jq]', ['command:jq']],
    ['metadata: {requires: {bins: [jq]}}', ['command:jq']],
    ['requires: {bins: jq}', ['command:jq']],
    ['bins: jq, curl', ['command:jq', 'command:curl']],
    ['bins: jq curl', ['command:jq', 'command:curl']],
    ['bins: [“jq”, 7z, g++, true]', ['command:jq', 'command:7z', 'command:g++', 'command:true']],
    ['Metadata: {OpenClaw: {Requires: {Bins: [jq], any_bins: [a, b]}}}', ['command:jq', 'any-command:a|b']],
    ['metadata: {openclaw: {requires: {bins: [new]}}, clawdbot: {requires: {bins: [old]}}}', ['command:new']],
    ['metadata: {openclaw: {emoji: x}, clawdbot: {requires: {bins: [old]}}}', ['command:old']],
    [
      'requires: {bin: a, binaries: [b], commands: [c], envs: [D], optionalEnv: [E]}',
      ['command:a', 'command:b', 'command:c', 'env:D', 'env:E?'],
    ],
    [
      'requires: {python: ["pandas>=2.0,<3"], pip: openpyxl, npm: ["@a/b@^1.2", sharp]}',
      ['python:pandas >=2.0,<3', 'python:openpyxl', 'node:@a/b ^1.2', 'node:sharp'],
    ],
    [
      'requires: {skills: [login], files: [~/notes.md], mcp: [rube]}',
      ['skill:login', 'file:~/notes.md', 'mcp:rube'],
    ],
    [
      'requires: {python: 3.10, node: ">=18", npm: true}',
      ['command:python3 >=3.10', 'command:node >=18', 'command:npm'],
    ],
    [
      'requires: {bins: ["git>=2.0", "node 18+", {name: gh, version: ">= 2.1, < 3"}, {name: jq, version: 1.10}]}',
      ['command:git >=2.0', 'command:node >=18', 'command:gh >=2.1 <3', 'command:jq >=1.10'],
    ],
    [
      'requires: {bins: ["jq (optional)", "rg|ag"], optional: [bird]}',
      ['command:jq?', 'any-command:rg|ag', 'package:bird?'],
    ],
    [
      'requires: {env: {A: the key, B: "optional, for search", C: {required: false}, NAME: x}}',
      ['env:A', 'env:B?', 'env:C?', 'env:NAME'],
    ],
    ['requires: {env: [KEY=hunter2, $OTHER]}', ['env:KEY', 'env:OTHER']],
    ['requires: {bins: [], env: null, note: Nothing}', []],
    [
      'dependencies: [curl, "torch>=2.0", "keep[local]", "numpy~=1.26", "@scope/tool", "python@3.12"]',
      [
        'package:curl',
        'package:torch >=2.0',
        'python:keep',
        'python:numpy ~=1.26',
        'node:@scope/tool',
        'package:python@3.12',
      ],
    ],
    ['dependencies: torch>=2,<3, pandas', ['package:torch >=2 <3', 'package:pandas']],
    ['dependencies: none', []],
    ['dependencies: {requests: ">=2"}', ['package:requests >=2']],
    ['dependencies:\n  command: gh\n  min_version: 2', ['command:gh >=2']],
    [
      'dependencies:\n  - python: [pandas]\n  - env: KEY\n  - jq: ">=1.6"',
      ['python:pandas', 'env:KEY', 'package:jq >=1.6'],
    ],
    ['prerequisites: {commands: [memo], env_vars: [KEY]}', ['command:memo', 'env:KEY']],
    [
      'required_environment_variables: [{name: KEY, prompt: Your key}, {name: URL, optional: true}]',
      ['env:KEY', 'env:URL?'],
    ],
    ['bins: [git]\ndependencies: [{command: git, min_version: 2.30, required: no}]', ['command:git >=2.30']],
    ['base: &tools [jq]\nrequires: {bins: *tools}', ['command:jq']],
  ])('%s', (yaml, needs) => {
    const skill = parse(skillText(yaml));
    expect([briefNeeds(skill), skill.problems, skill.readable]).toEqual([needs, [], 'yes']);
  });

  test.each<[string, number, string]>([
    ['requires:\n  bins: 42', 5, 'expected a name'],
    ['requires:\n  bins:\n    - jq\n    - "$(touch x)"', 7, 'is not a name'],
    ['requires:\n  bnis: [jq]', 5, 'cannot check'],
    ['requires:\n  services: [neo4j]', 5, 'cannot check'],
    ['bins: needs curl and jq', 4, 'is not a name'],
    ['dependencies: [{type: service, name: redis}]', 4, 'expected one of'],
    ['requires: true', 4, 'expected a name'],
    ['dependancies: [jq]', 4, 'Did you mean `dependencies`'],
    ['dependencies:\n  - command: gh\n    min_verison: 2', 6, 'Did you mean `min_version`'],
    ['dependencies:\n  - command: gh\n    min_version: banana', 6, 'not a version'],
    ['dependencies:\n  - command: gh\n    min_version: 3\n    max_version: 2.9', 6, 'no version fits'],
    ['dependencies:\n  - command: gh\n    required: maybe', 6, 'expected true or false'],
    ['dependencies:\n  - type: command', 5, 'expected `command`'],
    ['metadata: \'{"openclaw": {"requires": \'', 4, 'not valid JSON'],
    ['metadata:\n  openclaw:\n    require bins: [jq]', 6, 'not read'],
    ['os: {linux: yes}', 4, 'expected a name'],
    ['entrypoint: ../../evil.sh', 4, "inside the skill's folder"],
    ['parameters:\n  - {name: n, type: number, default: many}', 5, 'expected a number'],
    ['parameters:\n  - {name: n}\n  - {name: n}', 6, 'declared twice'],
    ['parameters:\n  - {name: n}\n  - {name: m, aliases: n}', 6, '`n` is declared twice'],
  ])('%s is read only partly', (yaml, line, message) => {
    expect(parse(skillText(yaml))).toMatchObject({
      readable: 'partly',
      problems: [{ line, message: expect.stringContaining(message) }],
    });
  });

  test('a dependency with one bad value is still checked', () => {
    expect(briefNeeds(parse(skillText('dependencies: [{command: gh, required: maybe}]')))).toEqual([
      'command:gh',
    ]);
  });

  test('what stands where a variable is expected is never repeated', () => {
    expect(JSON.stringify(parse(skillText('requires: {env: [sk-live-123, KEY=hunter2]}')))).not.toMatch(
      /sk-live|hunter2/,
    );
  });
});

test.each<[string, string[], string[]]>([
  ['os: macOS', ['darwin'], []],
  ['os: [mac, Windows, wsl2]\narch: [amd64, aarch64]', ['darwin', 'win32', 'wsl'], ['x64', 'arm64']],
  ['metadata: {clawdbot: {requires: {os: darwin, arch: [x86_64]}}}', ['darwin'], ['x64']],
  ['platforms: [macos, linux]', ['darwin', 'linux'], []],

  ['platforms: [claude-code, cursor]', [], []],
  ['metadata: {platforms: "ios,macos"}', [], []],
  ['os: [linux, any]', [], []],
  ['os: [haiku]', ['haiku'], []],
])('the platform of %s', (yaml, os, arch) => {
  expect(parse(skillText(yaml))).toMatchObject({ os, arch, readable: 'yes' });
});

test("OpenClaw's block gives its keys and recipes", () => {
  const install = [
    { kind: 'brew', formula: 'memo', tap: 'a/b', bins: ['memo'], os: ['macos'] },
    { kind: 'brew', cask: 'bar' },
    { kind: 'node', package: '@a/b' },
    { kind: 'go', module: 'example.com/x@latest' },
    { kind: 'cargo', crate: 'x' },
    { kind: 'apt', packages: ['a', 'b'] },
    { kind: 'uv', package: 'x', from: 'git+https://example.com/x' },
    { kind: 'download', url: 'https://example.com/x.tgz', stripComponents: 1, extract: true },
    { kind: 'exec', command: 'make' },
    { kind: 'manual', instructions: 'Ask IT' },
  ];
  const skill = parse(
    skillText({
      metadata: {
        openclaw: {
          always: true,
          skillKey: 'k',
          primaryEnv: 'KEY',
          homepage: 'https://example.com',
          install,
        },
      },
    }),
  );
  expect(skill).toMatchObject({ always: true, key: 'k', primaryEnv: 'KEY', homepage: 'https://example.com' });
  expect(skill.recipes).toMatchObject([
    { manager: 'brew', name: 'memo', tap: 'a/b', provides: ['memo'], os: ['darwin'] },
    { manager: 'brew', name: 'bar', cask: true },
    { manager: 'npm', name: '@a/b' },
    { manager: 'go', name: 'example.com/x@latest' },
    { manager: 'cargo', name: 'x' },
    { manager: 'apt', name: 'a' },
    { manager: 'apt', name: 'b' },
    { kind: 'shell', text: 'uv tool install --from git+https://example.com/x x' },
    { kind: 'download', url: 'https://example.com/x.tgz', stripComponents: 1, extract: true },
    { kind: 'shell', text: 'make' },
    { kind: 'manual', text: 'Ask IT' },
  ]);
});

test('prose for inference keeps its line', () => {
  expect(
    parse(skillText('compatibility: Requires Node 18+\nallowed-tools: [Read, "Bash(gh:*)"]')).hints,
  ).toEqual([
    { key: 'compatibility', text: 'Requires Node 18+', line: 4 },
    { key: 'allowed-tools', text: 'Read, Bash(gh:*)', line: 5 },
  ]);
});

test('only what OpenClaw itself checks is a gate', () => {
  const gates = (yaml: string) =>
    parse(skillText(yaml)).needs.flatMap(({ name, gate }) => (gate ? name : []));
  const requires = '{requires: {bins: [jq], anyBins: [a, b], env: [KEY], pip: [rich]}}';
  expect(gates(`metadata: {openclaw: ${requires}}\nbins: [gh]`)).toEqual(['jq', 'a|b', 'KEY']);
  expect(gates(`metadata: {moltbot: ${requires}}`)).toEqual([]);
});

test("a skill's hooks are commands for inference", () => {
  const hooks =
    'hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: deno run x.ts\n        - {type: prompt, prompt: Done?}';
  expect(parse(skillText(hooks)).hints).toEqual([{ key: 'hooks', text: 'deno run x.ts', line: 8 }]);
});

test('a `cli` dependency is marked, and so is a command of a manifest that has no type', () => {
  const yaml = 'dependencies: [{command: a, type: cli}, {command: b}, {command: c, type: system}]';
  expect(parse(yaml, 'manifest').needs).toMatchObject([
    { cli: true },
    { cli: true },
    expect.not.objectContaining({ cli: true }),
  ]);
  expect(parse(skillText(yaml)).needs.filter((need) => 'cli' in need)).toMatchObject([{ name: 'a' }]);
});

test('a manifest', () => {
  const text = `name: team-notes
version: 1.10
author: docs-team
entrypoint: ./notes.js
capabilities: [search_notes, read_note]
dependencies:
  - command: sqlite3
    type: system
    min_version: 3.30
    max_version: "4"
    verification: sqlite3 --version
    network: true
    install:
      macos: brew install sqlite3
      linux: apt install sqlite3
      windows: Download it from https://sqlite.org
  - skill: team-login
    required: false
`;
  expect(parse(text, 'manifest')).toMatchObject({
    name: 'team-notes',
    version: '1.10',
    author: 'docs-team',
    program: { kind: 'entrypoint', file: 'notes.js' },
    capabilities: ['search_notes', 'read_note'],
    needs: [
      {
        kind: 'command',
        name: 'sqlite3',
        required: true,
        wanted: '>=3.30 <=4',
        verification: { command: 'sqlite3 --version', network: true },
      },
      { kind: 'skill', name: 'team-login', required: false },
    ],
    recipes: [
      { kind: 'shell', text: 'brew install sqlite3', os: ['darwin'], provides: ['sqlite3'] },
      { kind: 'shell', text: 'apt install sqlite3', os: ['linux'], provides: ['sqlite3'] },
      { kind: 'manual', url: 'https://sqlite.org', os: ['win32'] },
    ],
    problems: [],
    advice: [],
  });
});

describe('programs', () => {
  const fence = (text: string, language = 'bash') => `\`\`\`${language}\n${text}\n\`\`\`\n`;

  test('a single file', () => {
    const yaml = `parameters:
  - { name: deployment, type: string, required: true, description: 部署名 }
  - { name: replicas, type: integer, default: "2" }
  - { name: mode, enum: [fast, 1.10], default: fast }
  - { name: out, type: path, access: write, default: "" }
dependencies:
  - { type: command, name: kubectl }
  - { type: package, manager: brew, name: k9s }
  - { type: python, packages: ["pandas>=2.0", matplotlib], installer: uv }
permissions: { network: yes, read: ~/.kube, env: [KUBECONFIG] }
examples:
  - { input: 扩容网站, args: { deployment: web, replicas: 4 } }`;
    expect(
      parse(
        skillText(yaml, `## 使用说明\n${fence('example')}## 执行逻辑\n${fence('kubectl {{ deployment }}')}`),
        'single-file',
      ),
    ).toMatchObject({
      parameters: [
        { name: 'deployment', type: 'string', required: true, description: '部署名' },
        { name: 'replicas', type: 'number', required: false, default: 2 },
        { name: 'mode', type: 'enum', values: ['fast', '1.10'], default: 'fast' },
        { name: 'out', type: 'path', access: 'write', default: '' },
      ],
      needs: [
        { kind: 'command' },
        { kind: 'package', manager: 'brew' },
        { name: 'pandas', wanted: '>=2.0', installer: 'uv' },
        { name: 'matplotlib' },
      ],
      permissions: { network: true, read: ['~/.kube'], write: [], env: ['KUBECONFIG'] },
      examples: [{ input: '扩容网站', args: { deployment: 'web', replicas: 4 } }],
      program: { kind: 'template', source: 'kubectl {{ deployment }}', line: 23 },
      problems: [],
    });
  });

  test.each([
    'parameters:\n  who: {type: string, required: true}',
    'parameters:\n  type: object\n  properties: {who: {type: string}}\n  required: [who]',
    'parameters:\n  name: who\n  required: true',
  ])('%s', (yaml) => {
    expect(parse(skillText(yaml)).parameters).toEqual([{ name: 'who', type: 'string', required: true }]);
  });

  test.each([
    [`${fence('no')}## 3. Execution (実行)\n${fence('yes')}`, 'yes'],
    [`## Run examples\n${fence('no')}## How to run\n${fence('yes')}`, 'yes'],
    [`## Run\n${fence('yes', '')}## Usage\n${fence('no')}`, 'yes'],
    [`${fence('{}', 'json')}${fence('yes', 'sh')}`, 'yes'],
    ['## Run\n```bash\nleft\nopen\n', 'left\nopen'],
    ['\necho "Hi, {{ name }}!"\n', 'echo "Hi, {{ name }}!"'],
    ['# say it\necho hi\n', '# say it\necho hi'],
    ['cat <<E\n- a list\nE\n', 'cat <<E\n- a list\nE'],
    ['# Title\nSome prose.\n', undefined],
    ['Steps:\n- one\n', undefined],
    [fence('output', ''), undefined],
  ])('the script of %j', (body, source) => {
    const { program } = parse(skillText('', body), 'single-file');
    expect(program?.kind === 'template' ? program.source : program).toBe(source);
  });

  test.each([
    ['a heading', 'a\n\n## Notes\nrm it\n', 'a'],
    ['a title', 'a\n\n# Notes\n\nrm it\n', 'a'],
    ['a rule', 'a\n\nb\n\n---\nrm it\n', 'a\n\nb'],
    ['a quotation', 'a \\\n > out\n\n> rm it\n', 'a \\\n > out'],
    ['the end, past a comment', 'a\n\n# then\nb\n', 'a\n\n# then\nb'],
    ['a heading, though a later block closes it', `a\n\n## Usage\nrm it\n${fence('b')}`, 'a'],
    ['a heading, though a bare fence follows', `a\n\n## Output\nrm it\n${fence('b', '')}`, 'a'],
  ])('a block that is left open ends at %s', (_, rest, source) => {
    expect(parse(skillText('', `## Run\n\`\`\`bash\n${rest}`), 'single-file')).toMatchObject({
      program: { source },
      advice: [{ line: 7, message: expect.stringContaining('never closed') }],
    });
  });

  test('a closed block keeps what looks like prose', () => {
    const source = 'cat <<E\n\n## Report\n\n---\nE';
    expect(parse(skillText('', fence(source)), 'single-file')).toMatchObject({
      program: { source },
      advice: [],
    });
  });

  test.each(['forbid: [kube-system, 1.10]', 'forbidden: "kube-system, 1.10"'])('%s', (yaml) => {
    expect(parse(skillText(`parameters: [{name: space, ${yaml}}]`)).parameters).toMatchObject([
      { forbid: ['kube-system', '1.10'] },
    ]);
  });

  test('two blocks that could each be the script are never guessed between', () => {
    const skill = parse(skillText('', fence('a') + fence('b')), 'single-file');
    expect(skill).toMatchObject({ readable: 'no', problems: [{ code: 'ERR_SKILL_AMBIGUOUS', line: 9 }] });
    expect(skill.program).toBeUndefined();
  });

  test("a folder's SKILL.md is a program only with `parameters` or `entrypoint`", () => {
    expect(parse(skillText('', `## Run\n${fence('x')}`)).program).toBeUndefined();
    expect(parse(skillText('parameters: []', `## Run\n${fence('x')}`)).program).toMatchObject({
      source: 'x',
    });
  });
});
