import { describe, expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/catalog/load-catalog.ts';
import { inferred, sh } from '../../support/inferred.ts';

async function requiredBy(
  runner: string,
  file: string,
  lines: string[],
  others: Record<string, string> = {},
) {
  const found = await inferred(sh(`${runner} scripts/${file}`), {
    [`scripts/${file}`]: `${lines.join('\n')}\n`,
    ...others,
  });
  return found.required.filter((key) => key !== `command:${runner}`);
}

describe('Python', () => {
  test.each([
    ['scripts/checks/pptx.py', ['python:python-pptx']],
    ['scripts/pptx.py', []],
  ])('with a file %s, `import pptx` needs %j', async (file, needs) => {
    expect(await requiredBy('python3', 'a.py', ['import pptx'], { [file]: '' })).toEqual(needs);
  });

  test.each<[string, string[], string[]]>([
    [
      'imports, by distribution',
      ['import os, yaml', 'from PIL import Image', 'from google.cloud import storage'],
      ['python:PyYAML', 'python:google-cloud-storage', 'python:pillow'],
    ],
    ['an import below quotes in a string', [`a = '"""'`, 'import yaml', `b = '"""'`], ['python:PyYAML']],
    [
      'a call in a string',
      ['import subprocess', `help = 'subprocess.run(["sox"]); os.environ["ACME_KEY"]'`],
      [],
    ],
    [
      'two variables that are tested at once',
      ['a = os.getenv("ACME_ZONE")', 'b = os.getenv("ACME_SITE")', 'if not a or not b:', '    sys.exit(1)'],
      ['env:ACME_SITE', 'env:ACME_ZONE'],
    ],
    ['strings and comments', ['"""', 'import numpy', '"""', '# import pandas'], []],
    ['a guarded import', ['try:', '    import rich', 'except ImportError:', '    rich = None'], []],
    [
      'an import without which it stops',
      ['try:', '    import rich', 'except ImportError:', '    sys.exit("install rich")'],
      ['python:rich'],
    ],
    [
      'an import whose flag stops it',
      [
        'try:',
        '    import rich',
        'except ImportError:',
        '    rich = None',
        'def main():',
        '    if rich is None:',
        '        sys.exit(1)',
      ],
      ['python:rich'],
    ],
    [
      'a program without which it stops',
      ['tool = shutil.which("sox")', 'if not tool:', '    sys.exit(1)'],
      ['command:sox'],
    ],
    ['a key that a client reads itself', ['client = OpenAI()'], ['env:OPENAI_API_KEY']],
    ['a key that is used if it is set', ['key = os.getenv("ACME_KEY")', 'if key:', '    sign(key)'], []],
    [
      'a key with a second name that the instructions do not give',
      ['key = os.getenv("ACME_KEY") or os.getenv("ACME_OLD_KEY")', 'if not key:', '    sys.exit(1)'],
      ['env:ACME_KEY'],
    ],
    ['a variable that Skillbar sets', ['os.environ["SKILLBAR_PARAM_NAME"]'], []],
    [
      'an import in a function that every run calls',
      ['def load():', '    import rich', 'def main():', '    load()'],
      ['python:rich'],
    ],
    [
      'a program of a subcommand',
      ['import subprocess', 'if args.command == "cut":', '    subprocess.run(["sox"])'],
      ['command:sox'],
    ],
    [
      'modules that are named in a call or a command line',
      [
        'importlib.import_module("rich.table")',
        '__import__("yaml")',
        'subprocess.run([sys.executable, "-m", "yt_dlp", url])',
        'subprocess.run([sys.executable, "-m", "json.tool"])',
        'importlib.import_module(f"plugins.{name}")',
      ],
      ['python:PyYAML', 'python:rich', 'python:yt-dlp'],
    ],
    [
      'a module that is only tried',
      ['try:', '    __import__("rich")', 'except ImportError:', '    pass'],
      [],
    ],
    [
      'other ways to start a program',
      [
        'subprocess.run(shlex.split("sox a b"))',
        'subprocess.run("lame a".split())',
        'call(["qpdf", a])',
        'os.execvp("mpv", ["mpv", a])',
      ],
      ['command:lame', 'command:mpv', 'command:qpdf', 'command:sox'],
    ],
    ['an import for types', ['if TYPE_CHECKING:', '    import pandas'], []],
    [
      'subprocesses',
      ['import subprocess', 'subprocess.run(["ffmpeg", "-i", x])', 'os.system("ls -l")'],
      ['command:ffmpeg'],
    ],
    [
      'a program that it looks for',
      ['import subprocess', 'if shutil.which("sox"):', '    subprocess.run(["sox", x])'],
      [],
    ],
    [
      'variables',
      ['a = os.environ["ACME_ZONE"]', 'b = os.getenv("ACME_TOKEN", "x")', 'c = os.getenv("HOME")'],
      ['env:ACME_ZONE'],
    ],
    [
      'a variable without which it stops',
      ['key = os.getenv("ACME_KEY")', 'if not key:', '    sys.exit(1)'],
      ['env:ACME_KEY'],
    ],
    [
      'a variable with a fallback',
      ['key = os.getenv("ACME_KEY")', 'if not key:', '    key = load()', 'if not key:', '    sys.exit(1)'],
      [],
    ],
  ])('%s', async (_, lines, required) => {
    expect(await requiredBy('python3', 'main.py', lines)).toEqual(required);
  });

  test('its own modules are followed, and scripts that nothing runs are mentions', async () => {
    const files = {
      'scripts/client.py': 'import httpx',
      'scripts/plot.py': 'import matplotlib',
      'tests/test_a.py': 'import respx',
    };
    const found = await inferred(sh('python3 scripts/main.py'), {
      'scripts/main.py': 'from client import get',
      ...files,
    });
    expect(found).toMatchObject({
      required: ['command:python3', 'python:httpx'],
      mentions: ['python:matplotlib'],
    });
  });

  test('a name that only an import gives is marked, wherever the import stands', async () => {
    const isGuess = async (files: Record<string, string>) =>
      (await inferred(sh('python3 a.py'), { 'a.py': 'x = 1; import zorbixinternal', ...files })).needs.some(
        (need) => need.kind === 'python' && need.onlyImported,
      );
    expect(await isGuess({})).toBe(true);
    expect(await isGuess({ 'requirements.txt': 'zorbixinternal' })).toBe(false);
  });

  test('a script counts when the instructions name none', async () => {
    const { needs } = await inferred('Converts files.', {
      'scripts/convert.py': 'import sys\nimport yaml\n',
    });
    expect(needs).toContainEqual({
      kind: 'python',
      name: 'PyYAML',
      onlyImported: true,
      required: true,
      origin: 'inferred',
      evidence: [{ file: 'scripts/convert.py', line: 2, text: 'import yaml' }],
    });
  });

  test('uv fetches what a PEP 723 header lists, and python3 does not', async () => {
    const lines = ['# /// script', '# dependencies = ["rich>=13", "lxml"]', '# ///', 'import rich'];
    expect(await requiredBy('uv run', 'main.py', lines)).toEqual(['command:uv']);
    expect(await requiredBy('python3', 'main.py', lines)).toEqual(['python:lxml', 'python:rich']);
  });

  test.each([
    [
      'requirements.txt',
      'psycopg2-binary==2.9\npytest\npywin32; sys_platform == "win32"\n# Optional\nrich\n',
    ],
    ['pyproject.toml', '[project]\nname = "x"\ndependencies = ["psycopg2-binary>=2"]\n'],
  ])('%s names the distribution', async (file, text) => {
    expect(await requiredBy('python3', 'main.py', ['import psycopg2'], { [file]: text })).toEqual([
      'python:psycopg2-binary',
    ]);
  });

  test("a variable that the skill's own .env sets", async () => {
    expect(
      await requiredBy('python3', 'main.py', ['os.environ["ACME_KEY"]'], { '.env': 'ACME_KEY=abc' }),
    ).toEqual([]);
  });
});

describe('what a library or a tool needs in turn', () => {
  const commands = (keys: string[]) =>
    keys.filter((key) => key.startsWith('command:')).map((key) => key.slice(8));

  test.each<[string, string[]]>([
    ['import pytesseract; pytesseract.image_to_string(a)', ['tesseract']],
    ['from pdf2image import convert_from_path; convert_from_path(a)', ['pdftoppm']],
    ['from pdf2image import convert_from_path; convert_from_path(a, poppler_path=own)', []],
    ['from pydub import AudioSegment; AudioSegment.from_mp3(a)', ['ffmpeg']],
    ['from pydub import AudioSegment; AudioSegment.from_wav(a)', []],
    ['import ffmpeg; ffmpeg.input(a).output(b).run()', ['ffmpeg']],
    ['import whisper; whisper.load_model(a).transcribe(b)', ['ffmpeg']],
    ['import pypandoc; pypandoc.convert_file(a, b)', ['pandoc']],
    ['import pdfkit; pdfkit.from_file(a, b)', ['wkhtmltopdf']],
    ['import graphviz; graphviz.Digraph().render()', ['dot']],
    ['import graphviz; print(graphviz.Digraph().source)', []],
    ['import tabula; tabula.read_pdf(a)', ['java']],
    ['import git', ['git']],
    ['try:\n  import git\nexcept ImportError:\n  pass', []],
    ['import pytesseract\nif shutil.which("tesseract"):\n  pytesseract.image_to_string(a)', []],
  ])('%j needs %j', async (code, programs) => {
    expect(commands(await requiredBy('python3', 'a.py', [code]))).toEqual(programs);
  });

  test.each<[string, string[]]>([
    ['yt-dlp -x --audio-format mp3 "$URL"', ['ffmpeg', 'yt-dlp']],
    ['yt-dlp --write-subs --skip-download "$URL"', ['yt-dlp']],
    ['pandoc a.md -o a.pdf', ['pandoc', 'pdflatex']],
    ['pandoc a.md -o a.pdf --pdf-engine=typst', ['pandoc', 'typst']],
    ['pandoc a.md -o a.docx', ['pandoc']],
    ['magick a.pdf[0] a.png', ['gs', 'magick']],
    ['magick a.png a.pdf', ['magick']],
  ])('`%s` needs %j', async (line, programs) => {
    expect(commands((await inferred(sh(line))).required)).toEqual(programs);
  });

  test.each<[string, string[]]>([
    ['pd.read_excel(a)', ['openpyxl']],
    ['pd.read_excel(a, engine="openpyxl").to_markdown()', ['openpyxl', 'tabulate']],
    ['pd.read_excel(a, engine="calamine")', []],
    ['if a.endswith(".parquet"):\n  pd.read_parquet(a)', []],
    ['pd.read_csv(a)', []],
  ])('%j needs %j beside pandas', async (code, packages) => {
    const required = await requiredBy('python3', 'a.py', ['import pandas as pd', code]);
    expect(required.filter((key) => key !== 'python:pandas')).toEqual(
      packages.map((name) => `python:${name}`),
    );
  });

  test('is not needed where the package brings it', async () => {
    const code = ['import pypandoc; pypandoc.convert_file(a, b)'];
    expect(await requiredBy('python3', 'a.py', code, { 'requirements.txt': 'pypandoc_binary\n' })).toEqual([
      'python:pypandoc-binary',
    ]);
    const load = "const ffmpeg = require('fluent-ffmpeg');";
    expect(commands(await requiredBy('node', 'a.js', [load]))).toEqual(['ffmpeg']);
    expect(commands(await requiredBy('node', 'a.js', [load, 'ffmpeg.setFfmpegPath(own);']))).toEqual([]);
  });
});

describe('JavaScript', () => {
  test.each<[string, string[], string[]]>([
    [
      'imports',
      [
        "import fs from 'fs';",
        'import {',
        '  a,',
        "} from '@acme/kit/sub';",
        "const x = require('axios');",
        "import type T from 'zod';",
      ],
      ['node:@acme/kit', 'node:axios'],
    ],
    [
      'a destructured variable',
      ['const { ACME_ZONE } = process.env;', 'if (!ACME_ZONE) throw new Error();'],
      ['env:ACME_ZONE'],
    ],
    ['a key with no default', ["const t = process.env['ACME_TOKEN'];", 'get({ t });'], ['env:ACME_TOKEN']],
    [
      'a require below a pattern that looks like a comment',
      ["p.replace(/\\/*$/, '');", "require('axios');"],
      ['node:axios'],
    ],
    [
      'a pipeline',
      ["require('child_process').execSync(`curl ${ACME_TOKEN} | jq .`);"],
      ['command:curl', 'command:jq'],
    ],
    [
      'a number with a default',
      ['const port = parseInt(process.env.ACME_PORT) || 80;', 'if (!port) throw new Error();'],
      [],
    ],
    [
      'a promisified start',
      [
        "const { execFile } = require('child_process');",
        'const go = util.promisify(execFile);',
        'const wait = promisify(setTimeout);',
        "go('qpdf', ['a']);",
        "wait('sox');",
      ],
      ['command:qpdf'],
    ],
    ['a package that is resolved', ["const path = require.resolve('katex/dist/katex.css');"], ['node:katex']],
    ['a shell template', ['await $`qpdf a b`;'], ['command:qpdf']],
    [
      'a command line in a variable',
      ["require('child_process');", 'const cmd = `qpdf --check ${f}`;'],
      ['command:qpdf'],
    ],
    ['comments and generated code', ["// require('a')", 'const code = `', "import b from 'b';", '`;'], []],
    ['a guarded import', ["try { require('dotenv').config(); } catch {}"], []],
    [
      'subprocesses',
      [
        "import { execSync } from 'node:child_process';",
        'execSync(`gh pr view ${n}`);',
        "/x/.exec('docker ps');",
      ],
      ['command:gh'],
    ],
    [
      'variables',
      [
        'const key = process.env.ACME_KEY;',
        "if (!key) throw new Error('no');",
        "const url = process.env.ACME_URL ?? 'x';",
      ],
      ['env:ACME_KEY'],
    ],
  ])('%s', async (_, lines, required) => {
    expect(await requiredBy('node', 'main.mjs', lines)).toEqual(required);
  });

  test('package.json lists what its command needs, unless npx fetches that very package', async () => {
    const files = {
      'package.json': JSON.stringify({
        name: 'zorbix',
        bin: 'dist/cli.js',
        dependencies: { ora: '1' },
        devDependencies: { vite: '1' },
      }),
      'src/cli.ts': "import ora from 'ora';",
    };
    expect((await inferred(sh('zorbix --all'), files)).required).toEqual(['command:node', 'node:ora']);
    expect((await inferred(sh('npx zorbix --all'), files)).required).toEqual(['command:npx']);
    const keyed = { ...files, 'src/cli.ts': "import ora from 'ora';\nconst client = new OpenAI();" };
    expect((await inferred(sh('npx zorbix --all'), keyed)).required).toEqual([
      'command:npx',
      'env:OPENAI_API_KEY',
    ]);
  });
});

describe('shell', () => {
  test.each<[string, string[], string[]]>([
    [
      'commands, but not functions',
      ['fetch-it() { curl -s "$1"; }', 'fetch-it x | jq .'],
      ['command:curl', 'command:jq'],
    ],
    ['a fallback', ['if command -v jq >/dev/null; then jq . x; else cat x; fi'], []],
    ['a demand', ['command -v zorbix >/dev/null || { echo no; exit 1; }'], ['command:zorbix']],
    [
      'a choice',
      ['if command -v curl; then curl x; elif command -v wget; then wget x; else exit 1; fi'],
      ['any-command:curl|wget'],
    ],
    [
      'a loop of demands',
      ['for c in sox lame; do command -v $c || exit 1; done'],
      ['command:lame', 'command:sox'],
    ],
    ['a loop that picks one', ['for c in sox lame; do command -v "$c" && break; done'], []],
    [
      'commands in variables',
      ['FF=ffmpeg', '$FF -i a', '"${PYTHON:-python3}" -V'],
      ['command:ffmpeg', 'command:python3'],
    ],
    ['a command line in an array', ['cmd=(sox -q "$1")', 'cmd+=(out.wav)', '"${cmd[@]}"'], ['command:sox']],
    ['what find runs', ['find . -name "*.pdf" -exec qpdf --check {} +'], ['command:qpdf']],
    ['a variable with two values', ['P=afplay', '[ -d /proc ] && P=mpv', '$P a'], []],
    ['a key with no default', ['curl -H "Key: $ACME_SECRET" x'], ['command:curl', 'env:ACME_SECRET']],
    [
      'a variable that is tested under another name',
      ['Z="${ACME_ZONE:-}"', '[ -z "$Z" ] && exit 1'],
      ['env:ACME_ZONE'],
    ],
    [
      'a variable that is handed on',
      ['[ -z "$ACME_ZONE" ] && exit 1', 'ACME_ZONE="$ACME_ZONE" docker run -e ACME_ZONE=x app'],
      ['command:docker', 'env:ACME_ZONE'],
    ],
    ['one platform', ['case "$(uname)" in Darwin) afplay x;; *) aplay x;; esac'], []],
    ['a failure that is excused', ['terminal-notifier -message hi || true'], []],
    [
      'variables',
      ['NAME="${1:-}"', '[ -z "$NAME" ] && exit 1', ': "${ACME_ZONE:?}" "${ACME_TOKEN:-none}"'],
      ['env:ACME_ZONE'],
    ],
    ['embedded Python', ["python3 <<'E'", 'import yaml', 'E'], ['command:python3', 'python:PyYAML']],
  ])('%s', async (_, lines, required) => {
    expect(await requiredBy('bash', 'main.sh', lines)).toEqual(required);
  });

  test('a command that is a name for its own script, whose shebang counts', async () => {
    const found = await inferred(sh('todo add --now'), { 'bin/todo': '#!/usr/bin/env -S -u FOO ruby -w\n' });
    expect(found.required).toEqual(['command:ruby']);
  });
});

test('manifests give their minimum versions, and a pin is one', async () => {
  const { needs } = await inferred(sh('python3 scripts/a.py', 'node scripts/b.js'), {
    'scripts/a.py': 'import httpx, rich',
    'scripts/b.js': '',
    'pyproject.toml':
      '[project]\nrequires-python = ">=3.12"\ndependencies = ["httpx>=0.27,<1", "rich==13.0"]',
    'package.json': '{"engines": {"node": ">=22"}}',
  });
  expect(Object.fromEntries(needs.map(({ name, wanted }) => [name, wanted]))).toEqual({
    python3: '>=3.12',
    node: '>=22',
    httpx: '>=0.27',
    rich: '>=13.0',
  });
});

test('a script that is only offered is the work, and the others are not', async () => {
  const found = await inferred(`Or run it directly:\n${sh('python3 scripts/a.py')}`, {
    'scripts/a.py': 'import httpx',
    'scripts/worker.js': '',
  });
  expect(found.required).toEqual(['command:python3', 'python:httpx']);
});

test("a package's main file counts when the instructions name no script", async () => {
  const found = await inferred('Looks up names.', { 'package.json': '{}', 'index.js': "require('ethers')" });
  expect(found.required).toEqual(['command:node', 'node:ethers']);
});

test('every command of the catalog is seen, whatever its letters', async () => {
  const commands = loadCatalog({ catalog: [] })
    .entries.flatMap((entry) => entry.commands)
    .filter((name) => !/^[a-z]/.test(name));
  expect(commands).toContain('7z');
  for (const name of commands) {
    expect((await inferred(`\`\`\`\n${name} --in a\n\`\`\``)).required).toEqual([`command:${name}`]);
    expect(await requiredBy('bash', 'a.sh', [`command -v ${name} || exit 1`])).toEqual([`command:${name}`]);
  }
  expect((await inferred(sh('./a.R'), { 'a.R': '' })).required).toEqual(['command:Rscript']);
});

test.each([
  ['', true],
  ['cd {baseDir}', undefined],
  ['npm install js-yaml && cd {baseDir}', undefined],
])('a library that `node -e` loads after %j is for any folder: %s', async (before, inProjects) => {
  const { needs } = await inferred(sh(before, `node -e 'require("js-yaml")'`));
  expect(needs.find(({ kind }) => kind === 'node')?.inProjects).toBe(inProjects);
});

test("a .zsh script is read, and zsh's builtins are no commands", async () => {
  const files = { 'a.zsh': 'emulate -L zsh\nsetopt extendedglob\ntypeset -A a\nqpdf a b\n' };
  const found = await inferred(sh('./a.zsh'), files);
  expect(found.required).toEqual(['command:qpdf', 'command:zsh']);
  expect(found.quiet?.map(({ name }) => name)).toEqual(['a.zsh']);
});

test('zsh is required by a script that is written for it', async () => {
  expect((await inferred(sh('scripts/a.sh'), { 'scripts/a.sh': '#!/bin/zsh\n' })).required).toEqual([
    'command:zsh',
  ]);
});

test('a script that another starts by its name is followed', async () => {
  const lines = [
    'import subprocess',
    'worker = here / "worker.py"',
    'subprocess.run([sys.executable, worker])',
  ];
  expect(await requiredBy('python3', 'main.py', lines, { 'scripts/worker.py': 'import httpx' })).toEqual([
    'python:httpx',
  ]);
});

test('JavaScript for a browser needs no Node', async () => {
  const body = 'Evaluate `scripts/page.js` in the tab.';
  expect((await inferred(body, { 'scripts/page.js': 'document.title;' })).required).toEqual([]);
  expect((await inferred(body, { 'scripts/page.js': 'process.exit();' })).required).toEqual(['command:node']);
});

describe('code in the instructions', () => {
  const block = (language: string, code: string) =>
    `\`\`\`${language}\n${code}\n${'work()\n'.repeat(20)}\`\`\`\n`;
  const job = { description: 'A guide to extracting tables from documents' };
  const project = { description: 'A guide to building web applications' };

  test('is required when the agent runs it, and not when it goes into a project', async () => {
    const body =
      block('python', 'from pypdf import PdfReader').repeat(6) +
      block('python', 'import pandas') +
      sh('qpdf a b');
    expect((await inferred(body, {}, job)).required).toEqual(['command:python3', 'python:pypdf']);
    expect((await inferred(body, {}, project)).required).toEqual([]);
  });

  test('needs the library that npm installs for it', async () => {
    const body = `Install: \`npm install -g docx\`\n${block('javascript', "const { Document } = require('docx');")}`;
    expect((await inferred(body, {}, job)).needs).toMatchObject([
      { name: 'docx', required: true, inProjects: true },
      { name: 'node', required: true },
    ]);
    expect((await inferred(body, {}, project)).required).toEqual([]);
  });

  test("leads into the skill's own modules", async () => {
    const files = { 'core/frames.py': 'import imageio', 'requirements.txt': 'imageio\nnumpy' };
    expect((await inferred(block('python', 'from core.frames import save'), files)).required).toEqual([
      'command:python3',
      'python:imageio',
      'python:numpy',
    ]);
  });
});

describe('limits', () => {
  test('node_modules is not entered, and a large tree is cut short with a warning', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 300 }, (_, index) => [`scripts/s${index}.py`, `import lib${index}`]),
    );
    const found = await inferred('Text.', { ...files, 'node_modules/x/index.js': "require('left-pad')" });
    expect(found.required.length).toBeLessThanOrEqual(300);
    expect(found.problem?.code).toBe('WARN_INFERENCE_FAILED');
    expect(found.watched.map(([path]) => path).join()).not.toContain('node_modules');
  });

  test.each([
    ['a.sh', '$('.repeat(20_000), 'infer.tooDeep'],
    ['a.sh', '{ '.repeat(20_000), 'infer.tooDeep'],
    ['a.py', '('.repeat(20_000), 'infer.tooDeep'],
    ['a.js', '['.repeat(20_000), 'infer.tooDeep'],
    ['a.py', 'x = 1\n'.repeat(50_000), 'infer.tooLarge'],
  ])('%s past a limit is refused, and hides nothing else (%#)', async (file, text, id) => {
    const found = await inferred(sh(`./${file}`, 'gh pr list'), { [file]: text });
    expect(found.required).toContain('command:gh');
    expect(found.problem).toMatchObject({ code: 'WARN_INFERENCE_FAILED', message: { id }, line: 1 });
    expect(found.problem?.file).toContain(file);
  });

  test('10,000 imports give the first of them', async () => {
    const text = Array.from({ length: 10_000 }, (_, index) => `import lib${index}`).join('\n');
    const { required, problem } = await inferred(sh('python3 a.py'), { 'a.py': text });
    expect(required).toHaveLength(500);
    expect(problem?.code).toBe('WARN_INFERENCE_FAILED');
    expect(required).toContain('python:lib0');
  });
});

test.each([
  ['pywin32', 'pass', 'sys_platform == "win32"'],
  ['pyobjc-core', 'pass', 'sys_platform == "darwin"'],
  ['pywin32', 'import win32api', undefined],
  ['numpy', 'pass', undefined],
])('%s, listed beside a script that says "%s", has the marker %s', async (name, code, marker) => {
  const { needs } = await inferred(sh('python3 a.py'), { 'a.py': code, 'requirements.txt': name });
  expect(needs.filter(({ kind }) => kind === 'python').map((need) => [need.required, need.marker])).toEqual([
    [true, marker],
  ]);
});

test('a stand-in for a key is no default', async () => {
  const read = (given: string) =>
    requiredBy('python3', 'a.py', [`sign(os.getenv("ACME_API_KEY", "${given}"))`]);
  expect(await read('your_key_here')).toEqual(['env:ACME_API_KEY']);
  expect(await read('demo')).toEqual([]);
});

test('yarn brings Node', async () => {
  expect((await inferred(sh('yarn deploy'))).required).toEqual(['command:node', 'command:yarn']);
});
