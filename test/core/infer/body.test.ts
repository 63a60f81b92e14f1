import { describe, expect, test } from 'vitest';
import { requires } from '../../support/home.ts';
import { inferred, sh } from '../../support/inferred.ts';

describe('required in the instructions', () => {
  test.each<[string, string, string[]]>([
    ['a pipeline', sh('curl -s "$URL" | jq .name | sort'), ['command:curl', 'command:jq']],
    [
      'wrappers and substitutions',
      sh('id=$(sudo -u me timeout 5 gh api user)', 'ls | xargs -n 1 ffprobe'),
      ['command:ffprobe', 'command:gh'],
    ],
    ['an unknown tool with options', sh('zorbix render <file> --format png|svg'), ['command:zorbix']],
    ['an inline command', 'Run `ffmpeg -i in.mp4 out.gif` on the clip.', ['command:ffmpeg']],
    [
      'a transcript, without its output',
      '```console\n$ gh pr list\ndocker build --pull failed\n```',
      ['command:gh'],
    ],
    ['a tool that a sentence orders', 'Use `pandoc` to convert the document.', ['command:pandoc']],
    [
      'a sentence after a hedged one',
      'Use the `gh` CLI for issues, e.g. `gh issue list`. Convert with `pandoc in.md -o out.docx`.',
      ['command:gh', 'command:pandoc'],
    ],
    ['a command that nothing marks', 'Check it with:\n\n- docker ps --all', ['command:docker']],
    ['a module that is run', sh('python3 -m markitdown a.pdf'), ['command:python3', 'python:markitdown']],
    ['a lone word in a list', '## Requirements\n- zorbix\n- internet', ['command:zorbix']],
    ['a list in Chinese', '## 前置要求\n- 需要安装 ffmpeg 和 yt-dlp', ['command:ffmpeg', 'command:yt-dlp']],
    ['commands that treat a response', `Parse the response:\n${sh('jq .id out.json')}`, ['command:jq']],
    [
      'Node, for a command that only npm brings',
      sh('npm install -g zorbix') + sh('zorbix list --all'),
      ['command:node', 'command:zorbix'],
    ],
    [
      'a tool that is installed if it is absent',
      `## Setup\n${sh('which pdftoppm || brew install poppler')}`,
      ['command:pdftoppm'],
    ],
    ['a block with no language', '```\npandoc in.md -o out.docx\n```', ['command:pandoc']],
    ['python under its other name', sh('python -c "print(1)"'), ['command:python']],
    ['shell handed to a shell', sh(`bash -c 'curl -s x | jq .'`), ['command:curl', 'command:jq']],
    [
      'a sentence',
      'Requires `curl`, `jq` and ImageMagick.',
      ['command:curl', 'command:jq', 'command:magick'],
    ],
    [
      'a list',
      '## Prerequisites\n- Node.js 18+\n- GitHub CLI (`gh`)\n- Go to the dashboard\n- Gemini API key\n- `sox` (optional)',
      ['command:gh', 'command:node'],
    ],
    ['alternatives', '## Requirements\n- `curl` or `wget`', ['any-command:curl|wget']],
    [
      'one required and one optional key',
      'Set `ACME_API_KEY` (required) and `ACME_PROXY_TOKEN` (optional).',
      ['env:ACME_API_KEY'],
    ],
    [
      'a table of variables',
      '| Variable | Required |\n|--|--|\n| `ACME_REGION` | Yes |\n| `ACME_TOKEN` | No |',
      ['env:ACME_REGION'],
    ],
    [
      'variables that examples read',
      sh('curl -H "Key: $ACME_API_KEY" "${ACME_BASE_URL:-https://acme.test}/$ITEM_ID"'),
      ['command:curl', 'env:ACME_API_KEY'],
    ],
    [
      'an account that is exported',
      `## Setup\n${sh('export ACME_USER="admin"', 'export ACME_COLOUR=red')}## Use\n${sh('curl -u "$ACME_USER" x')}`,
      ['command:curl', 'env:ACME_USER'],
    ],
    [
      'a package that the agent imports',
      `## Setup\n${sh('pip install pillow')}\`\`\`python\nfrom PIL import Image\n\`\`\``,
      ['command:python3', 'python:pillow'],
    ],
  ])('%s', async (_, body, required) => {
    expect((await inferred(body)).required).toEqual(required);
  });
});

