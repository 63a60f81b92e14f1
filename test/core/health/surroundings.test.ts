import { chmodSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { english } from '../../../src/core/messages/speaker.ts';
import { scan } from '../../../src/core/scan.ts';
import { makeHome } from '../../support/home.ts';
import { sh } from '../../support/inferred.ts';

type Home = ReturnType<typeof makeHome>;

/** The status of the skill `demo`, and what it lacks. */
async function judge(home: Home, { env = {}, dirs = [home.skills] } = {}) {
  const { report } = await scan(home.session({ dirs, env: { ...home.env, ...env } }));
  const row = english(report.skills.find(({ name }) => name === 'demo')!);
  const lacks = row.dependencies.filter(({ required, state }) => required && state !== 'ok');
  return { ...row, lacks };
}

const READY = { status: 'ready', lacks: [] };
const lacking = (...lacks: object[]) => ({ status: 'at-risk', lacks });

describe("a skill's own script", () => {
  const withScript = (line: string, path: string, text: string, mode: number) => {
    const home = makeHome();
    home.skill('demo', {}, `Make the report:\n\n${sh(line)}`);
    return { home, file: home.write(`skills/demo/${path}`, text, mode) };
  };
  const SCRIPT = '#!/bin/sh\necho one\necho two\n';
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');

  test.each([
    './bin/report.sh',
    'bin/report.sh --all',
    'bash bin/report.sh --first && ./bin/report.sh',
    '{baseDir}/bin/report.sh',
    '"${CLAUDE_SKILL_DIR}/bin/report.sh" | head',
  ])('%s needs the execute bit', async (line) => {
    const { home, file } = withScript(line, 'bin/report.sh', SCRIPT, 0o644);
    expect(await judge(home)).toMatchObject(
      lacking({
        kind: 'file',
        name: 'bin/report.sh',
        state: 'broken',
        remedy: { kind: 'executable', file },
        evidence: [{ file: 'SKILL.md', line: 8 }],
      }),
    );
    chmodSync(file, 0o755);
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each([
    ['bash bin/report.sh', crlf(SCRIPT), 0o644, 'CRLF'],
    ['source bin/report.sh', crlf('A=1\nB=2\n'), 0o644, 'CRLF'],
    ['./bin/report.sh', `#!/bin/sh\n${crlf('echo one\necho two\n')}`, 0o755, 'CRLF'],
    ['./bin/report.py', crlf('#!/usr/bin/env python3\nprint(1)\n'), 0o755, 'CRLF'],
    ['./bin/report.py', 'print(1)\n', 0o755, 'does not begin with a #! line'],
    ['./bin/report.py', '\ufeff#!/usr/bin/env python3\nprint(1)\n', 0o755, 'does not begin with a #! line'],
    ['./bin/report.sh', '#!/opt/gone/bash\necho one\n', 0o755, '/opt/gone/bash'],
  ])('%s of %j is broken', async (line, text, mode, cause) => {
    const { home } = withScript(line, /bin\/\S+/.exec(line)![0], text, mode);
    home.tool('python3', 'echo Python 3.12.0');
    expect(await judge(home)).toMatchObject(
      lacking({ kind: 'file', state: 'broken', reason: expect.stringContaining(cause) }),
    );
  });

  test.each([
    ['bash bin/report.sh', SCRIPT, 0o644],
    ['bash bin/report.sh', '#!/opt/gone/bash\necho one\n', 0o644],
    ['./bin/report.sh', 'echo one\n', 0o755],
    ['./bin/report.sh', `${SCRIPT}cat <<E\nHost: x\r\nE\n`, 0o755],
    ['python3 bin/report.py', crlf('#!/usr/bin/env python3\nprint(1)\n'), 0o644],
  ])('%s of %j works', async (line, text, mode) => {
    const { home } = withScript(line, /bin\/\S+/.exec(line)![0], text, mode);
    home.tool('python3', 'echo Python 3.12.0');
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each(['sh', 'sh -e', '-S sh -e', '-Ssh -e', '-i sh'])(
    '`#!/usr/bin/env %s` is at risk just where the system cannot start it',
    async (words) => {
      const { home, file } = withScript('./bin/report', 'bin/report', `#!/usr/bin/env ${words}\n:\n`, 0o755);
      const { failed } = await execa(file, { reject: false });
      const advice = expect.stringContaining(`env -S ${words}`);
      expect(await judge(home)).toMatchObject(failed ? lacking({ advice }) : READY);
    },
  );

  test.each([
    ['Run `./bin/report.sh` to make the report.', 'at-risk'],
    ['Run `bin/report.sh`.', 'at-risk'],
    ['Execute `{baseDir}/bin/report.sh` first.', 'at-risk'],
    ['运行 `./bin/report.sh` 生成报告。', 'at-risk'],
    ['| Report | `./bin/report.sh --all` |', 'at-risk'],
    ['Its options are those of `bin/report.sh --help`.', 'ready'],
    ['Do not run `./bin/report.sh` yourself.', 'ready'],
    ['The logic is in `./bin/report.sh`.', 'ready'],
  ])('with no execute bit, "%s" is %s', async (body, status) => {
    const home = makeHome();
    home.skill('demo', {}, body);
    home.write('skills/demo/bin/report.sh', SCRIPT);
    expect((await judge(home)).status).toBe(status);
  });

  test('a script that another one starts needs the bit too', async () => {
    const { home } = withScript(
      'bash bin/all.sh',
      'bin/all.sh',
      '#!/bin/sh\n"$(dirname "$0")/report.sh"\n',
      0o644,
    );
    const file = home.write('skills/demo/bin/report.sh', SCRIPT);
    expect(await judge(home)).toMatchObject(lacking({ name: 'bin/report.sh', state: 'broken' }));
    chmodSync(file, 0o755);
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each([
    ["const a = require('./lib');", 'bin/lib', 'bin/lib/index.js'],
    ["require('../data');", 'data', 'data.json'],
    ["import a from '../dist/a.js';", 'dist/a.js', 'dist/a.js'],
    ["import a from '../../common/a.js';", '../common/a.js', '../common/a.js'],
  ])('a script with `%s` needs that file', async (text, name, file) => {
    const { home } = withScript('node bin/run.js', 'bin/run.js', text, 0o644);
    home.tool('node', 'echo v22.12.0');
    expect(await judge(home)).toMatchObject(
      lacking({ kind: 'file', name, state: 'missing', evidence: [{ file: 'bin/run.js', line: 1 }] }),
    );
    home.write(`skills/demo/${file}`, '{}');
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each([
    ['node bin/run.js', "try { require('./local'); } catch {}"],
    ['node bin/run.js', "if (process.argv[2]) require('./extra');"],
    ['echo {} > bin/keys.json; node bin/run.js', "require('./keys.json');"],
    [`node bin/run.js; node -e "require('./package.json')"`, ''],
  ])('`%s` of %j needs no other file', async (line, text) => {
    const { home } = withScript(line, 'bin/run.js', text, 0o644);
    home.tool('node', 'echo v22.12.0');
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each([
    ['. "$(dirname "$0")/lib.sh"', 'bin/lib.sh'],
    ['DIR="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\nsource "$DIR/../lib/a.sh"', 'lib/a.sh'],
    ['DIR=$(dirname "$0")\nbash "${DIR}/more.sh"', 'bin/more.sh'],
    ['DIR=$(dirname "$0")\n[ -f "$DIR/own.sh" ] && . "$DIR/own.sh"', undefined],
    ['DIR=$(dirname "$0")\n. "$DIR/own.sh" || true', undefined],
    ['DIR="$(cd "$(dirname "$0")/.." && pwd)"\n. "$DIR/SKILL.sh"', undefined],
    ['DIR=$(dirname "$0")\ncp /etc/a.sh "$DIR/own.sh"\n. "$DIR/own.sh"', undefined],
    ['. "$PROJECT/lib.sh"', undefined],
  ])('a shell script with %j needs the file %s', async (text, name) => {
    const { home } = withScript('bash bin/run.sh', 'bin/run.sh', text, 0o644);
    expect(await judge(home)).toMatchObject(name ? lacking({ name, state: 'missing' }) : READY);
    home.write(`skills/demo/${name}`, ':');
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each([
    ['from lib.dates import today', 'bin/lib/dates.py'],
    ['import utils', 'bin/utils.py'],
    ['from shop.orders import find', 'bin/shop/orders.py'],
    ['import sys\nsys.path.insert(0, "..")\nfrom lib.dates import today', undefined],
    ['try:\n  import config\nexcept ImportError:\n  config = None', undefined],
  ])('a Python script with %j needs the file %s', async (text, name) => {
    const { home } = withScript('python3 bin/run.py', 'bin/run.py', text, 0o644);
    home.write('skills/demo/bin/shop/__init__.py', '');
    home.tool('python3', 'echo Python 3.12.0');
    expect(await judge(home)).toMatchObject(name ? lacking({ name, state: 'missing' }) : READY);
    home.write(`skills/demo/${name}`, '');
    expect(await judge(home)).toMatchObject(READY);
  });

  test("a path into Homebrew's folder must be there, whatever the PATH has", async () => {
    const path = '/opt/homebrew/bin/zorbix';
    const { home } = withScript('bash run.sh', 'run.sh', `${path} --all\n`, 0o644);
    home.tool('zorbix');
    expect(await judge(home)).toMatchObject(
      lacking({ name: path, advice: expect.stringContaining('`zorbix`') }),
    );
    home.write('skills/demo/run.sh', `${path} --all || zorbix --all\n`);
    expect(await judge(home)).toMatchObject(READY);
  });

  test("what the skill's own package builds must have been built", async () => {
    const { home } = withScript('node dist/cli.js', 'src/cli.ts', 'export {};', 0o644);
    expect(await judge(home)).toMatchObject(READY);
    home.write('skills/demo/package.json', '{}');
    expect(await judge(home)).toMatchObject(lacking({ name: 'dist/cli.js', state: 'missing' }));
    home.write('skills/demo/dist/cli.js', '');
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each(
    [
      "require('os');",
      "import 'os';",
      "import { createRequire as c } from 'module';\nconst require = c(import.meta.url);\nrequire('os');",
      '1;',
    ].flatMap((text) =>
      [['module'], ['commonjs'], [], ['module', 'none'], ['module', 'commonjs']].map(
        (types) => [text, types] as const,
      ),
    ),
  )(
    '%j below package.json of the types %j is at risk just where Node fails',
    async (text, [project, own]) => {
      const { home, file } = withScript('node bin/run.js', 'bin/run.js', text, 0o644);
      home.write('package.json', JSON.stringify({ type: project }));
      if (own) home.write('skills/demo/package.json', JSON.stringify(own === 'none' ? {} : { type: own }));
      const { failed } = await execa(process.execPath, [file], { reject: false });
      expect(await judge(home)).toMatchObject(
        failed ? lacking({ name: 'bin/run.js', state: 'broken' }) : READY,
      );
    },
  );

  test.each([
    ['v18.19.0', 'at-risk'],
    ['v20.19.0', 'ready'],
    ['v22.6.0', 'at-risk'],
  ])('an ES module that nothing declares is, with Node %s, %s', async (version, status) => {
    const { home } = withScript('node run.js', 'run.js', "import 'os';", 0o644);
    home.tool('node', `echo ${version}`);
    expect((await judge(home)).status).toBe(status);
    home.write('skills/demo/package.json', '{ "type": "module" }');
    expect(await judge(home)).toMatchObject(READY);
  });

  test.each([
    ['.venv/bin/python run.py', '.venv'],
    ['source venv/bin/activate && python3 run.py', 'venv'],
    ['{baseDir}/scripts/venv/bin/python3 {baseDir}/run.py', 'scripts/venv'],
    ['python3 -m venv .venv\n.venv/bin/python run.py', undefined],
    ['cd ~/shop && source .venv/bin/activate && python3 run.py', undefined],
    ['cd {baseDir} && .venv/bin/python run.py', '.venv'],
    ['if [ -d .venv ]; then source .venv/bin/activate; fi\npython3 run.py', undefined],
    ['python3 run.py', undefined],
  ])('%j needs the environment %s', async (line, name) => {
    const { home } = withScript(line, 'run.py', 'print(1)\n', 0o644);
    home.tool('python3', 'echo Python 3.12.0');
    const remedy = { kind: 'venv', dir: `${home.skills}/demo/${name}` };
    expect(await judge(home)).toMatchObject(name ? lacking({ kind: 'file', name, remedy }) : READY);
  });

  test('`python` is not `python3`', async () => {
    const { home } = withScript('python run.py', 'run.py', 'print(1)\n', 0o644);
    const env = { PATH: home.bin, SHELL: '/bin/false' };
    home.tool('python3', 'echo Python 3.12.0');
    expect(await judge(home, { env })).toMatchObject(lacking({ kind: 'command', name: 'python' }));
    home.tool('python', 'echo Python 3.12.0');
    expect(await judge(home, { env })).toMatchObject(READY);
  });
});

describe("a skill's plugin", () => {
  const PLUGIN = '.claude/plugins/cache/market/shop/1.0.0';
  const hooks = (command: string, more = {}) => ({
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command, ...more }] }] },
  });
  const installed = (files: Record<string, unknown>, body = 'Look after the shop.') => {
    const home = makeHome();
    const plugins = { 'shop@market': [{ scope: 'user', installPath: `${home.dir}/${PLUGIN}` }] };
    home.write('.claude/plugins/installed_plugins.json', JSON.stringify({ version: 2, plugins }));
    home.write('.claude/settings.json', JSON.stringify({ enabledPlugins: { 'shop@market': true } }));
    home.tool('claude');
    home.skill('demo', {}, body, `${PLUGIN}/skills`);
    for (const [path, data] of Object.entries({ '.claude-plugin/plugin.json': { name: 'shop' }, ...files }))
      home.write(`${PLUGIN}/${path}`, typeof data === 'string' ? data : JSON.stringify(data, null, 1));
    return home;
  };
  const everywhere = { dirs: [] };

  test.each<[string, Record<string, unknown>]>([
    ['a hook', { 'hooks/hooks.json': hooks('zorbix run "${CLAUDE_PLUGIN_ROOT}"') }],
    ['a hook with arguments', { 'hooks/hooks.json': hooks('zorbix', { args: ['a b'] }) }],
    ['a hook in the manifest', { '.claude-plugin/plugin.json': { name: 'shop', ...hooks('cat | zorbix') } }],
    [
      'a file that the manifest names',
      {
        '.claude-plugin/plugin.json': { name: 'shop', hooks: ['./more.json'] },
        'more.json': hooks('zorbix'),
      },
    ],
    [
      "a hook's script",
      {
        'hooks/hooks.json': hooks('sh ${CLAUDE_PLUGIN_ROOT}/hooks/start.sh'),
        'hooks/start.sh': '#!/bin/sh\nzorbix --warm\n',
      },
    ],
    [
      "a script that a hook's script starts",
      {
        'hooks/hooks.json': hooks('sh ${CLAUDE_PLUGIN_ROOT}/hooks/start.sh'),
        'hooks/start.sh': 'sh "$(dirname "$0")/warm.sh"\n',
        'hooks/warm.sh': 'zorbix --warm\n',
      },
    ],
    ['an MCP server', { '.mcp.json': { mcpServers: { shop: { command: 'zorbix', args: ['serve'] } } } }],
    ['an MCP server at the top level', { '.mcp.json': { shop: { command: 'zorbix' } } }],
    [
      'a language server',
      { '.lsp.json': { zorb: { command: 'zorbix', extensionToLanguage: { '.z': 'zorb' } } } },
    ],
  ])('needs the program of %s', async (_, files) => {
    const home = installed(files);
    const evidence = [{ file: `../../${Object.keys(files).at(-1)}` }];
    expect(await judge(home, everywhere)).toMatchObject(
      lacking({ kind: 'command', name: 'zorbix', evidence }),
    );
    home.tool('zorbix');
    expect(await judge(home, everywhere)).toMatchObject(READY);
  });

  test.each([
    ['python3 ${CLAUDE_PLUGIN_ROOT}/a.py', ['PyYAML']],
    ['PYTHONPATH=${CLAUDE_PLUGIN_DATA} python3 ${CLAUDE_PLUGIN_ROOT}/a.py', []],
    ['uv run ${CLAUDE_PLUGIN_ROOT}/a.py', []],
    ['sh ${CLAUDE_PLUGIN_ROOT}/start.sh', []],
  ])('whose hook is `%s` needs the libraries %j', async (command, names) => {
    const home = installed({
      'hooks/hooks.json': hooks(command),
      'a.py': 'import yaml\nfrom shopkit import rules\n',
      'shopkit/__init__.py': 'rules = []\n',
      'start.sh': '. ~/.shop/bin/activate\npython3 "$(dirname "$0")/a.py"\n',
    });
    const { dependencies } = await judge(home, everywhere);
    expect(dependencies.filter(({ kind }) => kind === 'python').map(({ name }) => name)).toEqual(names);
  });

  test.each([
    ['hooks/hooks.json', hooks('"${CLAUDE_PLUGIN_ROOT}"/hooks/start.sh')],
    ['.mcp.json', { shop: { command: '${CLAUDE_PLUGIN_ROOT}/hooks/start.sh' } }],
  ])('needs the execute bit of a script that %s starts', async (path, data) => {
    const home = installed({ [path]: data, 'hooks/start.sh': '#!/bin/sh\necho hi\n' });
    const file = `${home.dir}/${PLUGIN}/hooks/start.sh`;
    expect(await judge(home, everywhere)).toMatchObject(
      lacking({ kind: 'file', remedy: { kind: 'executable', file } }),
    );
    chmodSync(file, 0o755);
    expect(await judge(home, everywhere)).toMatchObject(READY);
  });

  test.each([
    [
      'hooks/run.cmd',
      { 'hooks/hooks.json': hooks('"${CLAUDE_PLUGIN_ROOT}/hooks/run.cmd" start') },
      undefined,
    ],
    ['scripts/run.sh', {}, sh('${CLAUDE_PLUGIN_ROOT}/scripts/run.sh start')],
  ])('needs the execute bit of %s', async (path, files, body) => {
    const home = installed({ ...files, [path]: 'echo hi\n' }, body);
    expect(await judge(home, everywhere)).toMatchObject(lacking({ name: `../../${path}`, state: 'broken' }));
    chmodSync(`${home.dir}/${PLUGIN}/${path}`, 0o755);
    expect(await judge(home, everywhere)).toMatchObject(READY);
  });

  test.each([
    [
      '.gemini/extensions/shop',
      {
        'gemini-extension.json': {
          name: 'shop',
          version: '1.0.0',
          mcpServers: { shop: { command: 'zorbix' } },
        },
      },
    ],
    [
      '.codex/plugins/cache/market/shop/1.0.0',
      { '.codex-plugin/plugin.json': { name: 'shop' }, '.mcp.json': { shop: { command: 'zorbix' } } },
    ],
  ])('is read in %s too', async (root, files) => {
    const home = makeHome();
    home.write('.codex/config.toml', '[plugins."shop@market"]\nenabled = true\n');
    // Codex runs its commands in a login shell.
    home.write('.profile', 'PATH=$HOME/bin:$PATH\n');
    home.skill('demo', {}, '', `${root}/skills`);
    for (const [path, data] of Object.entries(files)) home.write(`${root}/${path}`, JSON.stringify(data));
    expect(await judge(home, everywhere)).toMatchObject(lacking({ name: 'zorbix' }));
    home.tool('zorbix');
    expect(await judge(home, everywhere)).toMatchObject(READY);
  });

  test('needs the variables that its servers send, unless they have a default', async () => {
    const shop = {
      type: 'http',
      url: '${SHOP_URL:-https://example.com}',
      headers: { Authorization: 'Bearer ${SHOP_TOKEN}', Dir: '${CLAUDE_PLUGIN_DATA} ${user_config.id}' },
    };
    const home = installed({ '.mcp.json': { mcpServers: { shop } } });
    expect(await judge(home, everywhere)).toMatchObject(
      lacking({ kind: 'env', name: 'SHOP_TOKEN', evidence: [{ line: 7 }] }),
    );
    expect(await judge(home, { dirs: [`${home.dir}/${PLUGIN}`] })).toMatchObject(
      lacking({ name: 'SHOP_TOKEN' }),
    );
    expect(await judge(home, { ...everywhere, env: { SHOP_TOKEN: 's3cr3t-9f2' } })).toMatchObject(READY);
  });

  test('needs nothing of a hook that does without its program', async () => {
    const home = installed({ 'hooks/hooks.json': hooks('command -v zorbix >/dev/null && zorbix run') });
    expect(await judge(home, everywhere)).toMatchObject(READY);
  });

  test('a need that was dismissed stays so, and a damaged file is a warning', async () => {
    const home = installed({ 'hooks/hooks.json': hooks('zorbix'), '.mcp.json': '{' });
    home.config({ skills: { demo: { dismissed: ['command:zorbix'] } } });
    expect(await judge(home, everywhere)).toMatchObject({
      ...READY,
      problems: [{ code: 'WARN_PLUGIN_UNREAD' }],
    });
  });

  test('serves the MCP tools that the skill calls', async () => {
    const body = 'Call `mcp__plugin_shop_orders__find` to find the order.';
    const orders = { type: 'http', url: 'https://example.com' };
    expect(await judge(installed({}, body), everywhere)).toMatchObject(lacking({ kind: 'mcp' }));
    expect(await judge(installed({ '.mcp.json': { orders } }, body), everywhere)).toMatchObject(READY);
  });
});

test.each<[string, object, string]>([
  [
    'its own hook',
    { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'zorbix check' }] }] } },
    'Be careful.',
  ],
  ['a line that runs when it loads', {}, 'The state: !`zorbix status`'],
])('a skill needs the program of %s', async (_, frontMatter, body) => {
  const home = makeHome();
  home.skill('demo', frontMatter, body);
  expect(await judge(home)).toMatchObject(lacking({ kind: 'command', name: 'zorbix' }));
  home.tool('zorbix');
  expect(await judge(home)).toMatchObject(READY);
});

test('a skill needs the server of an MCP tool that it calls', async () => {
  const home = makeHome();
  home.tool('claude');
  home.skill('demo', {}, 'Call `mcp__shop__find` with the order number.', '.claude/skills');
  expect(await judge(home, { dirs: [] })).toMatchObject(
    lacking({ kind: 'mcp', name: 'shop', state: 'missing' }),
  );
  home.write(
    '.claude.json',
    JSON.stringify({ mcpServers: { shop: { type: 'http', url: 'https://example.com' } } }),
  );
  expect(await judge(home, { dirs: [] })).toMatchObject(READY);
});

test('a skill needs another that its prose says must be loaded first', async () => {
  const home = makeHome();
  home.skill('demo', {}, 'You must load the `shop-login` skill first.');
  expect(await judge(home)).toMatchObject(lacking({ kind: 'skill', name: 'shop-login', state: 'missing' }));
  home.skill('shop-login');
  expect(await judge(home)).toMatchObject(READY);
});
