import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { create } from 'tar';
import { makeHome, requires } from '../support/home.ts';

const CHOSEN = 'make gadget\ntouch "$HOME/ran"';

function team() {
  const home = makeHome();
  home.skill(
    'notes',
    { dependencies: [{ command: 'jq' }, { skill: 'login' }] },
    '```bash\npython3 scripts/sum.py\n```',
  );
  home.write('skills/notes/scripts/sum.py', 'import yaml\n');
  home.skill('login', requires({ bins: ['rg'], env: ['NOTES_TOKEN'] }));
  home.skill(
    'odd',
    requires({ bins: ['gadget'] }, { install: [{ kind: 'shell', command: CHOSEN, bins: ['gadget'] }] }),
  );
  home.skill('mac', { os: ['darwin'], ...requires({ bins: ['ffmpeg'] }) });
  const exported = async (...args: string[]) =>
    unwrapped(
      (await home.cli(['export', '--dir', home.skills, ...args], { env: { NOTES_TOKEN: 'hunter2' } })).stdout,
    );
  return { ...home, exported };
}

const unwrapped = (text: string) => text.replaceAll(/ \\\n +/g, ' ');
const active = (text: string) => text.split('\n').filter((line) => line && !line.startsWith('#'));

test('it has what is declared, inferred and needed by a needed skill, whatever this machine has', async () => {
  const home = team();
  const script = await home.exported('notes', '--manager', 'apt');
  expect(active(script).join('\n')).toMatch(
    /apt-get install -y --no-install-recommends(?=.* jq)(?=.* ripgrep)(?=.* python3-yaml)/,
  );
  expect(script).toContain('# Set the variable NOTES_TOKEN, for login.');
  for (const absent of ['hunter2', home.dir, 'gadget']) expect(script).not.toContain(absent);

  for (const tool of ['jq', 'rg', 'python3']) home.tool(tool);
  expect(await home.exported('notes', '--manager', 'apt')).toBe(script);
});

