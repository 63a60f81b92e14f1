import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { has, makeMachine, realTool } from '../../support/checks.ts';
import { sh } from '../../support/inferred.ts';

/** A machine with Python and Node, and a skill in `folder` with this text and these files. */
function machineWith(text: string, files: Record<string, string> = {}, folder = 'skills') {
  const machine = makeMachine();
  machine.linkNode();
  machine.link(realTool('bash')!, 'bin/bash');
  machine.tool('python3', `echo '["${machine.dir}/site"]'`);
  machine.skill('loom', {}, text, folder);
  for (const [path, content] of Object.entries(files))
    machine.write(join(folder, 'loom', path), content, 0o755);
  const isProject = folder.startsWith('shop/');
  if (folder.includes('.claude')) machine.write('.claude/settings.json', '{}');
  if (isProject) machine.write('shop/.git/HEAD', '');
  const options = folder.includes('.claude')
    ? { dirs: undefined, cwd: join(machine.dir, isProject ? 'shop' : '') }
    : { dirs: [join(machine.dir, folder)] };
  return {
    ...machine,
    library: (name: string, version = '1.0', site = 'site') =>
      machine.write(`${site}/${name}-${version}.dist-info/METADATA`, `Name: ${name}\nVersion: ${version}\n`),
    async row() {
      const row = (await machine.report(options)).skills.find(({ name }) => name === 'loom')!;
      return {
        ...row,
        lacking: row.dependencies.filter(({ required, state }) => required && state !== 'ok'),
      };
    },
  };
}
const RUN = sh('python3 scripts/a.py');
const READY = { status: 'ready', lacking: [] };
const lacks = (dependency: object) => ({ status: 'at-risk', lacking: [dependency] });

describe('a fixed path', () => {
  test.each([
    ['/Users/someone/loom/loom.js', sh('node /Users/someone/loom/loom.js'), {}],
    [
      '/opt/inkpress/bin/inkpress',
      sh('./scripts/a.sh'),
      { 'scripts/a.sh': '#!/bin/bash\nPRESS="/opt/inkpress/bin/inkpress"\n"$PRESS" "$1"' },
    ],
  ])('%s is missing', async (name, text, files) => {
    expect(await machineWith(text, files).row()).toMatchObject(
      lacks({ kind: 'file', name, state: 'missing' }),
    );
  });

  test("through an earlier example's variable is missing until it is there", async () => {
    const machine = machineWith(sh('LOOM="$HOME/loom"') + sh('node "$LOOM/loom.js"'));
    expect(await machine.row()).toMatchObject(lacks({ name: '~/loom/loom.js' }));
    machine.write('loom/loom.js', '');
    expect(await machine.row()).toMatchObject(READY);
  });

  test('to the skill itself fails once the skill is installed elsewhere', async () => {
    const at = (folder: string, agent: string) =>
      machineWith(sh(`python3 ~/${agent}/skills/loom/scripts/a.py`), { 'scripts/a.py': '' }, folder).row();
    expect(await at('.claude/skills', '.codex')).toMatchObject(
      lacks({ advice: has('.claude/skills/loom/scripts/a.py') }),
    );
    expect(await at('.claude/skills', '.claude')).toMatchObject(READY);
    expect(await at('skills', '.codex')).toMatchObject(READY);
  });
});

