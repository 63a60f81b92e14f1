import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stepsToRun } from '../../../src/core/install/plan.ts';
import { planInstall } from '../../../src/core/install/planning/plan-install.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { scan } from '../../../src/core/scan.ts';
import { requires } from '../../support/home.ts';
import { entry, makeMachine } from '../../support/machine.ts';

const APT = 'sudo apt-get install -y --no-install-recommends --no-remove';

/** Debian's own Python, whose site holds these distributions. */
function withPython(...present: string[]) {
  const machine = makeMachine();
  machine.apt({ 'python3-pil': '9.4.0', 'python3-pandas': '1.5.3', 'python3-torch': '1.13.1' }, [
    'python3-pil',
  ]);
  for (const name of present) machine.write(`site/${name}.dist-info/METADATA`, '');
  const script = `[ "$1" = -I ] && echo 3.11.2 ensurepip external || echo '["${machine.dir}/site"]'`;
  symlinkSync(machine.tool('python3', script, 'root/usr/bin'), join(machine.bin, 'python3'));
  const importing = (name: string, ...packages: string[]) =>
    machine.skill(name, { dependencies: [{ type: 'python', packages }] });
  return { ...machine, importing };
}

describe('one planner', () => {
  test('a report’s `install` is what the plan runs, for one skill and for all', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', nodejs: '18.19.0', gadget: '1.0', both: '1.0' });
    machine.tools('micromamba');
    machine.tool('gadget', 'echo 1.0');
    const [apt, conda] = ['apt', 'conda'].map((manager) => (name) => ({ manager, name }));
    machine.config({
      catalog: [
        entry('unlisted', [apt!('unlisted'), conda!('unlisted')]),
        entry('gadget', [apt!('gadget'), conda!('gadget')], { probe: { args: ['-v'] } }),
      ],
    });
    machine.needing('plain', ['jq']);
    machine.needing('not-in-apt', ['unlisted']);
    machine.skill('inferred-bound', {}, 'Requires `gadget` 2.0+.');
    machine.needing('node-alone', ['node']);
    machine.needing('own-recipe', ['made-up'], { kind: 'shell', command: 'make install' });

    const { report } = await machine.scan();
    const all = await machine.plan();
    const lines = report.skills.map(({ dependencies }) => dependencies[0]?.install);
    expect(lines).toEqual([
      expect.stringMatching(/^micromamba create .* gadget /),
      expect.stringContaining(`${APT} nodejs`),
      expect.stringMatching(/^micromamba create .* unlisted /),
      'make install',
      `${APT} jq`,
    ]);
    for (const [index, { path }] of report.skills.entries()) {
      const step = all.steps.find(
        ({ needs, skills }) => needs.length > 0 && skills.some((each) => each.path === path),
      );
      for (const steps of [(await machine.plan({ skills: [path] })).steps, stepsToRun(all, [step!.id])])
        expect(steps.map(({ command }) => english(command)).join(' && ')).toBe(lines[index]);
    }
  });

  test('apt is asked once for a scan and its plan, though prerequisites come up later', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', tmux: '3.3', 'golang-go': '2:1.19~1' });
    machine.needing('a', ['jq', 'tmux>=3']);
    machine.needing('b', ['gotool'], { kind: 'go', module: 'example.com/gotool' });
    await machine.plan();
    await machine.plan();
    expect(machine.read('apt-questions')).toBe('asked\n');
  });

  test('a tool that the catalog knows is planned by its name, with or without a skill', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', tmux: '3.3', ripgrep: '13.0' });
    expect(await machine.commands({ tools: ['ripgrep'] })).toEqual([`${APT} ripgrep`]);
    machine.skill('a', requires({ bins: ['jq', 'tmux'] }));
    expect((await machine.plan({ tools: ['jq', 'rg'] })).steps).toMatchObject([
      { tool: 'jq', skills: [{ name: 'a' }] },
      { tool: 'rg', skills: [], needs: ['command:rg'] },
    ]);
    machine.tools('rg');
    expect(await machine.commands({ tools: ['rg'] })).toEqual([]);
  });
});

