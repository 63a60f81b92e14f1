import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import rows from '../../../resources/catalog/abilities.json';
import { abilitiesUsed, abilityNamed } from '../../../src/core/catalog/abilities.ts';
import { abilitySchema } from '../../support/ability-schema.ts';
import { loadCatalog } from '../../../src/core/catalog/load-catalog.ts';
import { has, makeMachine, realTool } from '../../support/checks.ts';
import { requires } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';

type Machine = ReturnType<typeof makeMachine>;

const block = (...lines: string[]) => `## Usage\n\n\`\`\`sh\n${lines.join('\n')}\n\`\`\``;

/** The status of the one skill, with its dependency of that name. */
async function check(machine: Machine, name: string, options = {}) {
  const [row] = (await machine.report(options)).skills;
  return { ...row?.dependencies.find((each) => each.name === name), status: row?.status };
}

function withScripts(line: string, files: Record<string, string>) {
  const machine = makeMachine();
  machine.skill('s', {}, block(line));
  for (const [path, text] of Object.entries(files)) machine.write(`skills/s/scripts/${path}`, `${text}\n`);
  return machine;
}

test('the shipped abilities are valid, and name tools of the catalog', () => {
  const abilities = abilitySchema.array().parse(rows);
  const ids = loadCatalog({ catalog: [] }).entries.map(({ id }) => id);
  expect(abilities.filter((each) => 'entry' in each && !ids.includes(each.entry!))).toEqual([]);
  expect(abilityNamed('docker compose')).toMatchObject({ ask: { args: ['compose', 'version'] } });
});

test.for([
  ['sed', ['-i', 's/a/b/', 'f'], ['sed -i', "!sed -i ''"]],
  ['sed', ['-i.bak', 's/a/b/', 'f'], []],
  ['sed', ['-i', '', 's/a/b/', 'f'], ['!sed -i', "sed -i ''"]],
  ['sed', ['s/ -i /x/', 'f'], []],
  ['grep', ['-oP', '\\d+'], ['grep -P']],
  ['grep', ['-E', 'a -P'], []],
  ['date', ['-d', '@5'], ['date -d', '!date -v', '!date -j']],
  ['date', ['-u', '+%F'], []],
  [
    'ffmpeg',
    ['-i', 'a', '-vf', 'scale=1:1,drawtext=text=a', '-c:v', 'libx265', 'b'],
    ['-vf drawtext', 'libx265'],
  ],
  ['tesseract', ['a', 'b', '-l', 'eng+jpn'], ['-l eng', '-l jpn']],
  ['gh', ['auth', 'login'], []],
  ['playwright', ['chromium.launch', 'channel'], ['playwright chromium', '!playwright chromium']],
] as const)('%s %j uses %j', ([tool, words, ids]) => {
  expect(abilitiesUsed(tool, words)).toEqual(ids);
});

describe("GNU's options", () => {
  const USES = [
    'date -d yesterday +%F',
    "grep -oP '\\d+' log",
    "find . -printf '%s'",
    'stat --format=%s log',
  ];

  test.for(USES)("`%s` is ready with GNU's tool, and not with BusyBox's", async (line, context) => {
    const busybox = realTool('busybox');
    needs(context, busybox && process.platform === 'linux', 'BusyBox');
    const [name = ''] = line.split(' ');
    const machine = makeMachine();
    machine.skill('s', {}, block(line));
    const link = machine.link(realTool(name)!, `bin/${name}`);
    expect(await check(machine, name)).toEqual({ status: 'ready' });
    rmSync(link);
    machine.link(busybox, `bin/${name}`);
    expect(await check(machine, name)).toMatchObject({
      status: 'at-risk',
      reason: has("GNU's"),
      evidence: [{ file: 'SKILL.md', text: has(name) }],
      remedy: { kind: 'tool' },
    });
  });

  test("BSD's sed fails `sed -i`, unless the skill has a line for it too, and Homebrew's copy is named", async () => {
    const machine = makeMachine();
    machine.tool('sed', 'echo "sed: illegal option -- -" >&2; exit 1');
    machine.skill('s', {}, block("sed -i 's/a/b/' notes.txt"));
    const host = { os: 'darwin', arch: 'arm64' };
    expect(await check(machine, 'sed', { host })).toMatchObject({
      status: 'at-risk',
      remedy: { id: 'gnu-sed' },
    });
    const path = machine.tool(
      'sed',
      'echo "sed (GNU sed) 4.9"',
      'root/opt/homebrew/opt/gnu-sed/libexec/gnubin',
    );
    expect(await check(machine, 'sed', { host })).toMatchObject({ status: 'at-risk', hides: { path } });
    machine.skill('s', {}, block("sed -i 's/a/b/' notes.txt", "sed -i '' 's/a/b/' notes.txt"));
    expect(await check(machine, 'sed', { host })).toEqual({ status: 'ready' });
  });

  test('`timeout` is missing, with its package, only where it is not there', async () => {
    const machine = makeMachine();
    machine.tool('brew');
    machine.tool('jq');
    machine.skill('s', {}, block('timeout 5 jq . data.json'));
    const host = { os: 'darwin', isRoot: false };
    expect(await check(machine, 'timeout', { host })).toMatchObject({
      status: 'at-risk',
      install: 'brew install coreutils',
    });
    machine.tool('timeout');
    expect(await check(machine, 'timeout', { host })).toEqual({ status: 'ready' });
  });
});