describe('code beyond the script', () => {
  test('a module whose name starts with an underscore is missing until it is copied', async () => {
    const machine = machineWith(RUN, { 'scripts/a.py': 'import _thread\nfrom _loom_paths import base' });
    expect(await machine.row()).toMatchObject(lacks({ name: 'scripts/_loom_paths.py' }));
    machine.write('skills/loom/scripts/_loom_paths.py', 'base = 1');
    expect(await machine.row()).toMatchObject(READY);
  });

  test("the plugin's folder on sys.path is read, and missed when it is gone", async () => {
    const script =
      'import sys\nROOT = Path(__file__).resolve().parents[3]\nsys.path.insert(0, str(ROOT / "lib"))\nimport weave';
    const machine = machineWith(RUN, { 'scripts/a.py': script }, 'plugin/skills');
    expect(await machine.row()).toMatchObject(lacks({ name: '../../lib/weave.py' }));
    machine.write('plugin/lib/weave.py', 'import requests');
    expect(await machine.row()).toMatchObject(lacks({ name: 'requests' }));
    machine.library('requests');
    expect(await machine.row()).toMatchObject(READY);
  });

  test.each([
    ['node scripts/a.js', 'scripts/a.js', "require('../../../lib/b.js');", 'b.js', "require('zod');", 'zod'],
    [
      'bash scripts/a.sh',
      'scripts/a.sh',
      'DIR=$(dirname "$0")\nsource "$DIR/../../../lib/b.sh"',
      'b.sh',
      'jq . a',
      'jq',
    ],
    ['python3 ${CLAUDE_PLUGIN_ROOT}/lib/b.py', 'notes.txt', '', 'b.py', 'import yaml', 'PyYAML'],
  ])("`%s` leads into the plugin's other folders", async (command, file, text, other, code, name) => {
    const machine = machineWith(sh(command), { [file]: text }, 'plugin/skills');
    expect(await machine.row()).toMatchObject(lacks({ name: `../../lib/${other}` }));
    machine.write(`plugin/lib/${other}`, code);
    expect(await machine.row()).toMatchObject(lacks({ name }));
    machine.write(`plugin/lib/${other}`, '');
    expect(await machine.row()).toMatchObject(READY);
  });

  test.each(['plugin/skills/chart-maker/scripts/a.py', 'plugin/scripts/a.py'])(
    '%s is found, and read',
    async (path) => {
      const machine = machineWith(`Draw it with the chart-maker skill:\n${RUN}`, {}, 'plugin/skills');
      expect(await machine.row()).toMatchObject(lacks({ name: 'scripts/a.py' }));
      machine.write(path, 'import requests');
      expect(await machine.row()).toMatchObject(lacks({ name: 'requests' }));
    },
  );

  test.each([
    ['x = 1\n<<<<<<< HEAD\nx = 2\n=======\nx = 3\n>>>>>>> main\n', 'line 2 has the marker'],
    ['x = 1\n\nprint x\n', 'line 3 is written for Python 2'],
    ['404: Not Found', 'line 1 is not code'],
  ])('%j cannot start', async (code, reason) => {
    const machine = machineWith(RUN, { 'scripts/a.py': code });
    expect(await machine.row()).toMatchObject(lacks({ state: 'broken', reason: has(reason) }));
    machine.write('skills/loom/scripts/a.py', `print("""\n${code}""")\n`);
    expect(await machine.row()).toMatchObject(READY);
  });

  test('a pin is a lower bound', async () => {
    const machine = machineWith(RUN, {
      'scripts/a.py': 'import pandas',
      'requirements.txt': 'pandas==2.2.0',
    });
    machine.library('pandas', '0.25.0');
    expect(await machine.row()).toMatchObject(lacks({ state: 'wrong-version', wanted: '>=2.2.0' }));
    rmSync(join(machine.dir, 'site'), { recursive: true });
    machine.library('pandas', '2.3.1');
    expect(await machine.row()).toMatchObject(READY);
  });
});

test('a server that the text sets up is found under a shorter name', async () => {
  const machine = machineWith(
    `Use the loom-search MCP.\n${sh('claude mcp add loom-search a')}`,
    {},
    '.claude/skills',
  );
  machine.write('.claude.json', '{"mcpServers": {"lookup": {"url": "https://a.example"}}}');
  expect(await machine.row()).toMatchObject(lacks({ kind: 'mcp', name: 'loom-search' }));
  machine.write('.claude.json', '{"mcpServers": {"loom": {"url": "https://a.example"}}}');
  expect(await machine.row()).toMatchObject(READY);
});

test("what a plugin's server lacks counts against the skills that use the server", async () => {
  const machine = machineWith('Write a poem.', {}, 'plugin/skills');
  machine.write('plugin/.claude-plugin/plugin.json', '{"name": "crafts"}');
  machine.write('plugin/.mcp.json', '{"mcpServers": {"shop": {"command": "shop-server"}}}');
  expect((await machine.row()).status).toBe('at-risk');
  machine.skill('other', {}, '', 'plugin/skills');
  expect(await machine.row()).toMatchObject(READY);
  machine.skill('loom', {}, 'If it helps, call `mcp__shop__find`.', 'plugin/skills');
  expect(await machine.row()).toMatchObject(lacks({ name: 'shop-server' }));
});

test('a script that another skill of the plugin has is there', async () => {
  const machine = machineWith(RUN, {}, 'plugin/skills');
  machine.skill('hub', {}, '', 'plugin/skills');
  machine.write('plugin/skills/hub/scripts/a.py', '');
  expect(await machine.row()).toMatchObject(lacks({ name: 'scripts/a.py' }));
  machine.write('plugin/.claude-plugin/plugin.json', '{"name": "crafts"}');
  expect(await machine.row()).toMatchObject(READY);
});