describe('not required', () => {
  test.each<[string, string]>([
    ['standard commands', sh('cd /tmp && grep -r x . | awk "{print}" > out; echo "run docker ps"')],
    ['sample output', 'Example output:\n```\ngit status --short\n```'],
    ['sample output that is marked as shell', `Example output:\n${sh('terraform plan found 3 changes')}`],
    ['a tool for one case', 'Use `pandoc` to convert it if the user asks for Word.'],
    ['a variable that Skillbar sets, in prose', 'Requires the `SKILLBAR_PARAM_TOKEN` environment variable.'],
    ['placeholders', sh('<command> --flag', 'your-tool run --fast', 'cat "$YOUR_API_KEY" "$API_KEY"')],
    [
      'its own functions and aliases',
      sh('deploy-it() { echo hi; }', 'deploy-it --now', 'alias zz-run="ls"', 'zz-run -l'),
    ],
    ["an agent's own tools", sh('web_search --query x', 'browser --action open')],
    ['an optional section', `## Optional: previews\n${sh('ffmpeg -i a b')}`],
    ['another platform', `### Windows\n${sh('pwsh -File x')}\n\`\`\`powershell\ndocker ps\n\`\`\``],
    ['a comment that offers another way', sh('ls', '# Or with ripgrep', 'rg -l x')],
    [
      'a step after a failure',
      `If the check fails, the service has stopped.\nStart it with:\n${sh('docker start acme')}`,
    ],
    ['what is forbidden', 'Never run `git push --force`.'],
    [
      'set-up tools',
      `## Install\n${sh('curl -fsSL https://acme.test/install.sh | sh', 'git clone https://acme.test/x', 'npm install')}`,
    ],
    ['a variable that the example sets', sh('ACME_TOKEN=$(cat ~/.token)', 'echo "$ACME_TOKEN"')],
    ['a key with another route', '## Requirements\n- `ACME_API_KEY` env var (or `--api-key`)'],
    ['a variable that Skillbar sets', sh('echo "${SKILLBAR_PARAM_TOKEN:?}"')],
    [
      'keys that are tried in turn',
      '## Setup\nIt looks in this order: `ACME_API_KEY`, `ACME_AUTH_TOKEN`, the profile.',
    ],
    ['a key of one mode', '- `ACME_API_KEY` required for `--source acme`'],
    ['rival tools', sh('aws s3 ls') + sh('gcloud storage ls') + sh('az storage list')],
    ['prose in a block', '```\nmake this page shorter\n```'],
  ])('%s', async (_, body) => {
    expect((await inferred(body)).required).toEqual([]);
  });

  test('a tool of one side feature is a mention', async () => {
    const found = await inferred(sh('curl -s x').repeat(8) + sh('ffmpeg -i a b'));
    expect(found).toMatchObject({ required: ['command:curl'], mentions: ['command:ffmpeg'] });
  });

  test('a subcommand that shares its name with a tool', async () => {
    const found = await inferred(`${sh('npx zorbix summarize a.md')}Then run \`summarize <file>\`.`);
    expect(found.required).toEqual(['command:npx']);
  });

  test('npx fetches its package', async () => {
    expect(await inferred(sh('npx -y zorbix@latest go'))).toMatchObject({
      required: ['command:npx'],
      mentions: ['node:zorbix'],
    });
  });

  test('code that the skill teaches', async () => {
    const code = `\`\`\`python\nimport flask\n${'app.route()\n'.repeat(30)}\`\`\`\n`;
    const body = `## Setup\n${sh('pip install flask', 'export SHOP_SECRET_KEY=...')}## Use\n${code}${sh('python scripts/seed.py')}`;
    expect((await inferred(body, {}, { description: 'Build web applications' })).required).toEqual([]);
  });
});

test("a system's own tool counts only in a skill that is about it", async () => {
  const body = sh('systemctl status app');
  expect((await inferred(body)).needs).toEqual([]);
  expect((await inferred(body, {}, { name: 'systemd-units' })).required).toEqual(['command:systemctl']);
});

test('a choice is dropped once one of its commands is required', async () => {
  const found = await inferred(
    `Requires Python or Node.js.\n## Setup\n${sh('pip install pillow')}\`\`\`python\nimport PIL\n\`\`\``,
  );
  expect(found.required).toEqual(['command:python3', 'python:pillow']);
});

test('compatibility and allowed-tools', async () => {
  const found = await inferred(
    '',
    {},
    { compatibility: 'Requires Node 18+ and ffmpeg', 'allowed-tools': 'Bash(gh:*) Bash(ls:*) Read' },
  );
  expect(found.required).toEqual(['command:ffmpeg', 'command:node']);
  expect(found.mentions).toContain('command:gh');
  expect(found.needs.find(({ name }) => name === 'node')?.wanted).toBe('>=18');
  expect((await inferred('', {}, { compatibility: 'Node.js 18+, Bun, Deno' })).required).toEqual([]);
});