describe("one system's commands", () => {
  async function statusOf(runner: string, file: string, code: string, tools: string[] = []) {
    const machine = withScripts(`${runner} scripts/${file}`, { [file]: code });
    for (const name of [runner, ...tools]) machine.tool(name);
    return (await machine.report()).skills[0]?.status;
  }

  test.for([
    ['bash', 'a.sh', 'date | pbcopy', 'pbcopy'],
    ['bash', 'a.sh', 'main() { gsed -i p log; }\nmain', 'gsed'],
    ['bash', 'a.sh', 'id=$(uuidgen)', 'uuidgen'],
    ['bash', 'a.sh', 'pipx run zorbix', 'pipx'],
    ['python3', 'a.py', 'import subprocess\nsubprocess.run(["pbpaste"], check=True)', 'pbpaste'],
  ] as const)('%s %s with %j needs %s', async ([runner, file, code, tool]) => {
    expect(await statusOf(runner, file, code)).toBe('at-risk');
    expect(await statusOf(runner, file, code, [tool])).toBe('ready');
  });

  test.for([
    ['bash', 'a.sh', 'if [ "$1" = --copy ]; then date | pbcopy; fi'],
    ['bash', 'a.sh', 'date | pbcopy 2>/dev/null'],
    ['bash', 'a.sh', 'for file in "$@"; do pbcopy <"$file"; done'],
    ['bash', 'a.sh', '[ "$(uname)" = Darwin ] || exit 0\ndate | pbcopy'],
    ['bash', 'a.sh', 'pbcopy() { cat; }\ndate | pbcopy'],
    ['bash', 'a.sh', '[ -n "$1" ] && pbcopy <"$1"'],
    ['bash', 'a.sh', 'date | pbcopy || echo "not copied"'],
    ['bash', 'a.sh', 'command -v gsed >/dev/null || gsed() { sed "$@"; }\ngsed p log'],
    [
      'python3',
      'a.py',
      'import shutil, subprocess\nif shutil.which("timeout"):\n  subprocess.run(["timeout", "1", "ls"])',
    ],
    ['python3', 'a.py', 'import subprocess\nif copy:\n  subprocess.run(["pbcopy"])'],
  ] as const)('%s %s with %j does without', async ([runner, file, code]) => {
    expect(await statusOf(runner, file, code)).toBe('ready');
  });
});

test.for([
  ['pbpaste | wc -w', 'at-risk'],
  ['jq . a.json | pbcopy', 'ready'],
])("with `%s` as its one example, a skill is %s without macOS's command", async ([line, status]) => {
  const machine = makeMachine();
  machine.tool('jq');
  machine.skill('s', {}, block(line!));
  expect((await machine.report()).skills[0]?.status).toBe(status);
});