describe('limits', () => {
  const chain = (length: number) =>
    Object.fromEntries(
      Array.from({ length }, (_, n) => [
        n ? `scripts/m${n}.py` : 'scripts/a.py',
        n + 1 < length ? `import m${n + 1}` : 'import requests',
      ]),
    );

  test('the 28th library is checked', async () => {
    const names = Array.from({ length: 28 }, (_, n) => `library${n}`);
    const machine = machineWith(RUN, { 'scripts/a.py': names.map((name) => `import ${name}\n`).join('') });
    for (const name of names.slice(0, -1)) machine.library(name);
    expect(await machine.row()).toMatchObject(lacks({ name: 'library27' }));
  });

  test.each([
    ['in the 70th file', chain(70)],
    ['four folders down', { 'scripts/a.py': 'import b.c.d.e.f', 'scripts/b/c/d/e/f.py': 'import requests' }],
  ])('an import %s is found', async (_, files) => {
    expect(await machineWith(RUN, files).row()).toMatchObject(lacks({ name: 'requests' }));
  });

  test.each([
    ['300 files', chain(310)],
    ['256 KB', { 'scripts/a.py': `import requests\n#${'x'.repeat(300_000)}` }],
  ])('past %s the skill is unknown', async (limit, files) => {
    expect(await machineWith(RUN, files).row()).toMatchObject({
      status: 'unknown',
      problems: [{ message: has(limit) }],
    });
  });
});

describe('a key with another source', () => {
  test('one key of several is enough', async () => {
    const provider = (name: string) =>
      `module.exports = () => { if (!process.env.${name}) throw new Error('${name} is required'); };`;
    const machine = machineWith(`${sh('node scripts/a.js')}The provider whose key is set gets used.`, {
      'scripts/a.js':
        "require(process.argv[2] ? './b.js' : './c.js');\nrequire('./b.js');\nrequire('./c.js');",
      'scripts/b.js': provider('OPENAI_API_KEY'),
      'scripts/c.js': provider('MISTRAL_API_KEY'),
    });
    expect(await machine.row()).toMatchObject(
      lacks({ name: 'OPENAI_API_KEY', reason: has('MISTRAL_API_KEY') }),
    );
    machine.env.MISTRAL_API_KEY = 'a-value';
    expect(await machine.row()).toMatchObject(READY);
  });

  test.each([
    [
      'python3 scripts/a.py',
      'scripts/a.py',
      'key = os.environ.get("LOOM_API_KEY")\nif not key:\n  file = Path.home() / ".loom" / "key"\n  if file.exists():\n    key = file.read_text()\nif not key:\n  sys.exit("Set LOOM_API_KEY")',
    ],
    [
      'node scripts/a.js',
      'scripts/a.js',
      "const key = process.env.LOOM_API_KEY || read(join(homedir(), '.loom', 'key'));\nif (!key) throw new Error('Set LOOM_API_KEY');",
    ],
    [
      'bash scripts/a.sh',
      'scripts/a.sh',
      'KEY="${LOOM_API_KEY:-$(cat ~/.loom/key 2>/dev/null)}"\nif [ -z "$KEY" ]; then echo "Set LOOM_API_KEY" >&2; exit 1; fi',
    ],
  ])('`%s` takes a key or else a file', async (command, file, code) => {
    const machine = machineWith(sh(command), { [file]: code });
    expect(await machine.row()).toMatchObject(lacks({ name: 'LOOM_API_KEY', reason: has('~/.loom/key') }));
    machine.write('.loom/key', 'a-value');
    expect(await machine.row()).toMatchObject(READY);
  });
});