describe('a Python library', () => {
  test('that the catalog knows is vouched for, though it was inferred', async () => {
    const machine = withPython();
    machine.skill('a', {}, '```bash\npython3 scripts/a.py\n```');
    machine.write('skills/a/scripts/a.py', 'import pandas\n');
    expect((await machine.plan()).steps).toMatchObject([
      { command: `${APT} python3-pandas`, source: 'catalog', needsConfirmation: false, inInstallAll: true },
    ]);
  });

  test('is chosen for all skills that need it, also when one is asked for', async () => {
    const machine = withPython();
    const sheets = machine.importing('sheets', 'pillow>=9');
    expect(await machine.commands({ skills: [sheets] })).toEqual([`${APT} python3-pil`]);
    machine.importing('gifs', 'pillow>=10');
    expect((await machine.commands({ skills: [sheets] })).at(-1)).toContain("pip install 'pillow>=10' ");
  });

  test('comes from PyPI where Debian’s would hold back another that is from there', async () => {
    const machine = withPython();
    machine.importing('a', 'torch', 'pandas');
    const vias = async () =>
      (await machine.plan()).steps.flatMap(({ tool, via, needs }) => (needs[0] ? `${tool} ${via}` : []));
    expect(await vias()).toEqual(['pandas apt', 'torch apt']);
    machine.importing('a', 'torch', 'pandas', 'transformers');
    expect(await vias()).toEqual(['pandas apt', 'torch pip', 'transformers pip']);
  });

  test('goes into the project’s venv, after a confirmation, though the skill has one too', async () => {
    const machine = withPython();
    for (const venv of ['shop/.venv', 'shop/.claude/skills/cfg/.venv']) {
      machine.write(`${venv}/pyvenv.cfg`, 'home = /nowhere\n');
      for (const name of ['python', 'pip']) machine.tool(name, 'exit 1', `${venv}/bin`);
    }
    machine.write('shop/.git/HEAD', '');
    machine.write(
      'shop/.claude/skills/cfg/SKILL.md',
      '---\nname: cfg\ndescription: d\n---\n```bash\n.venv/bin/python .claude/skills/cfg/a.py\n```',
    );
    machine.write('shop/.claude/skills/cfg/a.py', 'import pandas\n');
    const scanned = await scan(machine.session({ cwd: join(machine.dir, 'shop'), dirs: [] }));
    expect((await planInstall(scanned)).steps).toMatchObject([
      { command: `${machine.dir}/shop/.venv/bin/python -m pip install pandas`, needsConfirmation: true },
    ]);
  });

  test('is held to the pins by uv too, in a folder whose name has a space', async () => {
    const machine = withPython();
    machine.tools('uv');
    machine.env.SKILLBAR_HOME = join(machine.dir, 'Application Support');
    machine.importing('a', 'pdfplumber');
    const { fallbacks } = await machine.plan();
    expect(fallbacks.at(-1)?.command).toMatch(
      /^uv pip install .* -c '?file:\/\/\S*Application%20Support\S*pins.txt/,
    );
  });

  test('is not changed for one skill where that would break another', async () => {
    const machine = withPython('pillow-9.5.0');
    machine.importing('new', 'pillow>=10');
    machine.importing('old', 'pillow<10');
    expect(await machine.plan()).toMatchObject({
      steps: [],
      unfixable: [{ why: expect.stringContaining('old needs pillow<10 from the same Python') }],
    });
  });

  test('gives way, where two bounds conflict, to the skill that is not muted', async () => {
    const machine = withPython();
    machine.importing('a', 'pillow==10.1.0');
    machine.importing('b', 'pillow>=11');
    machine.config({ skills: { a: { muted: true } } });
    expect((await machine.commands()).at(-1)).toContain("pip install 'pillow>=11' ");
  });
});

test('a Node library goes into a project only if that lists it, and uses npm', async () => {
  const machine = makeMachine();
  machine.tools('npm');
  machine.linkNode();
  const project = join(machine.dir, 'shop');
  machine.write('shop/package.json', '{}');
  machine.skill('cfg', {}, '```bash\nnode -e "require(\'docx\').Packer"\n```', 'shop/.claude/skills');
  machine.write('shop/.git/HEAD', '');
  const plan = async () =>
    english(await planInstall(await scan(machine.session({ cwd: project, dirs: [] }))));
  expect((await plan()).steps[0]?.command).toMatch(/^npm install -g --prefix .*data.node docx$/);
  machine.write('shop/package.json', '{"dependencies":{"docx":"^9"}}');
  expect((await plan()).steps).toMatchObject([
    { command: `npm install --prefix ${project}`, needsConfirmation: true },
  ]);
  machine.write('shop/pnpm-lock.yaml', '');
  expect(await plan()).toMatchObject({
    steps: [],
    unfixable: [{ why: expect.stringContaining('does not use npm') }],
  });
});

describe('a repair takes one run', () => {
  test('git comes with git-lfs for a skill that uses it', async () => {
    const machine = makeMachine();
    machine.apt({ git: '2.39', 'git-lfs': '3.3' });
    machine.skill('a', requires({ bins: ['git'] }), '```bash\ngit lfs track "*.bin"\ngit lfs pull\n```');
    expect((await machine.plan()).steps.map(({ tool }) => tool)).toEqual(['git-lfs', 'git']);
  });

  test('Playwright comes with the browser that the skill starts', async () => {
    const machine = withPython();
    machine.skill('a', {}, '```bash\npython3 scripts/a.py\n```');
    machine.write(
      'skills/a/scripts/a.py',
      'from playwright.sync_api import sync_playwright\nwith sync_playwright() as p:\n    p.chromium.launch()\n',
    );
    expect((await machine.commands()).slice(-2)).toEqual([
      expect.stringMatching(/bin\/python -m pip install playwright /),
      expect.stringMatching(/^~\/.skillbar\/data\/python\/.*\/bin\/python -m playwright install chromium$/),
    ]);
  });
});

describe('what a skill’s install line says', () => {
  test('a catalogued tool keeps its extras, which apt does not have', async () => {
    const machine = makeMachine();
    machine.apt({ grab: '1.0' });
    machine.tools('uv');
    machine.config({
      catalog: [
        entry('grab', [
          { manager: 'apt', name: 'grab' },
          { manager: 'uv', name: 'grab' },
        ]),
      ],
    });
    machine.needing('a', ['grab'], { kind: 'uv', package: 'grab[cli]', bins: ['grab'] });
    expect((await machine.plan()).steps[0]).toMatchObject({
      command: "uv tool install 'grab[cli]'",
      source: 'catalog',
    });
  });
});