test.for(['sh', 'dockerfile', 'brewfile'])(
  'in %s, what only a skill vouches for is a comment with its reason',
  async (format) => {
    const text = await team().exported('--format', format);
    expect(text).toMatch(/^# gadget, for odd, is commented out: Skillbar has not checked it/m);
    expect(active(text).join('\n')).not.toMatch(/gadget|touch/);
  },
);

test("a tool's add-ons are no reason to take it from another manager", async () => {
  const home = team();
  home.write('skills/notes/scripts/sum.py', 'import tkinter, pyzbar\n');
  const script = await home.exported('notes', '--manager', 'apt');
  expect(script).toMatch(
    /apt-get install -y --no-install-recommends(?=.* python3-tk)(?=.* libzbar0)(?=.* python3 )/,
  );
  expect(script).not.toContain('micromamba');
});

test.for([{}, requires({ npm: ['marked'] })])(
  'a library that is a tool too goes where its script looks: %j',
  async (declared) => {
    const home = team();
    home.skill('page', declared, '```bash\nnode a.mjs\n```');
    home.write('skills/page/a.mjs', "import { marked } from 'marked';");
    const script = await home.exported('page', '--manager', 'apt');
    expect(script).toMatch(/npm install --prefix \S+\/page" marked/);
    expect(script).not.toContain('npm install -g');
  },
);

test('each format is for its own system', async () => {
  const home = team();
  expect(active(await home.exported('--format', 'brewfile', 'login', 'mac')).sort()).toEqual([
    'brew "ffmpeg"',
    'brew "ripgrep"',
  ]);
  const dockerfile = await home.exported('--format', 'dockerfile', 'login', 'mac');
  expect(active(dockerfile)).toEqual([
    'RUN set -eu; export DEBIAN_FRONTEND=noninteractive; apt-get update; apt-get install -y --no-install-recommends ripgrep; rm -rf /var/lib/apt/lists/*',
  ]);
  expect(dockerfile).toContain('# mac is left out: it is for macOS only');
});

test('the script stops at the first failure', async () => {
  const home = team();
  home.tool('sudo', 'exec "$@"');
  home.tool('apt-get', 'echo "$1"; exit 100');
  const input = await home.exported('--manager', 'apt');
  expect(await execa('sh', { input, env: home.env, extendEnv: false, reject: false })).toMatchObject({
    exitCode: 100,
    stdout: 'update',
  });
});

test('a download is checked, unpacked and linked, in a home with a space', async () => {
  const home = makeHome();
  home.tool('gadget', 'echo gadget works', 'made/gadget-1/bin');
  const archive = join(home.dir, 'gadget.tar.gz');
  await create({ gzip: true, file: archive, cwd: join(home.dir, 'made') }, ['gadget-1']);
  home.tool('curl', `cp '${archive}' "$3"`);
  for (const name of ['sudo', 'apt-get']) home.tool(name);
  const HOME = dirname(home.write("Ada's home/.profile", ''));
  home.skill('a', requires({ bins: ['gadget'] }));
  const run = async (sha256: string) => {
    const download = {
      url: 'https://example.com/g.tgz',
      version: '1',
      sha256,
      stripComponents: 1,
      bins: ['bin/gadget'],
    };
    home.config({
      catalog: [{ id: 'gadget', downloads: [{ ...download, os: process.platform, arch: process.arch }] }],
    });
    const { stdout: input } = await home.cli(['export', '--dir', home.skills]);
    return execa('sh', { input, env: { ...home.env, HOME }, extendEnv: false, reject: false });
  };
  expect((await run('0'.repeat(64))).exitCode).toBe(1);
  expect(existsSync(join(HOME, '.local'))).toBe(false);
  expect((await run(createHash('sha256').update(readFileSync(archive)).digest('hex'))).exitCode).toBe(0);
  expect((await execa(join(HOME, '.local/bin/gadget'))).stdout).toBe('gadget works');
});

test("a script whose syntax needs a newer Python gets the one that finds the distribution's libraries", async () => {
  const home = team();
  home.skill('sums', {}, '```bash\npython scripts/sum.py\n```');
  home.write('skills/sums/scripts/sum.py', 'import yaml\ndef f(x: str | None): pass\n');
  const script = await home.exported('sums', '--format', 'sh', '--manager', 'apt');
  expect(script).toMatch(
    /apt-get install -y --no-install-recommends (?=.*python-is-python3)(?=.*python3-yaml)/,
  );
  expect(script).not.toContain('conda');
});

test.for([
  ['sh', 'apt'],
  ['sh', 'brew'],
  ['dockerfile', 'apt'],
] as const)(
  'in %s for %s, the libraries that the catalog knows are in, on short lines that a shell reads',
  async ([format, manager]) => {
    const home = makeHome();
    const body = `Install: \`pip install "markitdown[pptx]"\` and \`npm install -g pptxgenjs\`\n
\`\`\`bash\npython -m markitdown in.pptx\nsoffice --convert-to pdf in.pptx\npdftoppm in.pdf page\n\`\`\`\n
\`\`\`javascript\nconst pptxgen = require('pptxgenjs');\n\`\`\``;
    home.skill('slides', {}, body);
    const { stdout } = await home.cli([
      'export',
      '--dir',
      home.skills,
      '--format',
      format,
      '--manager',
      manager,
    ]);
    const commands = active(unwrapped(stdout)).join('\n');
    expect(commands).toContain("pip install 'markitdown[pptx]'");
    expect(commands).toMatch(/npm install .* pptxgenjs/);
    expect(commands).toContain(manager === 'apt' ? 'libreoffice-impress' : '--cask libreoffice');
    expect(stdout.split('\n').filter((line) => line.length > 102)).toEqual([]);
    await execa('sh', ['-n'], { input: commands.replace(/^(ENV .*|RUN )/gm, '') });
  },
);

test('a Brewfile taps and trusts what is not Homebrew’s own', async () => {
  const home = makeHome();
  home.skill('a', requires({ bins: ['terraform', 'vault', 'jq'] }));
  const { stdout } = await home.cli(['export', '--dir', home.skills, '--format', 'brewfile']);
  expect(active(stdout)).toEqual([
    'tap "hashicorp/tap"',
    'brew "hashicorp/tap/terraform", trusted: true',
    'brew "hashicorp/tap/vault", trusted: true',
    'brew "jq"',
  ]);
});
