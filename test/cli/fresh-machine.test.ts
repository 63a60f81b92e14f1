import { chmodSync, copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, type TestContext } from 'vitest';
import { serve, tarGz, wheel } from '../support/archives.ts';
import { makeHome, requires, ROOT } from '../support/home.ts';
import { sh } from '../support/inferred.ts';
import { needs, sharedFile } from '../support/needs.ts';
import { serveNpmPackage } from '../support/npm-registry.ts';

const TEN_MINUTES = 600_000;

/** Runs a script on a throw-away Debian that has only sudo, Node and npm. `home` is at /given there. */
async function onFreshMachine(context: TestContext, home: ReturnType<typeof makeHome>, script: string) {
  const tool = sharedFile('tools/fresh-machine');
  needs(context, tool && process.env.SKILLBAR_TEST_FRESH, 'the fresh machine, and SKILLBAR_TEST_FRESH=1');
  chmodSync(home.dir, 0o755);
  const start = `set -e
    skillbar() { node /project/out/cli/skillbar.cjs --dir /given/skills "$@" >&2; }
    plainly() { env -i HOME="$HOME" bash -lc "$1"; }`;
  const { stdout, stderr, exitCode } = await execa(
    tool,
    ['--ro', `${home.dir}:/given`, 'bash', '-c', `${start}\n${script}`],
    { cwd: ROOT, reject: false, stdin: 'ignore' },
  );
  if (exitCode !== 0) throw new Error(`It exited with ${exitCode}:\n${stderr.slice(-3000)}`);
  return stdout;
}

test(
  'from nothing, a plain shell gets a skill’s tool and its Debian, PyPI and npm libraries',
  async (context) => {
    const home = makeHome();
    const registry = await serveNpmPackage(home, 'made-up');
    home.write(...wheel('made-up', '1.0', 'TEXT = "from a wheel"\n'));
    const body = `Unpack with:\n\n\`\`\`bash\npython3 scripts/unpack.py in.docx | jq .text\n\`\`\`\n
Write new files with a script. Install: \`npm install -g made-up\`\n\n\`\`\`javascript\nconst made = require('made-up');\n\`\`\``;
    home.skill('documents', {}, body);
    home.write('skills/documents/requirements.txt', 'made-up\n');
    home.write(
      'skills/documents/scripts/unpack.py',
      'import json, defusedxml, made_up\nprint(json.dumps({"text": made_up.TEXT}))\n',
    );
    const script = `export PIP_NO_INDEX=1 PIP_FIND_LINKS=/given/wheels npm_config_registry=${registry}
    skillbar install-missing documents --yes
    plainly 'python3 /given/skills/documents/scripts/unpack.py | jq -r .text'
    plainly "cd /tmp; node -p \\"require('made-up')\\""`;
    expect(await onFreshMachine(context, home, script)).toBe('from a wheel\nfrom made-up');
  },
  TEN_MINUTES,
);

test(
  'a skill gets the environment that it starts, and a tool the parts that Debian ships apart',
  async (context) => {
    const home = makeHome();
    home.write(...wheel('made-up', '1.0', 'TEXT = "from a wheel"\n'));
    home.skill('report', {}, sh('.venv/bin/python run.py'));
    home.write('skills/report/requirements.txt', 'made-up\n');
    home.write('skills/report/run.py', 'import made_up\nprint(made_up.TEXT)\n');
    home.skill('window', {}, sh('python3 run.py'));
    home.write('skills/window/run.py', 'import tkinter\nprint(tkinter.END)\n');
    const script = `export PIP_NO_INDEX=1 PIP_FIND_LINKS=/given/wheels
    cp -r /given/skills ~/own
    skillbar() { node /project/out/cli/skillbar.cjs --dir ~/own "$@" >&2; }
    skillbar install-missing window report --yes
    plainly 'cd ~/own/report && .venv/bin/python run.py && python3 ../window/run.py'
    skillbar health --json 2>&1 | grep -c '"warnings"' || true
    skillbar uninstall made-up .venv --yes
    ls -A ~/own/report | xargs`;
    expect(await onFreshMachine(context, home, script)).toBe(
      'from a wheel\nend\n0\nSKILL.md requirements.txt run.py',
    );
  },
  TEN_MINUTES,
);