test('install lines become recipes for the commands that they bring', async () => {
  const install = sh(
    'brew install acme/tap/zorbix',
    'npm install -g @acme/zorbix-cli',
    'cargo install --git https://acme.test/z zorbix',
  );
  const found = await inferred(`## Install\n${install}## Use\n${sh('zorbix list')}`);
  expect(found.required).toEqual(['command:zorbix']);
  expect(found.recipes).toEqual(
    [
      ['brew', 'acme/tap/zorbix'],
      ['npm', '@acme/zorbix-cli'],
    ].map(([manager, name]) => ({
      kind: 'package',
      manager,
      name,
      provides: ['zorbix'],
      os: [],
      origin: 'inferred',
    })),
  );
});

test.each([
  'pip install package1 package2',
  'pip install --retries 4 <package>',
  'npm install -g my-package',
])('a how-to with `%s` names no package', async (line) => {
  const found = await inferred(sh(line, 'python3 -c "print(1)"'));
  expect([...found.required, ...found.mentions, ...found.recipes]).toEqual(['command:python3']);
});

test("a library's extras are kept for its install", async () => {
  const { recipes } = await inferred(`## Setup\n${sh('pip install "markitdown[pptx]"')}`);
  expect(recipes).toMatchObject([{ manager: 'pip', name: 'markitdown[pptx]' }]);
});

test('a library is not taken for the source of a command', async () => {
  const found = await inferred(sh('pip install acme-speech') + sh('zorbix say --loud').repeat(2));
  expect(found).toMatchObject({ required: ['command:zorbix'], recipes: [] });
});

test('what is declared is not repeated, under any of its names', async () => {
  const frontMatter = {
    ...requires({ bins: ['python'], anyBins: ['rg', 'ag'] }),
    dependencies: ['jq', 'pyyaml'],
  };
  const found = await inferred(
    sh('python3 scripts/a.py | jq . | rg x | gh api'),
    { 'scripts/a.py': 'import yaml' },
    frontMatter,
  );
  expect([...found.required, ...found.mentions]).toEqual(['command:gh']);
});

test('evidence gives the file, the line and the text', async () => {
  const { needs } = await inferred(
    `Intro\r\n\r\n- Step\r\n  \`\`\`sh\r\n  if true; then\r\n    gh pr list\r\n  fi\r\n  \`\`\``,
  );
  expect(needs[0]?.evidence).toEqual([{ file: 'SKILL.md', line: 10, text: 'gh …' }]);
});

describe('absent files', () => {
  test.each<[string, string, string[], string[]]>([
    ['a script that it runs', sh('{baseDir}/scripts/go.sh now'), ['file:scripts/go.sh'], []],
    ['a linked skill', 'Follow [the shared rules](../shared/SKILL.md).', ['file:../shared/SKILL.md'], []],
    [
      'a skill that is named by its path',
      'Read `../shared/SKILL.md` for auth.',
      ['file:../shared/SKILL.md'],
      [],
    ],
    ['further reading', 'See [the guide](references/guide.md#top).', [], ['file:references/guide.md']],
    [
      "the user's files",
      `Edit \`src/app.ts\`, see [x](https://acme.test/a.md) and [y](/docs/y.md).\n${sh('./configure.sh')}`,
      [],
      [],
    ],
    [
      'a command that is only quoted',
      '- Test path: `bash scripts/run-all.sh <file>`',
      [],
      ['file:scripts/run-all.sh'],
    ],
    ['a file that it writes', sh('cat > scripts/x.sh <<E', 'echo', 'E', 'bash scripts/x.sh'), [], []],
    ["a script of the user's project", sh('pnpm test', 'bash scripts/ci.sh'), [], ['command:pnpm']],
    ['a file of another checkout', sh('cd ~/code/tool', 'bash scripts/x.sh'), [], []],
  ])('%s', async (_, body, required, mentions) => {
    expect(await inferred(body)).toMatchObject({ required, mentions });
  });

  test('a file is found however its folder is written', async () => {
    const body = sh(
      '/home/me/agent/skills/other-name/scripts/go.sh',
      '<skill-dir>/go.sh',
      '$SKILL_DIR/scripts/go.sh',
    );
    expect((await inferred(body, { 'scripts/go.sh': 'jq . x' })).required).toEqual(['command:jq']);
  });
});

test("Python's own modules in a list of dependencies are no commands", async () => {
  const list = ['json', 'argparse', '`sqlite3` (standard library)', '`csv` - built-in', 'zorbix', 'requests'];
  const { required, mentions } = await inferred(`## Dependencies\n\n- ${list.join('\n- ')}\n`);
  expect([required, mentions]).toEqual([['command:python3', 'command:zorbix', 'python:requests'], []]);
});
