import { expect, test } from 'vitest';
import { keptEvidence } from '../../../src/core/infer/weigh/evidence.ts';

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
  'acme use sk-hunter2aaaaaaaaaaaaaaaaaaaa',
])('the value in %s is hidden', (text) => {
  expect(shown(text)).not.toContain('hunter2');
});

test.each([
  'curl -H "Authorization: Bearer $ACME_TOKEN" x',
  'key = os.getenv("ACME_S3_SECRET_ACCESS_KEY")',
  'from openpyxl import load_workbook',
])('%s holds none', (text) => {
  expect(shown(text)).toBe(text);
});

test('a long line is cut around the name, and control characters go', () => {
  const text = shown(`\x1b[2J${'word '.repeat(100)}ffmpeg ${'word '.repeat(100)}`, 'ffmpeg');
  expect(text).toMatch(/^….*ffmpeg.*…$/);
  expect(text.length).toBeLessThanOrEqual(120);
});
