import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keptEvidence } from '../../../src/core/infer/weigh/evidence.ts';
import { makeHome } from '../../support/home.ts';

const shown = (text: string, name = 'x') => keptEvidence({ file: 'SKILL.md', line: 1, text }, name).text;

test.each([
  'export ACME_KEY=hunter2',
  'ACME_PIN="hunter2" acme go',
  'curl -H "Authorization: Bearer hunter2" x',
  'curl -H "X-Api-Key: hunter2" x',
  'curl -u me:hunter2 x',
  'curl "https://acme.test/?api_key=hunter2&a=b"',
  'psql postgres://me:hunter2@db/x',
  'acme login --password hunter2',
  'mysql -u root -phunter2',
  'mysql -u root -p"hunter2"',
  'subprocess.run(["mysql","-phunter2"])',
  'subprocess.run(["acme", "--password", "hunter2"])',
  "spawn('sshpass', ['-p', 'hunter2', 'ssh'])",
  'sshpass -phunter2 ssh host',
  '"ACME_TOKEN": "hunter2",',
  '- `ACME_TOKEN`: hunter2',
  'key = os.getenv("ACME_KEY", "hunter2")',
  "const key = process.env.ACME_KEY || 'hunter2';",
  'KEY="${ACME_KEY:-hunter2}"',
  'redis-cli -a hunter2 ping',
  'mongosh -p hunter2',
  '7z x -phunter2 a.7z',
  'acme hunter2',
  'acme x-hunter2 hunter2.x',
  'The password is hunter2.',
  'import os; key = "hunter2"',
  'acme use sk-hunter2aaaaaaaaaaaaaaaaaaaa',
])('the value in %s is hidden', (text) => {
  expect(shown(text)).not.toContain('hunter2');
});

test.each([
  ['redis-cli -a hunter2 --raw ping', 'redis-cli', 'redis-cli -a … --raw …'],
  ['curl -H "Authorization: Bearer $ACME_TOKEN" x', 'ACME_TOKEN', '… -H "… $ACME_TOKEN" …'],
  ['key = os.getenv("ACME_KEY", "hunter2")', 'ACME_KEY', '… = os.getenv("ACME_KEY", …)'],
  ['from yaml import safe_load', 'pyyaml', 'from yaml import safe_load'],
  ["import { Deck } from 'pptxgenjs';", 'pptxgenjs', "import { … } from 'pptxgenjs';"],
  ['.venv/bin/python a.py hunter2', 'python3', '…/python …'],
  ['python scripts/fill.py hunter2', 'scripts/fill.py', 'python scripts/fill.py …'],
])('%s still shows how %s is used', (text, name, kept) => {
  expect(shown(text, name)).toBe(kept);
});

test('a long line is cut around the name, and control characters go', () => {
  const text = shown(`\x1b[2J${'--flag '.repeat(200)}ffmpeg ${'--flag '.repeat(200)}`, 'ffmpeg');
  expect(text).toMatch(/^….*ffmpeg.*…$/);
  expect(text.length).toBeLessThanOrEqual(120);
});

test("a script's password is in no report and in no file of Skillbar's", async () => {
  const home = makeHome();
  home.skill('store', {}, 'Run `bash scripts/go.sh`.');
  home.write(
    'skills/store/scripts/go.sh',
    'redis-cli -a hunter2 ping\nmongosh -p hunter2\n7z x -phunter2 a.7z\n',
  );
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'mongosh -p hunter2' }] }] };
  home.skill('hooked', { hooks });
  home.skill('allowed', { 'allowed-tools': 'Bash(redis-cli -a hunter2 ping, KEY=hunter2 jq), Bash(sox:*)' });
  home.write(
    'skills/ping.SKILL.md',
    '---\nname: ping\ndescription: x\n---\n## Execution\n```bash\necho hunter2\n```\n',
  );
  const report = JSON.stringify(await home.health());
  expect(report).toContain('"sox"');
  // The second run finds a snapshot.
  for (let runs = 0; runs < 2; runs++)
    expect((await home.cli(['--dir', home.skills, 'invoke', 'ping', '--yes', '--no-sandbox'])).stdout).toBe(
      'hunter2\n',
    );
  expect(report).toContain('redis-cli -a …');
  const stored = readdirSync(join(home.dir, '.skillbar'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => home.read(join(entry.parentPath, entry.name)));
  expect(stored.join()).toContain('redis-cli');
  expect([report, ...stored].join()).not.toContain('hunter2');
});