describe("BSD's options", () => {
  test.for([
    ["sed -i '' 's/a/b/' log", "sed -i 's/a/b/' log"],
    ['date -v-1d +%F', 'date -d yesterday +%F'],
    ['date -j -f %F 2020-01-01 +%s', 'date -d 2020-01-01 +%s'],
    ['stat -f%z log', 'stat -c%s log'],
  ] as const)(
    "`%s` fails with GNU's tool, unless the skill has its form too",
    async ([line, other], context) => {
      needs(context, process.platform === 'linux', "GNU's tools");
      const [name = ''] = line.split(' ');
      const machine = makeMachine();
      machine.link(realTool(name)!, `bin/${name}`);
      machine.skill('s', {}, block(line));
      expect(await check(machine, name)).toMatchObject({
        status: 'at-risk',
        reason: has('does not take'),
        advice: has('Change it to use'),
        evidence: [{ text: has(name) }],
      });
      machine.skill('s', {}, block(`${line} || ${other}`));
      expect(await check(machine, name)).toEqual({ status: 'ready' });
    },
  );

  test("BSD's sed takes `sed -i ''`", async () => {
    const machine = makeMachine();
    machine.tool('sed', 'echo "sed: illegal option -- -" >&2; exit 1');
    machine.skill('s', {}, block("sed -i '' 's/a/b/' log"));
    expect(await check(machine, 'sed')).toEqual({ status: 'ready' });
  });
});

describe("bash's syntax in a script that sh runs", () => {
  function withScript(start: string, text: string, shell: string) {
    const machine = makeMachine();
    machine.link(shell, 'bin/sh');
    machine.skill('s', {}, block(start));
    return { machine, file: machine.write('skills/s/a.sh', `${text}\n`, 0o755) };
  }
  const LINES = [
    '[[ -n a ]]',
    'a=(1 2)',
    '((1 + 1))',
    'for ((i = 0; i < 1; i++)); do :; done',
    'read -r a <<<b',
    'read -r a < <(echo b)',
    'a=b; echo "${a//b/c}"',
    'a=b; echo "${a:0:1}"',
    'echo "${BASH_SOURCE[0]}"',
    'function f { :; }',
    'source /dev/null',
    'set -euo pipefail',
    '(set -o pipefail) 2>/dev/null && set -o pipefail; :',
    'echo "[[ a ]] ${a:-1} $((1 + 1))"; . /dev/null',
    'exec true\na=(1 2)',
  ];

  test.for(['dash', 'busybox', 'bash'])('is at risk just where %s fails', async (name, context) => {
    const shell = realTool(name);
    needs(context, shell, name);
    for (const line of LINES) {
      const { machine, file } = withScript('sh a.sh', `#!/bin/bash\n${line}`, shell!);
      const { failed } = await execa(shell!, [file], { argv0: 'sh', reject: false });
      expect([line, (await check(machine, 'sh')).status]).toEqual([line, failed ? 'at-risk' : 'ready']);
    }
  });

  test.for([
    ['./a.sh', '#!/bin/sh\na=(1 2)', 'at-risk'],
    ['bash a.sh', '#!/bin/sh\na=(1 2)', 'ready'],
    ['./a.sh', '#!/bin/bash\na=(1 2)', 'ready'],
    ['sh a.sh', '[ -n "$BASH_VERSION" ] || exec bash "$0"\na=(1 2)', 'ready'],
  ] as const)('`%s` of %j is %s with dash', async ([start, text, status], context) => {
    const dash = realTool('dash');
    needs(context, dash, 'dash');
    const found = { advice: has('`bash`'), evidence: [{ file: 'a.sh', line: 2 }] };
    expect(await check(withScript(start, text, dash!).machine, 'sh')).toMatchObject({
      status,
      ...(status === 'at-risk' && found),
    });
  });
});