test(
  'with no sudo tools come from conda-forge, and `uninstall` leaves the home as it was',
  async (context) => {
    const home = makeHome();
    const { stdout: micromamba } = await execa('sh', ['-c', 'command -v micromamba'], { reject: false });
    needs(context, micromamba, 'micromamba');
    copyFileSync(micromamba, join(home.bin, 'micromamba'));
    home.skill('filter', requires({ bins: ['jq', 'rg'] }));
    const script = `sudo rm /etc/sudoers.d/dev
    export PATH=$PATH:/given/bin SKILLBAR_HOME=/tmp/skillbar
    list() { find ~ -path ~/.cache -prune -o -type f -exec cksum {} + -o -print | sort; }
    list > /tmp/before
    skillbar install-missing --yes
    plainly 'echo [7] | jq .[0] | rg 7'
    skillbar uninstall jq rg --yes
    list | diff /tmp/before - >&2`;
    expect(await onFreshMachine(context, home, script)).toBe('7');
  },
  TEN_MINUTES,
);

test(
  'a script that was exported here makes the skills work there, however often it is run',
  async (context) => {
    const home = makeHome();
    const dependencies = [
      { command: 'fd' },
      { command: 'prettier' },
      { type: 'python', packages: ['humanize>=4.9'] },
    ];
    home.skill('sizes', { dependencies }, '```bash\npython3 scripts/size.py | jq .\n```');
    home.write(
      'skills/sizes/scripts/size.py',
      'import json, humanize\nprint(json.dumps(humanize.naturalsize(2000)))\n',
    );
    const registry = await serveNpmPackage(home, 'prettier');
    home.write(...wheel('humanize', '4.9', 'def naturalsize(size): return "%d B" % size\n'));
    home.write('setup.sh', (await home.cli(['export', '--dir', home.skills, '--manager', 'apt'])).stdout);
    const script = `export PIP_NO_INDEX=1 PIP_FIND_LINKS=/given/wheels npm_config_registry=${registry}
    skillbar health --strict && exit 9
    sh /given/setup.sh >&2
    sh /given/setup.sh >&2
    skillbar health --strict
    node /project/out/cli/skillbar.cjs --dir /given/skills list | cut -c 1-16
    plainly 'python3 /given/skills/sizes/scripts/size.py | jq -r . && fd size.py /given && prettier'`;
    expect(await onFreshMachine(context, home, script)).toMatch(
      /✓ ready *\n2000 B\n\/given\/skills\/sizes\/scripts\/size.py\nprettier 1.0.0$/,
    );
  },
  TEN_MINUTES,
);

test(
  'what an interrupted apt and the next install brought is listed, and `uninstall --all` leaves the packages of the start',
  async (context) => {
    const home = makeHome();
    home.skill('filter', requires({ bins: ['jq', 'tree'] }));
    home.skill('types', requires({ bins: ['file'] }));
    const script = `packages() { dpkg-query -W -f '\${db:Status-Abbrev}\${Package}\\n' | grep -v '^.[nc]'; }
    packages > /tmp/before
    set -m
    node /project/out/cli/skillbar.cjs --dir /given/skills install-missing filter --yes >&2 &
    until [ -e /usr/bin/jq ] || ! kill -0 $!; do sleep 0.01; done
    kill -INT $!; wait $! || true
    while pidof apt-get dpkg > /dev/null; do sleep 0.1; done
    skillbar installed 2>&1 | grep -o '^jq'
    skillbar install-missing types --yes
    skillbar uninstall filter --yes
    plainly 'command -v jq tree file'
    skillbar uninstall --all --yes
    packages | diff /tmp/before - >&2`;
    expect(await onFreshMachine(context, home, script)).toBe('jq\n/usr/bin/file');
  },
  TEN_MINUTES,
);

