import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { lintSkills } from '../../src/core/lint/lint-skills.ts';
import { lintPaths } from '../../src/core/lint/lint-path.ts';
import { english } from '../../src/core/messages/speaker.ts';
import { makeHome } from '../support/home.ts';
import { sh } from '../support/inferred.ts';
import { needs, sharedFile } from '../support/needs.ts';

const BODY = `# Clip\n\n${sh('zorbix cut --fast')}`;
const skillWith = (yaml: string, name = 'clip') =>
  `---\nname: ${name}\ndescription: Cuts clips\n${yaml}---\n${BODY}`;
const BLOCK = 'metadata:\n  openclaw:\n    requires:\n      bins: [zorbix]\n';

// Each row is the front matter before, with what the fix inserts between « and ».
const STYLES = Object.entries({
  'no metadata': `«${BLOCK}»`,
  'empty metadata': 'metadata: # later«\n  openclaw:\n    requires:\n      bins: [zorbix]»\nlicense: MIT\n',
  'other metadata':
    'metadata:\n    author: me # hi«\n    openclaw:\n      requires:\n        bins: [zorbix]»\n\n# end\nlicense: MIT\n',
  'block list':
    'metadata:\n  openclaw:\n    requires:\n      bins:\n      - sh # posix«\n      - zorbix»\n    emoji: x\n',
  'empty list': 'metadata:\n  openclaw:\n    requires:\n      bins: [«"zorbix"»]\n',
  'one string': 'metadata:\n  openclaw:\n    requires:\n      bins: «["»sh«", "zorbix"]»\n',
  'string with commas': 'metadata:\n  openclaw:\n    requires:\n      bins: "sh, ls«, zorbix»"\n',
  'one line of JSON': 'metadata: {"openclaw":{"emoji":"✂️"«, "requires": { "bins": ["zorbix"] }»}}\n',
  'JSON5 on several lines':
    'metadata:\n  {\n    openclaw: {\n      requires: { bins: [\'sh\'«, "zorbix"»,], },\n    },\n  }\n',
  'flow YAML': 'metadata:«\n » {openclaw: {emoji: x«, "requires": { "bins": ["zorbix"] }»}}\n',
  'quoted JSON5': `metadata: '{openclaw: {"requires":{« "bins": ["zorbix"] »}}}'\n`,
  'escaped JSON5': 'metadata: "{openclaw: {« \\"requires\\": { \\"bins\\": [\\"zorbix\\"] } »}}"\n',
  'JSON in a block scalar': 'metadata: |\n  {"openclaw": {"requires": {"bins": ["sh"«, "zorbix"»]}}}\n',
  clawdbot: 'metadata: {"clawdbot":{"requires":{"bins":["sh"«, "zorbix"»]}}}\n',
  'a name that OpenClaw no longer reads':
    'metadata: {"moltbot":{"requires":{"bins":["sh"]}}«, "openclaw": { "requires": { "bins": ["sh", "zorbix"] } }»}\n',
  'a fault elsewhere': `summary: «"»Use when: clips«"»\n«${BLOCK}»`,
});
const before = (marked: string) => marked.replace(/«[^»]*»/g, '');
const after = (marked: string) => marked.replace(/[«»]/g, '');

async function fixed(content: string | Buffer, path = 'skills/clip/SKILL.md', home = makeHome()) {
  const file = home.write(path, content);
  const report = await lintPaths([home.skills], home.session(), { fix: true });
  const bytes = readFileSync(file);
  const again = await lintPaths([home.skills], home.session(), { fix: true });
  expect([again.fixed, readFileSync(file)]).toEqual([[], bytes]);
  return { report: english(report), bytes, text: bytes.toString() };
}

