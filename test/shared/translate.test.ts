import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scan } from '../../src/core/scan.ts';
import { SENTENCES } from '../../src/shared/i18n/sentences.ts';
import { SLOT, translate } from '../../src/shared/i18n/translate.ts';
import { makeHome, requires } from '../support/home.ts';

test.each([
  ['gh 1.9.2 is older than 2.0.0', 'gh 1.9.2 低于 2.0.0'],
  ['the Node package left-pad is not installed', 'Node 包 left-pad 未安装'],
  ['the MCP server db cannot start: psql is not installed', 'MCP 服务器 db 无法启动：psql 未安装'],
  ['It ran, but gh is still missing.', '命令已运行，但 gh 仍然缺失。'],
  ['it is for macOS or Windows only', '它只适用于 macOS 或 Windows'],
  [
    'No way to install fd on this machine is known: brew is not installed; apt needs root, and there is no sudo. See https://example.com/fd',
    '没有已知的方法在本机安装 fd：brew 未安装；apt 需要 root 权限，而本机没有 sudo。参见 https://example.com/fd',
  ],
  ['pdf cannot run yet:\n  qpdf is not installed', 'pdf 还不能运行：\n  qpdf 未安装'],
])('%s', (english, chinese) => {
  expect(translate(english, 'zh-CN')).toBe(chinese);
  expect(translate(english, 'en')).toBe(english);
});

test("a tool's own words, and names that happen to be phrases, stay as they are", () => {
  expect(translate('/bin/gh does not run: bad CPU type', 'ja')).toBe('/bin/gh は動作しません。bad CPU type');
  expect(translate('Set a path in /etc/x.', 'zh-CN')).toBe('请在 /etc/x 中设置 a path。');
  expect(translate('Segmentation fault. Core dumped: yes; sorry.', 'ja')).toBe(
    'Segmentation fault. Core dumped: yes; sorry.',
  );
});

test('no other sentence takes the place of one, and no value is lost', () => {
  const filled = (text: string) => text.replace(SLOT, (_, slot: string) => `$&${slot.toLowerCase()}1`);
  for (const sentence of SENTENCES) expect(translate(filled(sentence.en), 'ja')).toBe(filled(sentence.ja));
});

test('a message that is built to have countless readings still ends, with its values', () => {
  const joints = fc.constantFrom(
    '. ',
    '; ',
    ': ',
    ', and ',
    ' is ',
    ' needs ',
    ' is not installed. ',
    ' in ',
  );
  fc.assert(
    fc.property(fc.array(joints, { minLength: 50, maxLength: 200, size: 'max' }), (parts) => {
      const message = `${parts.map((joint) => `X${joint}`).join('')}X is not set`;
      expect(translate(message, 'ja').match(/X/g)).toHaveLength(parts.length + 1);
    }),
    { numRuns: 25 },
  );
});

test('what a scan says of common faults is left with no English of ours', async () => {
  const home = makeHome();
  home.skill(
    'tools',
    requires({ bins: ['quill'], anyBins: ['nib', 'ink'], env: ['INK_TOKEN'], config: ['a.b'] }),
  );
  home.skill('parts', {
    dependencies: [{ skill: 'tools' }, { type: 'file', name: 'x.txt' }, { type: 'mcp', name: 'db' }],
  });
  home.skill('mac', { os: ['darwin'], arch: ['s390x'] });
  home.write('skills/open/SKILL.md', '---\nname: open\n');
  home.write('skills/bare/SKILL.md', '# Bare\n');
  const { report } = await scan(home.session());
  const messages = report.skills
    .flatMap(({ reason, problems, dependencies }) => [
      reason,
      ...problems.map(({ message }) => message),
      ...dependencies.flatMap((dependency) => [dependency.reason, dependency.advice]),
    ])
    .filter((message) => message !== undefined);

  expect(messages.length).toBeGreaterThan(15);
  for (const message of messages)
    expect(translate(message, 'ja').replace(/`[^`]*`|skillbar status/g, '')).not.toMatch(/[a-z]+ [a-z]+ /);
});