test(
  'pandas takes under 250 MB, works in a plain shell, and comes off again',
  async (context) => {
    const home = makeHome();
    home.skill('table', {}, sh('python3 mean.py'));
    home.write('skills/table/mean.py', 'import pandas\nprint(pandas.Series([2, 6]).mean())\n');
    // apt builds its index at any use, so that is there before anything is measured.
    const script = `sudo apt-cache gencaches >&2
    used() { sudo du -sxB 1000000 / | cut -f 1; }
    packages() { dpkg --get-selections | grep -w install; }
    packages > /tmp/before; before=$(used)
    skillbar install-missing --yes
    echo $(($(used) - before))
    plainly 'python3 /given/skills/table/mean.py'
    skillbar uninstall --all --yes
    packages | diff /tmp/before - >&2
    echo $(($(used) - before))`;
    const [installed, mean, left] = (await onFreshMachine(context, home, script)).split('\n').map(Number);
    expect(mean).toBe(4);
    expect(installed).toBeLessThan(250);
    expect(left).toBeLessThan(10);
  },
  TEN_MINUTES,
);

test(
  "a download and npm leave the user's files alone, and so does their undo",
  async (context) => {
    const home = makeHome();
    const registry = await serveNpmPackage(home, 'made-up');
    const archive = tarGz(
      ['voice', 'config.ini', 'models/stock'].map((path) => ({ path, text: '#!/bin/sh\n' })),
    );
    const install = [
      { kind: 'download', url: `${await serve({ '/voice.tgz': archive })}/voice.tgz`, bins: ['voice'] },
    ];
    home.skill('voice', requires({ bins: ['voice'] }, { install }));
    home.skill('timer', { dependencies: [{ type: 'node', packages: ['made-up'] }] });
    const script = `export npm_config_registry=${registry}
    cp -r /given/skills own
    echo umask 022 > .profile
    skillbar() { node /project/out/cli/skillbar.cjs --dir ~/own "$@" >&2; }
    mine() { for file; do mkdir -p "$(dirname "$file")"; echo MINE >> "$file"; done; }
    tool=.local/share/skillbar/skill-tools/voice
    mine $tool/config.ini $tool/models/mine own/timer/node_modules/team-lib/index.js
    skillbar install-missing voice timer --yes
    plainly 'voice && cd own/timer && node -p "require(\\"made-up\\")"'
    mine $tool/notes .local/bin/own-tool
    skillbar uninstall --all --yes
    grep -c 'added by Skillbar' .profile
    grep -rl '^MINE' own .local | wc -l
    find own .local -name made-up -o -name stock`;
    expect(await onFreshMachine(context, home, script)).toBe('from made-up\n1\n5');
  },
  TEN_MINUTES,
);

test(
  "the guide's commands print what the guide shows",
  async (context) => {
    const guide = readFileSync(join(ROOT, 'docs/guide.md'), 'utf8');
    const steps = [...guide.matchAll(/^```(sh|console)\n([^]*?)^```$/gm)].flatMap(([, kind, text]) =>
      kind === 'sh'
        ? [{ command: text, shown: '' }]
        : [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, shown]) => ({
            command,
            shown,
          })),
    );
    const script = [
      `skillbar() { node /project/out/cli/skillbar.cjs "$@" 2>&1; }`,
      ...steps.map(({ command }) => `${command}\nprintf '\\0'`),
    ];
    const printed = (await onFreshMachine(context, makeHome(), script.join('\n'))).split('\0');

    // Sizes follow Debian's updates, and dates the calendar.
    const steady = (text: string) => text.replace(/[\d.]+ [kM]B|\d{4}-\d\d-\d\d/g, 'N');
    const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    expect(steps.length).toBeGreaterThan(8);
    steps.forEach(({ shown }, at) => {
      const pattern = steady(shown).split(/^…\n/m).map(literal).join('(?:.*\n)+');
      expect(steady(printed[at])).toMatch(new RegExp(`^${pattern}$`));
    });
  },
  TEN_MINUTES,
);
