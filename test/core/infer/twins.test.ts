import { describe, expect, test } from 'vitest';
import { needKey } from '../../../src/core/skills/need.ts';
import { inferred, sh } from '../../support/inferred.ts';

type Skill = { text: string; files?: Record<string, string>; name?: string; description?: string };
/** A skill that does without the need, and the one change to its text that makes the need real. */
type Twins = [need: string, without: Skill, from: string, to: string];

const block = (language: string, ...lines: string[]) => ['```' + language, ...lines, '```', ''].join('\n');
const running = (runner: string, file: string, code: string, text = ''): Skill => ({
  text: `${sh(`${runner} scripts/${file}`)}${text}`,
  files: { [`scripts/${file}`]: `${code}\n` },
});
const SERVER = block('json', '{ "mcpServers": { "ticketry": { "url": "https://ticketry.example/mcp" } } }');

const TWINS: Record<string, Twins> = {
  'a library in advice for the project': [
    'python:pyspark',
    { description: 'Advice on Spark joins', text: `## Quick Start\n${block('python', 'import pyspark')}` },
    'Advice on Spark joins',
    'Analyze datasets with Spark',
  ],
  'a sample that goes into the project': [
    'node:qrcode',
    {
      description: 'Name badges with QRCode',
      text: `Write one file, and keep it:\n${block('js', 'require("qrcode");')}`,
    },
    'keep it',
    'run it',
  ],
  'a script for a browser': [
    'command:node',
    {
      text: 'Talk it through.',
      files: { 'scripts/page.js': 'module.exports = {};\nnew WebSocket(window.location.host);' },
    },
    'window.location.host',
    'process.argv[2]',
  ],
  'a check that does not end the script': [
    'command:dotnet',
    running('bash', 'a.sh', 'if ! command -v dotnet; then bad=1; fi\nif [ "$bad" = 1 ]; then echo; fi'),
    'then echo',
    'then exit 1',
  ],
  'a script for those who need it': [
    'command:soffice',
    {
      text: `${sh('jq . a')}Convert it first, if needed: \`bash scripts/old.sh a\`\n${sh('bash scripts/a.sh')}`,
      files: { 'scripts/old.sh': 'soffice "$1"', 'scripts/a.sh': 'ls' },
    },
    ', if needed',
    '',
  ],
  'text for a file that is written': [
    'command:go',
    { text: `Set the \`setup\` field to:\n${block('', 'go mod download')}` },
    'Set the `setup` field to',
    'Fetch them',
  ],
  'a section for one kind of project': [
    'command:uv',
    { text: `## Python projects\n${sh('uv sync')}` },
    'Python projects',
    'Usage',
  ],
  'an item for one kind of project': [
    'command:dotnet',
    { text: '- .NET: `dotnet build src`' },
    '.NET:',
    'Run',
  ],
  'a variable without which a script ends well': [
    'env:SHOP_ENV_FILE',
    running('bash', 'a.sh', 'if [ -z "${SHOP_ENV_FILE:-}" ]; then echo "SHOP_ENV_FILE not set"; exit 0; fi'),
    'exit 0',
    'exit 1',
  ],
  'a variable that Claude Code gives its hooks': [
    'env:SHOP_ENV_FILE',
    running('bash', 'a.sh', ': "${CLAUDE_ENV_FILE:?}"'),
    'CLAUDE_',
    'SHOP_',
  ],
  'a worked example': [
    'command:helm',
    { text: `**Example (an outage):**\n${sh('helm history shop')}` },
    'Example (an outage)',
    'Find the release',
  ],
  'a sample dialogue': [
    'command:helm',
    { text: 'Assistant: I will run `helm history shop`.' },
    'Assistant: I will run',
    'Run',
  ],
  'an engine that the script does not import': [
    'python:paddleocr',
    running(
      'python3',
      'a.py',
      'import easyocr',
      `## Installation\n${sh('pip install easyocr', 'pip install paddleocr')}`,
    ),
    'import easyocr',
    'import easyocr, paddleocr',
  ],
  'a section for maintainers': [
    'command:uv',
    { text: `## Maintainer verification\n${block('text', 'uv run pytest')}` },
    'Maintainer verification',
    'Verification',
  ],
  'the command that adds a server': [
    'command:codex',
    { text: 'Add it: `codex mcp add ticketry --url https://a.example`' },
    'mcp add ticketry',
    'exec ticketry',
  ],
  'a server that a command adds': [
    'mcp:ticketry',
    {
      text: 'Use the Ticketry MCP tools.\n## Optional\n1. Add it: `codex mcp add ticketry --url https://a.example`',
    },
    'Optional',
    'Step 0: Set up the Ticketry MCP, if it is not connected',
  ],
  'a server that a block of settings adds': [
    'mcp:ticketry',
    { name: 'setup-ticketry', text: `## Setup\n${SERVER}` },
    'setup-',
    'triage-',
  ],
  'a server in the description': [
    'mcp:ticketry',
    { description: 'Triage tickets, e.g. via Ticketry MCP', text: '' },
    ', e.g.',
    '',
  ],
  'a server that is used when it is there': [
    'mcp:vault',
    {
      text: 'When `mcp__vault__*` tools are available in\nthis session:\n- Save a copy with `mcp__vault__store`, and\n  tag it with `mcp__vault__tag`.',
    },
    'When `mcp__vault__*` tools are available in',
    'At the end of',
  ],
  'a package that bun fetches under npx': [
    'node:marked',
    running('npx -y bun', 'a.ts', "import { marked } from 'marked';"),
    'bun',
    'tsx',
  ],
  'a tool for one host among others': [
    'command:gh',
    {
      text: '- `gh auth status` succeeds: GitHub\n- `glab auth status` succeeds: GitLab\n\n**If GitHub:** `gh repo view`',
    },
    '**If GitHub:**',
    'Run',
  ],
  'a tool with a fallback': [
    'command:pandoc',
    { text: `${sh('pandoc a.md')}If \`pandoc\` is not installed, fall back to plain text.` },
    'fall back to plain text',
    'stop',
  ],
  'a tool that is used if it is there': [
    'command:pandoc',
    { text: `Convert it when pandoc is available.\n\nThe command:\n${sh('pandoc a.md')}` },
    ' when pandoc is available',
    '',
  ],
  'a tool in a branch of a script': [
    'command:jq',
    running('bash', 'a.sh', 'if [ -n "$pretty" ]; then jq . a; fi'),
    '-n "$pretty"',
    '"$1" = show',
  ],
  'a program for another system': [
    'command:osascript',
    running(
      'node',
      'a.js',
      "const { spawnSync } = require('child_process');\nfunction mac() { spawnSync('osascript'); }\nswitch (process.platform) { case 'a': mac(); }",
    ),
    'process.platform',
    'process.argv[2]',
  ],
  'a tool that the script can install without an administrator': [
    'command:pnpm',
    running('bash', 'a.sh', 'if ! command -v pnpm; then corepack enable; fi\npnpm build'),
    'corepack enable',
    'npm install -g pnpm',
  ],
  'a loose script that a long guide runs once': [
    'command:node',
    {
      text: `${'Think.\n'.repeat(500)}${sh('./draw.js a')}Done.`,
      files: { 'draw.js': '#!/usr/bin/env node\n' },
    },
    'Done.',
    sh('./draw.js b'),
  ],
  'a tool that first comes up far down': [
    'command:sox',
    { text: `Begin.\n${'Think.\n'.repeat(150)}${sh('sox a')}` },
    'Begin.',
    sh('sox b'),
  ],
  'a library far down, unless it is installed for the machine': [
    'node:pptxgenjs',
    {
      text: `Read [new.md](new.md).\n${'Think.\n'.repeat(160)}## Dependencies\n- \`npm install pptxgenjs\` - new decks\n`,
      files: { 'new.md': block('javascript', 'const deck = require("pptxgenjs");') },
    },
    'npm install',
    'npm install -g',
  ],
  'a script that a comment names': [
    'command:sox',
    {
      text: `<!-- Use scripts/make.sh -->\n${sh('bash scripts/a.sh')}`,
      files: { 'scripts/make.sh': 'sox "$1"', 'scripts/a.sh': 'ls' },
    },
    '<!-- ',
    '',
  ],
  'a template for the report': ['command:sox', { text: `Usage template:\n${sh('sox a')}` }, ' template', ''],
  'a folder of skills': [
    'skill:per-user',
    { text: 'You must use the per-user skill directory.' },
    ' directory',
    '',
  ],
  'a verb before MCP': [
    'mcp:generates',
    { description: 'Generates MCP settings', text: 'Generates MCP settings.' },
    'Generates MCP settings.',
    'Use the Generates MCP.',
  ],
  'a program that the script installs': [
    'command:yt-dlp',
    running(
      'python3',
      'a.py',
      'subprocess.run([sys.executable, "-m", "pip", "install", "yt-dlp"])\nsubprocess.run(["yt-dlp"])',
    ),
    '"install"',
    '"show"',
  ],
  "a shell script's twin for Windows": [
    'command:pwsh',
    { text: sh('pwsh scripts/a.ps1'), files: { 'scripts/a.sh': '', 'scripts/a.ps1': '' } },
    'a.sh',
    'b.sh',
  ],
  'a tool in the description': [
    'command:gh',
    { description: 'Patterns, like the gh CLI', text: '' },
    ', like',
    ' using',
  ],
  "a line that installs the skill's own plugin": [
    'plugin:loom-base',
    { text: `## Installation\n${block('', '/plugin install loom-base@shop')}` },
    'Installation',
    'Prerequisites',
  ],
  'the requirements of one feature, far down': [
    'command:sox',
    { text: `${'Text.\n'.repeat(160)}## Sound\n### Prerequisites\n- \`sox\`` },
    '###',
    '##',
  ],
  'advice on settings, not a run of their tool': [
    'command:packer',
    {
      description: 'Patterns to build with Packer',
      text: block('hcl', 'a = 1\n'.repeat(30)) + sh('packer build .'),
    },
    'Patterns to build',
    'Build',
  ],
  'a command that is suggested to the user': [
    'command:glow',
    { text: 'Suggest: `glow -p a.md`' },
    'Suggest',
    'Show it',
  ],
  'a table of tools with fallbacks': [
    'command:sox',
    { text: '## Requirements\n| Tool | Fallback |\n|---|---|\n| `sox` | ears |' },
    'Fallback',
    'Use',
  ],
  "an option's values": [
    'command:az',
    { text: sh('ls --provider=aws|az') + sh('ls --provider=aws|az') },
    '=aws|az',
    ' | az list',
  ],
  'a tool that the skill can proceed without': [
    'command:sox',
    { text: `${sh('sox a')}If \`sox\` is not found, you may proceed.` },
    'you may',
    'you cannot',
  ],
  'a password beside a key of the same service': [
    'env:SHOP_PASSWORD',
    { text: sh('curl -u "$SHOP_PASSWORD" a', 'curl -H "$SHOP_API_KEY" a') },
    'SHOP_API',
    'BANK_API',
  ],
  'a library that a list of dependencies calls optional': [
    'node:docx',
    { text: '## Dependencies\n`docx` (npm, optional) · `pandoc`' },
    'optional',
    'preinstalled',
  ],
  'one toolchain of several in brackets': [
    'command:dotnet',
    { description: 'Upgrades .NET', text: 'Build it (`dotnet test --all`; `mvn`/`gradle`).' },
    '; `mvn`/`gradle`',
    '',
  ],
  'a script of a clone': [
    'file:scripts/a.py',
    { text: `Work inside that clone.\n${sh('python3 scripts/a.py')}` },
    'inside that clone',
    'fast',
  ],
  'a step for those who choose it': [
    'command:sox',
    { text: `## Sound (only if chosen)\n${sh('sox a')}` },
    ' (only if chosen)',
    '',
  ],
  'a dialogue in plain text, not in a command': [
    'command:jq',
    { text: block('text', 'jq -r a', 'USER: hello') },
    '```text',
    '```bash',
  ],
  'a word that is not said to be on the PATH': [
    'command:loom-cli',
    { text: 'Requires loom-cli knowledge.' },
    'knowledge',
    'on PATH',
  ],
  'a document, not a program, under the home folder': [
    'file:~/a/run.sh',
    { text: '- `~/a/run.md first 03`' },
    'run.md',
    'run.sh',
  ],
  'the tests of several kinds of project': [
    'command:go',
    { text: sh('pytest -v', 'go test ./...') },
    'pytest -v',
    'ls',
  ],
  'a fallback after a remark in brackets': [
    'command:sox',
    { text: `${sh('sox a')}If sox is not present (an old install): fall back to text.` },
    'fall back to text',
    'stop',
  ],
  'English in backticks': ['command:make', { text: 'Before: `make search nicer`.' }, 'Before:', 'Run'],
  "the name of a server's tool": [
    'env:SHOP_DEPLOY_WEBHOOK',
    { text: 'Requires `SHOP_CREATE_WEBHOOK`.' },
    'CREATE',
    'DEPLOY',
  ],
  'a variable that is an argument of each run': [
    'env:SHOP_ORDER',
    running('SHOP_ORDER=12 python3', 'a.py', 'import os\nos.environ["SHOP_ORDER"]'),
    'SHOP_ORDER=12 ',
    '',
  ],
  "a script of another skill's folder": [
    'file:scripts/draw.py',
    { text: sh('python3 ${CHART_SKILL_DIR}/scripts/draw.py') },
    'CHART_',
    '',
  ],
  'a skill that is started by its slash command': [
    'skill:loom-basics',
    { text: 'Start a `/plan` round' },
    'plan',
    'loom-basics',
  ],
  "a library's companion": [
    'python:lxml',
    running('python3', 'a.py', 'import bs4\nbs4.BeautifulSoup(a, "html.parser")'),
    'html.parser',
    'lxml',
  ],
  'Python as a page types it': [
    'command:python',
    {
      text: 'If it is a form, read FORMS.md.',
      files: { 'forms.md': 'Run `python3 scripts/a.py`', 'scripts/a.py': 'print(1)' },
    },
    'python3 ',
    'python ',
  ],
  'a venv in inline code': [
    'file:.venv',
    { text: 'Run `python3 scripts/a.py`.', files: { 'scripts/a.py': 'print(1)' } },
    'python3',
    '.venv/bin/python',
  ],
};

async function requiredOf({ text, files, ...frontMatter }: Skill) {
  const { required, quiet = [], problem } = await inferred(text, files, frontMatter);
  expect(problem).toBeUndefined();
  return [...required, ...quiet.map(needKey)];
}

describe.each(Object.entries(TWINS))('%s', (_, [need, skill, from, to]) => {
  const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
  const twin = JSON.parse(JSON.stringify(skill).replace(escaped(from), () => escaped(to)));

  test('is no requirement, and its twin is one', async () => {
    expect(await requiredOf(skill)).not.toContain(need);
    expect(await requiredOf(twin)).toContain(need);
  });
});

test('an install line keeps its extra', async () => {
  const { recipes } = await inferred(sh("uv tool install 'pagegrabber[cli]'") + sh('pagegrabber get a b'));
  expect(recipes).toMatchObject([{ name: 'pagegrabber[cli]', provides: ['pagegrabber'] }]);
});