describe("Python's own modules", () => {
  test.for<Record<string, string>>([
    { 'a.py': 'import fcntl, sqlite3' },
    { 'a.py': 'from winreg import OpenKey' },
    { 'a.py': 'import tkinter.ttk' },
    { 'a.py': 'import imghdr' },
    { 'a.py': 'import keys', 'keys.py': 'import msvcrt' },
    { 'a.py': 'import os\nif os.name == "nt":\n  import keys', 'keys.py': 'import msvcrt' },
    { 'a.py': 'try:\n  import msvcrt\nexcept ImportError:\n  import termios' },
    { 'a.py': 'import winsound', 'winsound.py': '' },
  ])('%j is at risk just where the real Python fails', async (files, context) => {
    const python = realTool('python3');
    needs(context, python, 'Python');
    const machine = withScripts('python scripts/a.py', files);
    machine.link(python!, 'bin/python');
    const { failed } = await execa(python!, ['-B', `${machine.skills}/s/scripts/a.py`], { reject: false });
    expect(await check(machine, 'python')).toMatchObject(
      failed ? { status: 'at-risk', advice: has('docs.python.org') } : { status: 'ready' },
    );
  });

  test("what Debian ships apart is installed with apt, for Debian's Python alone", async () => {
    const machine = withScripts('bash scripts/a.sh', { 'a.sh': 'python3 -m venv "$HOME/.env"' });
    const lacking = '[ "$1" = -c ] && { echo "ModuleNotFoundError: ensurepip" >&2; exit 1; }';
    const own = machine.tool('python3', lacking);
    expect(await check(machine, 'python3')).toMatchObject({ status: 'at-risk', remedy: undefined });
    rmSync(own);
    machine.link(machine.tool('python3', lacking, 'root/usr/bin'), 'bin/python3');
    expect((await check(machine, 'python3')).remedy).toEqual({ kind: 'apt', name: 'python3-venv' });
  });

  test.for([
    ['pyzbar', 'libzbar.so.0'],
    ['cairosvg', 'libcairo.so.2'],
    ['sounddevice', 'libportaudio.so.2'],
  ])('%s is at risk just where %s does not load', async ([module, library], context) => {
    const python = realTool('python3');
    needs(context, python && process.platform === 'linux', 'Python on Linux');
    const machine = withScripts('python scripts/a.py', { 'a.py': `import ${module}` });
    machine.link(python!, 'bin/python');
    const { failed } = await execa(python!, ['-c', `import ctypes; ctypes.CDLL("${library}")`], {
      reject: false,
    });
    expect(await check(machine, 'python')).toMatchObject(
      failed ? { state: 'broken', reason: has(library!) } : { state: 'ok' },
    );
  });

  test('uv brings a Python of its own', async () => {
    const machine = withScripts('uv run scripts/a.py', { 'a.py': 'import tkinter' });
    machine.tool('uv');
    expect(await check(machine, 'python3')).toEqual({ status: 'ready' });
  });
});

test.for([
  ['sox a.wav a.mp3', 'AUDIO FILE FORMATS: ogg wav', 'AUDIO FILE FORMATS: mp2 mp3 ogg wav'],
  ['magick a.png a.pdf', 'rights: None \n    pattern: {PS,PDF}', 'rights: Read Write \n    pattern: PDF'],
])('`%s` takes a build that has the format', async ([line = '', lacking, having]) => {
  const [name = ''] = line.split(' ');
  const machine = makeMachine();
  machine.skill('s', {}, block(line));
  machine.tool(name, `echo '${lacking}'`);
  expect(await check(machine, name)).toMatchObject({ status: 'at-risk', state: 'broken' });
  machine.tool(name, `echo '${having}'`);
  expect(await check(machine, name)).toMatchObject({ status: 'ready' });
});

test('a build of ffmpeg without the filter that the skill uses', async () => {
  const machine = makeMachine();
  const build = (filter: string) =>
    machine.tool('ffmpeg', `echo "ffmpeg version 7.1"; echo " T.C ${filter} V->V"`);
  machine.skill('s', requires({ bins: ['ffmpeg'] }), block('ffmpeg -i a.mp4 -vf "drawtext=text=hi" b.mp4'));
  build('drawbox');
  expect(await check(machine, 'ffmpeg')).toMatchObject({
    status: 'at-risk',
    reason: has('drawtext'),
    advice: has('ffmpeg.org'),
  });
  build('drawtext');
  expect(await check(machine, 'ffmpeg')).toMatchObject({ status: 'ready' });
});

