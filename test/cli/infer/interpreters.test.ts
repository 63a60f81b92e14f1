import { expect, test } from 'vitest';
import { makeHome, requires } from '../../support/home.ts';
import { sh } from '../../support/inferred.ts';

/** The skill's row on a machine that has these tools, by what each prints, and no others. */
async function rowWith(tools: Record<string, string>, line: string, code: string, frontMatter = {}) {
  const home = makeHome();
  for (const [name, output] of Object.entries(tools)) home.tool(name, `echo '${output}'`);
  home.skill('sample', frontMatter, sh(line));
  home.write(`skills/sample/${line.split(' ')[1]}`, `\n${code}\n`);
  const { stdout } = await home.cli(['health', '--json', '--dir', home.skills], {
    env: { PATH: home.bin, SHELL: '/bin/false' },
  });
  return JSON.parse(stdout).skills[0];
}

test.each([
  ['python3 a.py', 'def f(x: str | None): pass', 'Python 3.9.6', 'Python 3.10.0', '>=3.10', {}],
  [
    'python3 a.py',
    'import tomllib',
    'Python 3.9.6',
    'Python 3.11.2',
    '>=3.11',
    requires({ bins: ['python3'] }),
  ],
  ['node a.js', 'a.toSorted();', 'v18.19.0', 'v20.0.0', '>=20', {}],
  [
    'bash a.sh',
    'declare -A map',
    'GNU bash, version 3.2.57(1)-release',
    'GNU bash, version 5.2.15(1)-release',
    '>=4',
    {},
  ],
])(
  '`%s` with `%s` is too new for %s, and not for %s',
  async (line, code, old, recent, wanted, frontMatter) => {
    const [name, file] = line.split(' ') as [string, string];
    const row = await rowWith({ [name]: old }, line, code, frontMatter);
    expect(row.status).toBe('at-risk');
    const need = row.dependencies.find(({ state }: { state: string }) => state === 'wrong-version');
    expect(need).toMatchObject({ name, wanted });
    expect(need.evidence[0]).toMatchObject({ file, line: 2 });

    expect((await rowWith({ [name]: recent }, line, code, frontMatter)).status).toBe('ready');
  },
);
