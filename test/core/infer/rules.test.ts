import { expect, test } from 'vitest';
import { needKey } from '../../../src/core/skills/need.ts';
import { requires } from '../../support/home.ts';
import { findingsOf, sample, sh } from '../../support/inferred.ts';

type Sample = Parameters<typeof sample>;

const modules = import.meta.glob<object>('../../../src/core/infer/*/*.ts', { eager: true });
const tables = Object.values(modules)
  .flatMap((module) => Object.entries(module))
  .flatMap(([name, table]) => (name.endsWith('_RULES') ? [table as Record<string, () => unknown>] : []));

const script =
  (runner: string, file: string) =>
  (code: string, text = ''): Sample => [
    `${text}\n${sh(`${runner} scripts/${file}`)}`,
    { [`scripts/${file}`]: `${code}\n` },
  ];
const [py, js, bash] = [script('python3', 'a.py'), script('node', 'a.js'), script('bash', 'a.sh')];
const named = (name: string, body: string): Sample => [body, {}, { name }];
const about = (description: string, body: string): Sample => [body, {}, { description }];
const teaching = (body: string) =>
  about('Build applications', `${body}\n\`\`\`python\n${'app.route()\n'.repeat(30)}\`\`\``);
const setup = (...lines: string[]) => `## Setup\n${sh(...lines)}## Use\n`;
const python = (code: string) => `\`\`\`python\n${code}\n\`\`\`\n`;
const busy = sh('curl -s x').repeat(12);
const KEY = 'env:ACME_API_KEY';
const ZONE = 'env:ACME_ZONE';