describe('a CLI that is signed out', () => {
  function withGh(answer = 'echo "You are not logged into any GitHub hosts." >&2; exit 1') {
    const machine = makeMachine();
    const path = machine.spy(
      'gh',
      `[ "$1" = auth ] && [ ! -e "$HOME/.config/gh/hosts.yml" ] && { ${answer}; }\necho gh version 2.50.0`,
    );
    machine.skill('s', requires({ bins: ['gh'] }), block('gh issue view 12'));
    return { ...machine, path, questions: () => machine.starts().filter((line) => line.includes('auth')) };
  }

  test('is asked once an hour, or when its settings change', async () => {
    const machine = withGh();
    machine.config({ cacheTtl: 0 });
    await machine.report();
    expect(await check(machine, 'gh')).toMatchObject({
      status: 'at-risk',
      reason: 'gh is signed out',
      evidence: [{ text: 'gh …' }],
      remedy: { purpose: 'sign-in', argv: [machine.path, 'auth', 'login'] },
    });
    expect(await check(machine, 'gh', { offline: true })).toMatchObject({ status: 'at-risk' });
    expect(machine.questions()).toEqual(['gh auth status']);
    machine.write('.config/gh/hosts.yml', 'github.com: {}');
    expect(await check(machine, 'gh')).toMatchObject({ status: 'ready' });
  });

  test('is not asked offline, or when a variable signs it in', async () => {
    const machine = withGh();
    expect(await check(machine, 'gh', { offline: true })).toMatchObject({
      status: 'ready',
      warnings: [has('signed in')],
    });
    machine.env.GH_TOKEN = 'abc123';
    expect(await check(machine, 'gh')).toMatchObject({ status: 'ready' });
    expect(machine.questions()).toEqual([]);
  });

  test('raises no alarm when its server cannot be reached', async () => {
    expect(await check(withGh('echo "error connecting" >&2; exit 1'), 'gh')).toMatchObject({
      status: 'ready',
    });
  });
});

describe('browser builds', () => {
  function withScript(file: string, code: string) {
    const machine = withScripts(`${file.endsWith('.py') ? 'python3' : 'node'} scripts/${file}`, {
      [file]: code,
    });
    machine.tool('node');
    return machine;
  }

  test("Playwright's is looked for where the real Playwright looks", async () => {
    const machine = withScript(
      'shot.js',
      "const { chromium } = require('playwright-core');\nchromium.launch();\n",
    );
    const core = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
    machine.link(core, 'skills/s/node_modules/playwright-core');
    machine.write('.cache/ms-playwright/chromium-1000/INSTALLATION_COMPLETE', '');
    expect(await check(machine, 'playwright-core')).toMatchObject({
      status: 'at-risk',
      state: 'missing',
      remedy: { argv: [has('node'), has('cli.js'), 'install', 'chromium'], ofSkill: true },
    });
    const script = `require(${JSON.stringify(core)}).chromium.executablePath()`;
    const { stdout } = await execa(process.execPath, ['-p', script], { env: machine.env, extendEnv: false });
    machine.write(stdout, '');
    expect(await check(machine, 'playwright-core')).toMatchObject({ status: 'ready' });
  });

  test("Python's Playwright needs the browser that the script names, unless it brings its own", async () => {
    const script = (call: string) =>
      `from playwright.sync_api import sync_playwright\nwith sync_playwright() as p:\n    p.${call}\n`;
    const machine = withScript('shot.py', script('firefox.launch()'));
    const python = machine.tool('python3', `echo '["${machine.dir}/site"]'`);
    machine.write('site/playwright-1.50.0.dist-info/METADATA', '');
    const browsers = [
      { name: 'chromium', revision: '11' },
      { name: 'firefox', revision: '22' },
    ];
    machine.write('site/playwright/driver/package/browsers.json', JSON.stringify({ browsers }));
    expect(await check(machine, 'playwright')).toMatchObject({
      reason: has('build 22 of firefox'),
      remedy: { argv: [python, '-m', 'playwright', 'install', 'firefox'] },
    });
    machine.env.PLAYWRIGHT_BROWSERS_PATH = dirname(dirname(machine.write('kept/firefox-22/firefox', '')));
    expect(await check(machine, 'playwright')).toMatchObject({ status: 'ready' });
    machine.write('skills/s/scripts/shot.py', script("chromium.launch(channel='chrome')"));
    expect(await check(machine, 'playwright')).toMatchObject({ status: 'ready' });
  });

  test("Puppeteer's Chrome", async () => {
    const machine = withScript('shot.js', "const puppeteer = require('puppeteer');\npuppeteer.launch();\n");
    machine.write('skills/s/node_modules/puppeteer/package.json', '{ "bin": "./cli.js" }');
    machine.write(
      'skills/s/node_modules/puppeteer-core/lib/cjs/puppeteer/revisions.js',
      "x = { chrome: '148.0.1.2' };",
    );
    machine.write('.cache/puppeteer/chrome/linux-140.0.1.2/chrome', '');
    expect(await check(machine, 'puppeteer')).toMatchObject({ status: 'at-risk', reason: has('148.0.1.2') });
    machine.write('.cache/puppeteer/chrome/linux-148.0.1.2/chrome', '');
    expect(await check(machine, 'puppeteer')).toMatchObject({ status: 'ready' });
  });
});

