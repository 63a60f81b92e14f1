import { describe, expect, test } from 'vitest';
import { requires } from '../../support/home.ts';
import { findingsOf, inferred, sample, sh } from '../../support/inferred.ts';

describe('the name of Python', () => {
  const files = { 'a.py': '#!/usr/bin/env python\n' };
  test.each<[string, string[]]>([
    [sh('python a.py'), ['python']],
    [sh('./a.py'), ['python']],
    [sh('python3 a.py'), ['python3']],
    [sh('python3.12 a.py'), ['python3.12']],
    [sh('python a.py', 'python3 -m json.tool'), ['python', 'python3']],
    ['The work is done by `a.py`.', ['python3']],
    [`${sh('python3 a.py')}## Windows\n${sh('python a.py')}`, ['python3']],
    [sh('source .venv/bin/activate', 'python a.py'), ['python3']],
  ])('%j', async (body, names) => {
    expect((await inferred(body, files)).required).toEqual(names.map((name) => `command:${name}`));
  });

  test('python is checked beside a declared python3', async () => {
    const { needs, quiet } = await inferred(sh('python a.py'), files, requires({ bins: ['python3'] }));
    expect(needs).toEqual([]);
    expect(quiet).toMatchObject([{ name: 'python' }]);
  });
});

test.each<[string, string[]]>([
  [sh('./bin/a.sh'), ['bin/a.sh directly', 'bin/b.sh directly']],
  [sh('bash {baseDir}/bin/b.sh'), ['bin/b.sh shell']],
  [sh('chmod +x bin/b.sh', './bin/b.sh'), ['bin/b.sh shell']],
  [sh('python3 bin/c.py'), []],
  ['The flag of `bin/c.py --all` is new.', []],
  [`## Troubleshooting\n${sh('./bin/b.sh')}## Use\n${sh('python3 bin/c.py')}`, []],
])('how %j starts its scripts', async (body, starts) => {
  const { quiet = [] } = await inferred(body, {
    'bin/a.sh': '"$DIR/b.sh" now',
    'bin/b.sh': 'ls',
    'bin/c.py': '',
  });
  expect(quiet.map((need) => need.kind === 'file' && `${need.name} ${need.start}`)).toEqual(starts);
});

test.each<[string, string[]]>([
  ['timeout 5 ls; nproc', ['nproc', 'timeout']],
  ['if command -v timeout >/dev/null; then timeout 5 ls; else ls; fi', []],
  ['command -v flock >/dev/null || exit 1', ['flock']],
  ['a=$(realpath b || echo b); c=$(tac d || exit 1)', ['tac']],
  ['nproc 2>/dev/null || sysctl -n hw.ncpu', []],
  ['[ "$(uname)" = Linux ] && true; case $OSTYPE in linux*) tac a;; esac', []],
])("GNU's commands in %j", async (code, names) => {
  const { quiet = [], needs } = await inferred(sh('bash a.sh'), { 'a.sh': code });
  expect(quiet.flatMap(({ kind, name }) => (kind === 'command' ? name : [])).sort()).toEqual(names);
  expect(needs).toEqual([]);
});

test.each<[string, Record<string, string>, string[]]>([
  [sh('gh issue view 1'), {}, ['gh login']],
  [sh('gh --version'), {}, []],
  [`${sh('curl x')}## Optional\n${sh('gh issue view 1')}`, {}, []],
  [sh('bash a.sh'), { 'a.sh': 'sed -i s/a/b/ f' }, ['sed -i']],
  [sh('bash a.sh'), { 'a.sh': 'stat -c %s f || stat -f %z f' }, []],
  [sh('bash a.sh'), { 'a.sh': 'stat -f %z f' }, ['stat -f']],
  [sh('curl x').repeat(10) + sh('date -d @1'), {}, []],
  [
    sh('python3 a.py'),
    { 'a.py': 'subprocess.run(["ffmpeg", "-i", a, "-vf", f"drawtext=text={b}"])' },
    ['-vf drawtext'],
  ],
  [
    sh('python3 a.py'),
    { 'a.py': 'from playwright.sync_api import a\np.firefox.launch()' },
    ['playwright firefox'],
  ],
  [sh('node a.js'), { 'a.js': "require('puppeteer').launch({ executablePath });" }, []],
  [sh('node a.js'), { 'a.js': "require('puppeteer').launch();" }, ['puppeteer chrome']],
])('what %j %j uses of its tools', async (body, files, abilities) => {
  expect(((await inferred(body, files)).uses ?? []).map(({ ability }) => ability)).toEqual(abilities);
});

test.each<[string, string[]]>([
  ['Look the item up with `mcp__shop__find`.', ['mcp:shop']],
  ['```\nmcp__plugin_tools_shop__find(query="a")\n```', ['mcp:shop']],
  ['If `mcp__shop__find` is available, use it.', []],
  ['Never call `mcp__shop__delete`.', []],
  ['Tools are named `mcp__server__tool`.', []],
  ['```json\n{ "matcher": "mcp__shop__.*" }\n```', []],
  ['Before you start, load the `house-style` skill.', ['skill:house-style']],
  ['**REQUIRED SUB-SKILL:** Use toolbox:house-style', ['skill:house-style']],
  ['## Prerequisites\n- The house-style skill', ['skill:house-style']],
  ['First call `Skill(skill="house-style")`.', ['skill:house-style']],
  ['This requires the **pdf** skill.', ['skill:pdf']],
  ['See the `house-style` skill for more.', []],
  ['If the text is public, you must load the `house-style` skill.', []],
  ['This skill requires the right skill level.', []],
])('the servers and skills of %j', async (body, required) => {
  expect((await inferred(body)).required).toEqual(required);
});

test('what the agent runs by itself is required, wherever it stands', async () => {
  const skill = await sample(
    `## Optional\n- Diff: !\`gh pr diff\`\n\`\`\`!\njq . a\n\`\`\`\n${sh('curl x').repeat(9)}`,
    { 'a.py': 'import rich' },
  );
  const hints = [
    { key: 'hooks' as const, text: 'deno run x; python3 "${CLAUDE_SKILL_DIR}/a.py"; sox || true', line: 2 },
  ];
  expect(findingsOf({ ...skill, hints }).required).toEqual([
    'command:deno',
    'command:gh',
    'command:jq',
    'command:python3',
    'python:rich',
  ]);
});