/** For each rule, a skill in which it decides what becomes of a need. */
const CASES: Record<string, [need: string, verdict: 'required' | 'mention' | 'nothing', ...Sample]> = {
  // Scripts
  'an import with a way round it': [
    'python:rich',
    'mention',
    ...py(
      'try:\n  import rich\nexcept ImportError:\n  try:\n    import blessed\n  except ImportError:\n    sys.exit(1)',
    ),
  ],
  'an import whose failure the script outlives': [
    'python:rich',
    'mention',
    ...py('try:\n  import rich\nexcept ImportError:\n  pass'),
  ],
  'an import whose failure is suppressed': [
    'python:rich',
    'mention',
    ...py('with contextlib.suppress(ImportError):\n  import rich'),
  ],
  'an import in a branch': [
    'python:rich',
    'mention',
    sh('python3 a.py'),
    { 'a.py': 'if fancy:\n  import rich\n', 'requirements.txt': 'rich\n' },
  ],
  'an import that one function makes for itself': [
    'python:rich',
    'mention',
    ...py('def plot():\n  import rich'),
  ],
  'a require whose failure the script outlives': [
    'node:ora',
    'mention',
    ...js("import('ora').catch(() => {});"),
  ],
  'a require for one feature': ['node:ora', 'mention', ...js("function spin() { require('ora'); }")],
  'a program that is looked for first': [
    'command:sox',
    'mention',
    ...py('if not shutil.which("sox"):\n  warn()\nsubprocess.run(["sox"])', 'It uses sox.'),
  ],
  'a program whose failure is passed over': [
    'command:sox',
    'mention',
    ...py('try:\n  subprocess.run(["sox"])\nexcept OSError:\n  pass'),
  ],
  'a program on a rare path': [
    'command:gcc',
    'mention',
    ...py('def build():\n  subprocess.run(["gcc"])\nif blocked():\n  build()'),
  ],
  'a variable with a default': [KEY, 'mention', ...py('k = os.getenv("ACME_API_KEY", "demo")')],
  'a variable that is a switch': [KEY, 'mention', ...js("run(process.env.ACME_API_KEY === 'demo');")],
  'a read that throws': [ZONE, 'required', ...py('os.environ["ACME_ZONE"]')],
  'a variable that is one of several sources': [
    KEY,
    'mention',
    ...py('k = os.getenv("ACME_API_KEY")\nif not k and not login:\n  sys.exit(1)'),
  ],
  'a variable that is then sought elsewhere': [
    KEY,
    'mention',
    ...py('k = os.getenv("ACME_API_KEY")\nif not k:\n  k = open(file)\n  if not k:\n    sys.exit(1)'),
  ],
  'a variable without which the script stops': [
    ZONE,
    'required',
    ...py('k = os.getenv("ACME_ZONE")\nif not k:\n  sys.exit(1)'),
  ],
  'a variable that the script complains of': [
    ZONE,
    'required',
    ...py('k = os.getenv("ACME_ZONE")\ncheck(k, "ACME_ZONE is not set")'),
  ],
  'a variable that the script may do without': [
    KEY,
    'mention',
    ...py('k = os.getenv("ACME_API_KEY")\nif k:\n  sign(k)'),
  ],
  "a service's key that is used untested": [KEY, 'required', ...py('sign(os.getenv("ACME_API_KEY"))')],

  // Shell
  'a branch on whether a command is there': [
    'command:perl',
    'mention',
    ...bash('if command -v jq; then jq .; else perl x; fi'),
  ],
  'a branch on the platform': [
    'command:afplay',
    'mention',
    ...bash('case "$(uname)" in Darwin) afplay x;; esac'),
  ],
  'what is tried after a failure': ['command:wget', 'mention', ...bash('curl x || wget x')],
  'a failure that is excused': ['command:sox', 'mention', ...bash('sox x || true')],
  'a script that hands a variable on': [ZONE, 'required', ...bash('ACME_ZONE="${ACME_ZONE:?}"')],
  "a script's own variable": [KEY, 'nothing', ...bash('export ACME_API_KEY=abc\necho "$ACME_API_KEY"')],
  'a value that an example works out': [KEY, 'nothing', sh('export ACME_API_KEY=$(cat key)')],
  "a service's key that the user is to set": [KEY, 'required', sh('ACME_API_KEY=your-key')],
  'an exported setting that the user is to fill in': [
    'env:ACME_USER',
    'required',
    sh('export ACME_USER=admin'),
  ],
  'a setting that is filled in': [
    ZONE,
    'required',
    ...py('run(os.getenv("ACME_ZONE"))', setup('export ACME_ZONE=eu')),
  ],
  'an expansion that fails when it is unset': [ZONE, 'required', ...bash(': "${ACME_ZONE:?}"')],
  'an expansion with a default': [KEY, 'mention', sh('echo "${ACME_API_KEY:-demo}"')],
  'a key that an example reads': [KEY, 'required', sh('echo "${ACME_API_KEY:-}"')],
  'a variable without which a shell script stops': [
    ZONE,
    'required',
    ...bash('[ -n "$ACME_ZONE" ] || exit 1'),
  ],
  'a variable that a shell script may do without': [
    KEY,
    'mention',
    ...bash('[ -n "$ACME_API_KEY" ] && sign'),
  ],
  'a key that a shell script uses untested': [KEY, 'required', ...bash('echo "$ACME_API_KEY"')],

  // Variables in prose
  'a column that says whether it is required': [
    ZONE,
    'required',
    '| Variable | Required |\n|--|--|\n| `ACME_ZONE` | Yes |',
  ],
  'a column that gives a default': [
    KEY,
    'mention',
    '## Setup\n| Variable | Default |\n|--|--|\n| `ACME_API_KEY` | demo |',
  ],
  'words that give a default': [KEY, 'mention', 'Set `ACME_API_KEY` to override the demo key.'],
  'a variable in an aside': [KEY, 'mention', '## Troubleshooting\nSet `ACME_API_KEY`.'],
  'words that give another route': [KEY, 'mention', 'Set `ACME_API_KEY` or pass `--key`.'],
  'words that deny': [KEY, 'mention', 'Never set `ACME_API_KEY`.'],
  'one of several cases that is described': [
    KEY,
    'mention',
    '- **Service account:** `ACME_API_KEY` is set (typical for servers)',
  ],
  'a key that is demanded': [
    KEY,
    'required',
    'It needs `ACME_API_KEY`.\n' + sh('echo "${ACME_API_KEY:-demo}"'),
  ],
  'a variable that is demanded': [ZONE, 'required', 'The variable `ACME_ZONE` is required.'],
  'a key in the set-up': [KEY, 'required', 'Set `ACME_API_KEY`.'],
  'a setting in the set-up': ['env:ACME_USER', 'required', 'Set the variable `ACME_USER`.'],

  // Is it a command?
  "the skill's own command": ['command:zorbix', 'nothing', sh('zorbix() { :; }', 'zorbix --all')],
  "a subcommand with a well-known tool's name": [
    'command:convert',
    'nothing',
    `${sh('npx zorbix convert a')}Then run \`convert <file>\`.`,
  ],
  'a library that is named like a command': [
    'command:playwright',
    'nothing',
    ...js("require('playwright');", 'Requires Playwright.'),
  ],
  'a well-known tool': ['command:pandoc', 'required', sh('pandoc a')],
  'what an install line brings': [
    'command:deploy',
    'required',
    setup('cargo install deploy') + sh('deploy site'),
  ],
  'a plain word or a stand-in': ['command:my-tool', 'nothing', sh('my-tool --all')],
  "a function, an agent's tool or a file": ['command:web_search', 'nothing', sh('web_search --query x')],
  'what a script runs or the text requires': ['command:zorbix', 'required', ...bash('zorbix a')],
  "the skill's word for its unnamed scripts": [
    'command:zorbix',
    'nothing',
    sh('zorbix --all'),
    { 'scripts/cli.py': '' },
    { name: 'zorbix' },
  ],
  'what the text calls a tool': [
    'command:zorbix',
    'required',
    ...named('zorbix', 'It drives the `zorbix` CLI.'),
  ],
  'a word in shell blocks, often or with options': ['command:zorbix', 'required', sh('zorbix --all')],
  'an inline word that is rare, or beside a script': [
    'command:zorbix',
    'nothing',
    ...named('zorbix', 'Run `zorbix list --all`.'),
  ],
  "an inline word beside the skill's namesake": [
    'command:zorbix',
    'nothing',
    ...named('gh', `${sh('gh api')}It has \`zorbix\`.\n${'Run `zorbix list`.\n'.repeat(3)}`),
  ],
  'an inline topic with options': [
    'command:zorbix',
    'required',
    ...named('zorbix', 'Run `zorbix list --all`.\n'.repeat(2)),
  ],
  'an inline word that the text introduces': [
    'command:zorbix',
    'required',
    `It has \`zorbix\`.\n${'Run `zorbix list`.\n'.repeat(3)}`,
  ],

  // Is it required?
  "what the skill's own program needs": [
    'python:rich',
    'required',
    '',
    { 'a.py': 'import rich' },
    { entrypoint: 'a.py' },
  ],
  'what is called optional': [
    'command:sox',
    'mention',
    `## Requirements\n- \`sox\` (optional)\n## Use\n${sh('sox a b')}`,
  ],
  'what is stated, or run by a script': ['command:sox', 'required', 'Requires `sox`.'],
  "a system's tool that the skill is about": [
    'command:brew',
    'required',
    ...named('homebrew', sh('brew outdated')),
  ],
  'no command': ['command:zorbix', 'nothing', sh('zorbix')],
  'a plain case of a command': ['command:sox', 'required', ...bash('sox a')],
  "the skill's namesake": ['command:sox', 'required', ...named('sox', '## Troubleshooting\n' + sh('sox a'))],
  'a tool in a skill that teaches code': ['command:docker', 'mention', ...teaching(sh('docker ps'))],
  'the interpreter of a script': ['command:python3', 'required', ...py('', busy)],
  'a tool that a script can do without': [
    'command:sox',
    'mention',
    ...bash('command -v sox && sox a', sh('sox a')),
  ],
  "the skill's topic": [
    'command:sox',
    'required',
    ...about('Cuts audio with sox', busy + sh('sox a').repeat(2)),
  ],
  'a tool that an author left out of a list': [
    'command:sox',
    'mention',
    sh('curl -s x').repeat(3) + sh('sox a'),
    {},
    requires({ bins: ['curl'] }),
  ],
  'one of rival tools': ['command:aws', 'mention', sh('aws s3 ls') + sh('gcloud storage ls')],
  'a tool in a fifth of the examples, or in four': ['command:sox', 'required', busy + sh('sox a').repeat(3)],
  'a tool in set-up steps that are all there is': ['command:docker', 'required', setup('docker run acme')],
  'a tool that is set up and used': [
    'command:sox',
    'required',
    setup('sox --version') + busy + sh('sox a').repeat(2),
  ],
  'a tool that the set-up installs': ['command:sox', 'required', setup('brew install sox')],
  'one of many tools in a survey, from which the agent picks': [
    'command:sox',
    'mention',
    ['sox', 'ffmpeg', 'jq', 'pandoc', 'exiftool'].map((tool) => sh(`${tool} a`)).join(''),
  ],
  'a choice in a skill that teaches code': [
    'any-command:curl|wget',
    'nothing',
    ...teaching('Requires `curl` or `wget`.'),
  ],
  'a choice that is stated, run or shown': [
    'any-command:curl|wget',
    'required',
    'Requires `curl` or `wget`.',
  ],
  'an unknown module in a sample': ['python:zorbix', 'nothing', python('import zorbix')],
  'a second way to call what curl does': [
    'python:requests',
    'mention',
    ...about('Extracts text', sh('curl x') + python('import requests')),
  ],
  'a package of the samples that the agent runs': [
    'python:pypdf',
    'required',
    ...about('Extracts text', python('import pypdf')),
  ],
  'a library that npm is to install for the machine': [
    'node:zorbix',
    'required',
    setup('npm install -g zorbix'),
    { 'guide.md': "require('zorbix')" },
  ],
  'a plain case of a package': ['python:rich', 'required', ...py('import rich')],
  "a package for the user's project": ['python:pytest', 'mention', sh('python3 -m pytest')],
  'a listed package that no script imports': [
    'node:vite',
    'mention',
    sh('node a.js'),
    { 'a.js': "require('ora')", 'package.json': '{"dependencies":{"vite":"1"}}' },
  ],
  'a listed package': [
    'python:rich',
    'required',
    sh('python3 a.py'),
    { 'a.py': '', 'requirements.txt': 'rich' },
  ],
  'a package that is set up and used': [
    'python:rich',
    'required',
    setup('pip install rich') + python('import rich') + sh('jq . a').repeat(12),
  ],
  "a package that is the skill's topic": [
    'python:rich',
    'required',
    ...named('rich', python('import rich') + sh('jq . a').repeat(12)),
  ],
  'a package in an example': ['python:markitdown', 'required', sh('python3 -m markitdown a.pdf')],
  'a package that is installed for its command': [
    'python:yt-dlp',
    'mention',
    ...py('', setup('pip install yt-dlp') + sh('yt-dlp x')),
  ],
  'a package that is set up for a runtime in use': [
    'python:rich',
    'required',
    ...py('', setup('pip install rich')),
  ],
  'a variable that the skill sets itself': [
    KEY,
    'nothing',
    sh('ACME_API_KEY=$(cat key)') + sh('echo "$ACME_API_KEY"'),
  ],
  "a variable of the user's project": [KEY, 'mention', ...teaching('Requires `ACME_API_KEY`.')],
  'a plain case of a variable': [
    ZONE,
    'required',
    ...py('os.environ["ACME_ZONE"]', 'The variable `ACME_ZONE` is required.'),
  ],
  'a setting that is asked for and read': [
    ZONE,
    'required',
    setup('export ACME_ZONE=your-zone') + sh('echo "$ACME_ZONE"'),
  ],
  'any other setting': [ZONE, 'nothing', sh('echo "$ACME_ZONE"')],
  'a key with another route': [
    KEY,
    'mention',
    ...py('os.getenv("ACME_API_KEY", "demo")', 'Set `ACME_API_KEY`.'),
  ],
  'a key that a script reads and the text names': [
    KEY,
    'required',
    ...py('k = os.getenv("ACME_API_KEY")\nif k:\n  sign(k)', 'It knows `ACME_API_KEY`.'),
  ],
  'the key of one service among many': [
    KEY,
    'mention',
    setup(...['ACME', 'BETA', 'GAMMA', 'DELTA'].map((name) => `export ${name}_API_KEY=x`)),
  ],
  'a key in a settings file, with nothing to read it': [
    KEY,
    'mention',
    '## Setup\n```env\nACME_API_KEY=x\n```\n',
  ],
  'a tool that is to be installed if it is absent': [
    'command:pdftoppm',
    'required',
    sh('which pdftoppm || brew install poppler'),
  ],
  'a key that is set up or used': [KEY, 'required', setup('export ACME_API_KEY=x')],
  'a standard command with a way round it': [
    'command:sha256sum',
    'nothing',
    ...bash('case $1 in a) sha256sum a;; *) shasum -a 256 a;; esac'),
  ],
  'a standard command that a script runs': ['command:timeout', 'required', ...bash('timeout 5 ls')],
  "a system's command in few examples, beside another tool": [
    'command:launchctl',
    'nothing',
    setup('node bridge.mjs') + sh('launchctl list'),
  ],
  'a standard command in the main examples': ['command:tac', 'required', sh('tac log')],
  'a branch that not every run takes': ['command:sox', 'mention', ...bash('if [ -f a ]; then sox x; fi')],
  'an argument of one run': [
    ZONE,
    'mention',
    ...script('ACME_ZONE=a python3', 'a.py')(
      'os.environ["ACME_ZONE"]',
      'The variable `ACME_ZONE` is required.',
    ),
  ],
  "a variable that the script's usage gives with each run": [
    ZONE,
    'nothing',
    ...bash('# Usage: ACME_ZONE=a ./a.sh\n: "${ACME_ZONE:?}"'),
  ],
  'an argument that the caller of a script gives': ['env:TARGET', 'mention', ...bash(': "${TARGET:?}"')],
  'the package of a command that is used': [
    'command:zorbix-cli',
    'nothing',
    `## Prerequisites\n- \`zorbix-cli\` installed\n## Use\n${sh('zorbix --list')}`,
    {},
    { name: 'zorbix' },
  ],
  'what the text can do without': ['command:sox', 'mention', `${sh('sox a')}If sox is missing, skip this.`],
  'a convenience, or a tool that is only spoken of': ['command:rg', 'mention', sh('rg TODO')],
  'a package that the scripts, which were read, do not import': [
    'python:rich',
    'mention',
    ...py('import yaml', setup('pip install rich')),
  ],
  'the key of another service than the topic, seldom used in a long text': [
    KEY,
    'mention',
    `${sh('export ACME_API_KEY=x')}${'Text.\n'.repeat(250)}`,
  ],
  'a server in a skill that teaches code, or whose job is to set it up': [
    'mcp:shop',
    'mention',
    ...named('setup-shop', sh('claude mcp add shop a')),
  ],
  'a server that the text sets up, and speaks of': [
    'mcp:shop',
    'required',
    ...named('shop', sh('claude mcp add shop a')),
  ],
  'what one mode or option needs': [KEY, 'mention', 'Voice mode needs `ACME_API_KEY`.'],
  "a tool of the user's project": ['command:vite', 'mention', sh('vite build --watch')],
  'a tool in a numbered step': [
    'command:zip',
    'required',
    `## Step 5: Pack it\n${sh('zip -r a .')}${'Text.\n'.repeat(250)}`,
  ],
  'a server that is only spoken of': [
    'mcp:shop',
    'required',
    ...about('Runs the Shop with MCP tools', 'Use the Shop MCP tools.'),
  ],
  'a key that only raises a rate limit': [
    'env:GITHUB_TOKEN',
    'mention',
    ...py('Api(os.getenv("GITHUB_TOKEN"))'),
  ],
  'a tool in an example that the agent must run': [
    'command:soffice',
    'required',
    ...teaching(`You MUST look at it:\n${sh('soffice a')}`),
  ],
  'a library with which a sample makes the document': [
    'node:docx',
    'required',
    '```js\nconst docx = require("docx");\n```',
  ],
  'the skill itself': ['skill:zorbix', 'nothing', ...named('zorbix', 'You must load the `zorbix` skill.')],
  'a plain case of a skill or a server': ['skill:zorbix', 'required', 'You must load the `zorbix` skill.'],
  'a server whose tools are called': ['mcp:shop', 'required', 'Call `mcp__shop__find`.'],
};

test('each rule has a case', () => {
  expect(Object.keys(CASES).sort()).toEqual(tables.flatMap((table) => Object.keys(table)).sort());
});

test.each(Object.entries(CASES))('%s', async (name, [need, verdict, ...written]) => {
  const skill = await sample(...written);
  const verdictNow = () => {
    const { required, mentions, quiet = [] } = findingsOf(skill);
    return [...required, ...quiet.map(needKey)].includes(need)
      ? 'required'
      : mentions.includes(need)
        ? 'mention'
        : 'nothing';
  };
  expect(verdictNow()).toBe(verdict);

  const table = tables.find((each) => name in each)!;
  const rule = table[name]!;
  table[name] = () => undefined;
  const without = verdictNow();
  table[name] = rule;
  expect(without, 'without the rule').not.toBe(verdict);
});