describe('compiled code', () => {
  test('a tool whose shared library is gone is broken at once, and is never started', async (context) => {
    const cc = realTool('cc');
    needs(context, cc && process.platform === 'linux', 'a C compiler on Linux');
    const machine = makeMachine();
    const source = machine.write('ink.c', 'int ink(void) { return 0; }');
    const main = machine.write(
      'main.c',
      `#include <stdio.h>\nint ink(void);\nint main(void) { fopen("${machine.dir}/starts", "w"); return ink(); }`,
    );
    const library = machine.write('lib/libink.so', '');
    await execa(cc, ['-shared', '-fPIC', '-o', library, source]);
    await execa(cc, [
      '-o',
      join(machine.bin, 'quill'),
      main,
      `-L${dirname(library)}`,
      '-link',
      '-Wl,-rpath,$ORIGIN/../lib',
    ]);
    machine.skill('s', requires({ bins: ['quill'] }));
    expect(await machine.check()).toMatchObject({ status: 'ready' });
    copyFileSync(library, `${library}.kept`);
    rmSync(library);
    expect(await machine.check()).toMatchObject({
      status: 'unavailable',
      state: 'broken',
      reason: has('libink.so'),
    });
    copyFileSync(`${library}.kept`, library);
    expect(await machine.check()).toMatchObject({ status: 'ready' });
    expect(machine.starts()).toEqual([]);
  });

  test("on macOS the library is read from the program's load commands", async () => {
    const machine = makeMachine();
    const library = join(machine.dir, 'libicu.73.dylib');
    const program = Buffer.alloc(32 + 512);
    for (const [at, value] of [
      [0, 0xfeedfacf],
      [16, 1],
      [20, 512],
      [32, 0xc],
      [36, 512],
      [40, 24],
    ] as const)
      program.writeUInt32LE(value, at);
    program.write(library, 32 + 24);
    machine.write('bin/quill', program, 0o755);
    machine.skill('s', requires({ bins: ['quill'] }));
    expect(await machine.check({ host: { os: 'darwin' } })).toMatchObject({
      state: 'broken',
      reason: has(library),
    });
    machine.write(library, '');
    expect(await machine.check({ host: { os: 'darwin' } })).toMatchObject({ status: 'ready' });
  });

  test.for([
    ['node_register_module_v108', 'broken'],
    [`node_register_module_v${process.versions.modules}`, 'ok'],
    ['napi_register_module_v1', 'ok'],
  ])('a Node add-on that exports %s is %s', async ([symbol, state], context) => {
    const cc = realTool('cc');
    needs(context, cc, 'a C compiler');
    const machine = makeMachine();
    machine.linkNode();
    machine.needing('s', { type: 'npm', name: 'inkwell' });
    const release = join(
      dirname(machine.write('skills/s/node_modules/inkwell/package.json', '{}')),
      'build/Release',
    );
    mkdirSync(release, { recursive: true });
    await execa(cc, [
      '-shared',
      '-o',
      join(release, 'inkwell.node'),
      machine.write('a.c', `void ${symbol}(void) {}`),
    ]);
    const found = await machine.check();
    expect(found.state).toBe(state);
    expect(found.remedy).toEqual(
      state === 'ok'
        ? undefined
        : {
            kind: 'command',
            purpose: 'rebuild',
            argv: ['npm', 'rebuild', 'inkwell'],
            cwd: join(machine.skills, 's'),
            ofSkill: true,
          },
    );
  });
});