describe("a project's own environment", () => {
  const SHOP = 'shop/.claude/skills';

  test('its venv is checked, and never started', async () => {
    const machine = machineWith(
      sh('.venv/bin/python .claude/skills/loom/a.py'),
      { 'a.py': 'import requests' },
      SHOP,
    );
    const venv = join(machine.dir, 'shop/.venv');
    machine.library('requests');
    expect((await machine.row()).lacking).toContainEqual(
      expect.objectContaining({ remedy: { kind: 'venv', dir: venv } }),
    );
    machine.write('shop/.venv/pyvenv.cfg', 'version = 3.12.1\ninclude-system-site-packages = true\n');
    for (const name of ['python', 'pip']) machine.spy(name, '', 'shop/.venv/bin');
    machine.library('other', '1.0', 'shop/.venv/lib/python3.12/site-packages');
    expect(await machine.row()).toMatchObject(
      lacks({ name: 'requests', path: venv, install: has('shop/.venv') }),
    );
    machine.library('requests', '1.0', 'shop/.venv/lib/python3.12/site-packages');
    expect(await machine.row()).toMatchObject(READY);
    expect(machine.starts()).toEqual([]);
  });

  test.each(['./scripts/deploy.sh', 'node_modules/.bin/eslint'])(
    '%s is looked for at its root',
    async (path) => {
      const machine = machineWith(sh(`${path} now`), {}, SHOP);
      expect(await machine.row()).toMatchObject(lacks({ state: 'missing' }));
      machine.write(`shop/${path}`, '#!/bin/sh\n', 0o755);
      expect(await machine.row()).toMatchObject(READY);
    },
  );

  test("code that the agent writes loads from the project's node_modules", async () => {
    const machine = machineWith(sh(`node -e "require('js-yaml').load('a')"`), {}, SHOP);
    expect(await machine.row()).toMatchObject(lacks({ name: 'js-yaml', path: join(machine.dir, 'shop') }));
    machine.write('shop/node_modules/js-yaml/package.json', '{}');
    expect(await machine.row()).toMatchObject(READY);
  });

  /** A manager whose own choice, outside any project, is nothing. */
  function managed(manager: string, root: string, command: string, text: string) {
    const machine = machineWith(text, {}, SHOP);
    machine.tool(manager, 'echo "No version is set" >&2; exit 1');
    machine.tool(command, `exec "${manager}" exec ${command} "$@"`, `${root}/shims`);
    machine.env.PATH = `${join(machine.dir, root, 'shims')}:${machine.bin}`;
    return machine;
  }

  test('.python-version names a version that is not installed', async () => {
    const machine = managed('pyenv', '.pyenv', 'python3', sh('python3 -c "print(1)"'));
    machine.write('.pyenv/version', '3.11.2');
    machine.tool('python3', 'echo Python 3.11.2', '.pyenv/versions/3.11.2/bin');
    machine.write('shop/.python-version', '3.13\r\n');
    expect(await machine.row()).toMatchObject(
      lacks({ reason: has('shop/.python-version'), install: undefined }),
    );
    machine.write('shop/.python-version', '3.11\r\n');
    expect(await machine.row()).toMatchObject(READY);
  });

  test('a tool that only .tool-versions selects is there', async () => {
    const machine = managed('asdf', '.asdf', 'jq', sh('jq . a'));
    machine.tool('jq', 'echo jq-1.7.1', '.asdf/installs/jq/1.7.1/bin');
    expect(await machine.row()).toMatchObject(lacks({ state: 'broken' }));
    machine.write('shop/.tool-versions', '# tools\nnodejs 20.1.0\njq 1.7.1 # pinned\n');
    expect(await machine.row()).toMatchObject(READY);
  });

  test('mise falls back to the PATH where the version in mise.toml is not installed', async () => {
    const machine = managed('mise', '.local/share/mise', 'jq', sh('jq . a'));
    machine.tool('jq', 'echo jq-1.6', '.local/share/mise/installs/jq/1.6/bin');
    machine.write('shop/mise.toml', '[tools]\njq = "1.7"\n');
    expect(await machine.row()).toMatchObject(lacks({ state: 'broken', advice: has('mise install') }));
    machine.tool('jq', 'echo jq-1.5');
    expect(await machine.row()).toMatchObject(READY);
  });

  test('mise.toml is named when it pins too old a Node', async () => {
    const machine = managed('mise', '.local/share/mise', 'node', 'Requires Node.js 22+.');
    for (const version of ['20.1.0', '22.2.0'])
      machine.tool('node', `echo v${version}`, `.local/share/mise/installs/node/${version}/bin`);
    machine.write('shop/mise.toml', '[tools]\nnode = "20"\n');
    expect(await machine.row()).toMatchObject(
      lacks({ state: 'wrong-version', advice: has('shop/mise.toml'), install: undefined }),
    );
    machine.write('shop/mise.toml', '[tools]\nnode = { version = "22" }\n');
    expect(await machine.row()).toMatchObject(READY);
  });
});