describe('--fix inserts, and changes no other byte', () => {
  test.each(STYLES)('%s', async (_, marked) => {
    expect((await fixed(skillWith(before(marked)))).text).toBe(skillWith(after(marked)));
  });

  test.each(STYLES)('%s, with CRLF', async (_, marked) => {
    const crlf = (yaml: string) => skillWith(yaml).replaceAll('\n', '\r\n');
    expect((await fixed(crlf(before(marked)))).text).toBe(crlf(after(marked)));
  });

  test.each<[string, (text: string) => Buffer]>([
    ['a BOM', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('%s', async (_, encode) => {
    expect((await fixed(encode(skillWith('')))).bytes).toEqual(encode(skillWith(BLOCK)));
  });

  test('no front matter', async () => {
    const body = `Cuts clips\n\n${sh('zorbix cut --fast')}`;
    expect((await fixed(body)).text).toBe(`---\nname: clip\ndescription: Cuts clips\n${BLOCK}---\n${body}`);
  });

  test('a manifest, and every kind of need', async () => {
    const home = makeHome();
    home.write('skills/clip/main.py', 'import os, yaml\nos.environ["ACME_KEY"]\n');
    const manifest = 'name: clip\ndescription: Cuts\nentrypoint: main.py\ndependencies:\n  - command: sh';
    expect((await fixed(manifest, 'skills/clip/.skill.yaml', home)).text).toBe(
      `${manifest}\nmetadata:\n  openclaw:\n    requires:\n      bins: [python3]\n      env: [ACME_KEY]\n      pip: [PyYAML]\n`,
    );
  });
});

test.each([
  ['metadata is text', skillWith('metadata: by me\n'), '`metadata` is not a mapping'],
  ['text before the front matter', `<!-- hi -->\n${skillWith('')}`, 'does not open on the first line'],
])('--fix refuses when %s', async (_, content, cause) => {
  const { report, text } = await fixed(content);
  expect(text).toBe(content);
  expect(report.problems).toContainEqual(
    expect.objectContaining({ code: 'ERR_FIX_REFUSED', message: expect.stringContaining(cause) }),
  );
});

test('--fix never edits a file that is not UTF-8', async () => {
  const latin1 = Buffer.from(`${skillWith('')}café`, 'latin1');
  const { report, bytes } = await fixed(latin1);
  expect(bytes).toEqual(latin1);
  expect(report.problems.map(({ code }) => code)).toContain('ERR_FIX_REFUSED');
});

test('lint says what --fix would mend, and --fix says what it did', async () => {
  const home = makeHome();
  home.write('skills/clip/SKILL.md', '---\nname: clip\ndescription: Use when: asked\n---\n');
  expect((await home.cli(['lint', 'skills'])).stdout).toMatch(
    /WARN_AGENT_REFUSES.*Copilot[^]*Add --fix to mend quoting/,
  );
  expect((await home.cli(['lint', 'skills', '--fix'])).stdout).toBe(
    'skills/clip/SKILL.md: mended quoting\nSkills: 1 | Errors: 0 | Warnings: 0 | Fixed: 1\n',
  );
});

test('--fix leaves out mentions and what was dismissed, and writes what was confirmed', async () => {
  const home = makeHome();
  home.config({ skills: { clip: { dismissed: ['command:zorbix'], confirmed: ['command:sox'] } } });
  const { text } = await fixed(
    `${skillWith('')}## Optional\n${sh('ffmpeg -i a', 'sox a b')}`,
    undefined,
    home,
  );
  expect(text).toContain('bins: [sox]\n');
});

test("--fix keeps a system's package to that system", async () => {
  const home = makeHome();
  home.skill('clip', {}, sh('python3 a.py'));
  home.write('skills/clip/a.py', 'pass\n');
  home.write('skills/clip/requirements.txt', 'pywin32\n');
  expect((await home.cli(['lint', 'skills', '--fix'])).stdout).toContain('Warnings: 0 | Fixed: 1');
  const { skills } = await lintSkills(home.skills);
  expect(skills[0]?.needs).toContainEqual(
    expect.objectContaining({ name: 'pywin32', marker: 'sys_platform == "win32"' }),
  );
});

test('lint gives file and line, and fails only for errors', async () => {
  const home = makeHome();
  home.write('skills/clip/SKILL.md', skillWith(''));
  const warned = await home.cli(['lint', 'skills/clip']);
  expect(warned.exitCode).toBe(0);
  expect(warned.stdout).toContain(
    'skills/clip/SKILL.md:8: warning WARN_UNDECLARED_NEED: the command zorbix is needed',
  );

  home.write('skills/broken/SKILL.md', '---\nname: broken\n');
  const failed = await home.cli(['lint', 'skills', '--json']);
  expect([failed.exitCode, JSON.parse(failed.stdout)]).toMatchObject([1, { skills: 2, errors: 1 }]);
});

test('after --fix, the real OpenClaw reports the tool missing', { timeout: 600_000 }, async (context) => {
  const openclaw = sharedFile('tools/openclaw');
  needs(context, openclaw, 'the OpenClaw of ../shared/tools');
  const home = makeHome();
  for (const [index, [, marked]] of STYLES.entries())
    home.write(`.openclaw/skills/clip${index}/SKILL.md`, skillWith(before(marked), `clip${index}`));
  home.write('.openclaw/skills/clip-bare/SKILL.md', BODY);
  expect((await home.cli(['lint', '.openclaw/skills', '--fix'])).exitCode).toBe(0);

  const { stdout } = await execa(openclaw, [home.dir, 'skills', 'list', '--json']);
  const rows: { name: string; missing: { bins: string[] } }[] = JSON.parse(stdout).skills;
  const missing = rows.filter(({ name }) => name.startsWith('clip')).map((row) => row.missing.bins);
  expect(missing).toEqual(Array.from({ length: STYLES.length + 1 }, () => ['zorbix']));
});

test('--fix does not declare a key that is one of several', async () => {
  const home = makeHome();
  const body = 'Pick a provider.\n```bash\ncurl -H "$ACME_API_KEY" a\ncurl -H "$ZORBIX_API_KEY" b\n```';
  const file = home.skill('either', {}, body);
  const { stdout } = await home.cli(['lint', '--fix', '--json', file]);
  expect(JSON.parse(stdout).inferred[0].needs).toContainEqual(
    expect.objectContaining({ name: 'ACME_API_KEY', required: true }),
  );
  expect(home.read(file).split('---')[1]).toContain('curl');
  expect(home.read(file).split('---')[1]).not.toContain('API_KEY');
});
