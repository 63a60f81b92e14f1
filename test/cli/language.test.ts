import { expect, test } from 'vitest';
import { makeHome, requires } from '../support/home.ts';

function speaking(language: string) {
  const home = makeHome();
  home.config({ language });
  home.skill('issues', requires({ bins: ['gadget'] }));
  const run = (...args: string[]) =>
    home.cli([...args, '--dir', home.skills], { env: { LANG: 'ja_JP.UTF-8' } });
  return { ...home, run };
}

test.for([
  ['zh-CN', '1 个技能需要处理', /\p{sc=Han}/u],
  ['ja', '1 件のスキルに対応が必要です', /\p{sc=Hiragana}/u],
] as const)('with language %s, reports, errors and help are in it', async ([language, totals, script]) => {
  const { run } = speaking(language);
  const lines = (await run('health')).stdout.split('\n');
  expect(lines[0]).toBe(totals);
  expect(lines.find((line) => line.includes('gadget'))).toMatch(script);

  const [cause, next] = (await run('status', 'isues')).stderr.split('\n');
  expect(cause).toMatch(/^ERR_SKILL_NOT_FOUND: /);
  expect(cause).toMatch(script);
  expect(next).toMatch(script);
  expect((await run('--help')).stdout).toMatch(new RegExp(`^ +list +.*${script.source}`, 'mu'));
});

test('JSON and what an agent reads stay English', async () => {
  const { run } = speaking('zh-CN');
  expect((await run('health', '--json')).stdout).toContain('gadget is not installed');
  for (const args of [['status', 'isues', '--json'], ['context'], ['context', '--hook', 'openclaw']])
    expect((await run(...args)).stdout).toMatch(/^[ -~\n]+$/);
});

test("`system` is English, whatever the machine's locale", async () => {
  expect((await speaking('system').run()).stdout).toMatch(/^1 skill needs attention/);
});

test('a step that is no shell line is described in the language, and stored in English', async () => {
  const { run, skill, write } = speaking('ja');
  skill('report', {}, '```bash\nsh run.sh\n```');
  write('skills/report/run.sh', 'echo a\r\necho b\r\n');
  const plan = ['install-missing', 'report', '--dry-run'];
  expect((await run(...plan)).stdout).toContain('$ ~/skills/report/run.sh の改行を CRLF から LF に変更');
  const command = 'change the line ends of ~/skills/report/run.sh from CRLF to LF';
  expect(JSON.parse((await run(...plan, '--json')).stdout).steps).toMatchObject([{ command }]);
  await run('install-missing', 'report', '--yes');
  expect(JSON.parse((await run('installed', '--json')).stdout).changes).toMatchObject([{ command }]);
});
