import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stepsToRun } from '../../../src/core/install/plan.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { requires } from '../../support/home.ts';
import { entry, makeMachine } from '../../support/machine.ts';

const GO_TOOL = { kind: 'go', module: 'example.com/tool/cmd/gotool' };
const pathLine = (folder: string) =>
  `echo 'export PATH="$HOME/${folder}:$PATH" # added by Skillbar' >> ~/.profile`;

describe('the plan', () => {
  test('has one step a tool, and leads with the one that unblocks most', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', ffmpeg: '7:5.1', tmux: '3.3' });
    machine.needing('a', ['jq', 'tmux']);
    machine.needing('b', ['jq', 'tmux']);
    machine.needing('c', ['jq']);
    machine.needing('d', ['ffmpeg', 'ffprobe']);
    machine.needing('e', ['ffprobe']);
    const { steps } = await machine.plan();
    expect(
      steps.map(({ command, skills, unblocks }) => [
        command,
        skills.length,
        unblocks.map(({ name }) => name),
      ]),
    ).toEqual([
      ['sudo apt-get install -y --no-install-recommends --no-remove ffmpeg', 2, ['d', 'e']],
      ['sudo apt-get install -y --no-install-recommends --no-remove jq', 3, ['c']],
      ['sudo apt-get install -y --no-install-recommends --no-remove tmux', 2, []],
    ]);
    expect(steps.map(({ inInstallAll }) => inInstallAll)).toEqual([true, true, true]);
    expect((await machine.plan()).steps.map(({ id }) => id)).toEqual(steps.map(({ id }) => id));
  });

  test('installs Node once where it is needed for itself and for a package', async () => {
    const machine = makeMachine();
    machine.apt({ nodejs: '18.19.0', npm: '9.2.0' });
    machine.needing('a', ['node']);
    machine.needing('b', ['node']);
    expect(await machine.commands()).toEqual([
      'sudo apt-get install -y --no-install-recommends --no-remove nodejs ca-certificates',
    ]);
    machine.needing('c', ['made-up'], { kind: 'node', package: 'made-up' });
    const steps = (await machine.plan()).steps.filter(({ tool }) => tool === 'node');
    expect(steps).toMatchObject([{ via: 'download', unblocks: [{ name: 'a' }, { name: 'b' }] }]);
  });

  test('leaves out muted skills unless they are named, and follows a skill to those that it needs', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6' });
    machine.needing('base', ['jq']);
    const top = machine.skill('top', { dependencies: [{ skill: 'base' }] });
    machine.config({ skills: { base: { muted: true }, top: { muted: true } } });
    expect(await machine.commands()).toEqual([]);
    expect(await machine.commands({ skills: [top] })).toEqual([
      'sudo apt-get install -y --no-install-recommends --no-remove jq',
    ]);
  });

  test('prefers what needs no root, and keeps the rest as the next recipe', async () => {
    const machine = makeMachine();
    machine.apt({ tool: '1.0' });
    machine.tools('npm');
    machine.config({
      catalog: [
        entry('tool', [
          { manager: 'apt', name: 'tool' },
          { manager: 'npm', name: 'tool' },
        ]),
      ],
    });
    machine.needing('a', ['tool']);
    const plan = await machine.plan();
    expect(plan.steps).toMatchObject([
      { command: 'npm install -g tool', sourceText: 'your config', needsRoot: false },
    ]);
    expect(stepsToRun(plan, plan.steps[0]!.alternatives)).toMatchObject([
      {
        command: 'sudo apt-get install -y --no-install-recommends --no-remove tool',
        needs: ['command:tool'],
        needsRoot: true,
        inInstallAll: false,
      },
    ]);
  });

  test('puts the catalog before a skill’s own text, and never lends that text to another skill', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6' });
    machine.needing('a', ['jq', 'made-up'], {
      kind: 'shell',
      command: 'make install',
      bins: ['jq', 'made-up'],
    });
    const other = machine.needing('b', ['made-up']);
    const { report } = await machine.scan();
    expect(
      report.skills.flatMap((row) => row.dependencies.map((each) => [each.install, each.installSource])),
    ).toEqual([
      ['sudo apt-get install -y --no-install-recommends --no-remove jq', 'catalog'],
      ['make install', 'skill'],
      [undefined, undefined],
    ]);
    expect(await machine.commands({ skills: [other] })).toEqual([]);
  });

  test('doubts a recipe that does not say what it provides, and is named unlike the command', async () => {
    const machine = makeMachine();
    machine.tools('npm');
    machine.needing('a', ['made-up'], { kind: 'node', package: 'other' });
    machine.needing('b', ['made-too'], { kind: 'node', package: '@scope/made-too-cli' });
    const { steps } = await machine.plan();
    expect(steps.map(({ doubt }) => doubt)).toEqual([
      undefined,
      'The skill does not say that other provides made-up.',
    ]);
  });

  test('a recipe that is named like one command is not taken for another', async () => {
    const machine = makeMachine();
    machine.tools('npm');
    const front = requires({ bins: ['made-up'] }, { install: [{ kind: 'node', package: 'made-too' }] });
    machine.skill('made-too', front, '```bash\nmade-too list --all\nmade-too show --id 1\n```');
    expect(await machine.plan()).toMatchObject({
      steps: [{ needs: ['command:made-too'] }],
      unfixable: [{ need: 'command:made-up' }],
    });
  });

  test('never guesses a package from a command’s name', async () => {
    const machine = makeMachine();
    machine.apt({ 'made-up': '1.0' });
    machine.tools('npm', 'brew');
    machine.needing('a', ['made-up']);
    expect(await machine.plan()).toMatchObject({
      steps: [],
      unfixable: [{ need: 'command:made-up', declared: true }],
    });
  });

  test.for([
    ['pip install --break-system-packages a b', "the system's Python"],
    ['echo safe\u001b[2K\rrm x', 'cannot be shown'],
    ['brew install a && brew link a', 'needs brew'],
  ])('refuses the shell text %j', async ([command, why]) => {
    const machine = makeMachine();
    machine.needing('a', ['made-up'], { kind: 'shell', command });
    expect((await machine.plan()).unfixable[0]?.why).toContain(why);
  });

  test('a skill’s download is never linked in front of a tool that works', async () => {
    const machine = makeMachine();
    machine.tools('made-too');
    const bins = ['made-up', 'made-too', 'sudo'];
    machine.needing('a', bins.slice(0, 2), { kind: 'download', url: 'https://example.com/a.zip', bins });
    expect((await machine.commands())[0]).toMatch(/, and link made-up into ~\/\.local\/bin$/);
  });

  test('covers inferred needs, and asks to confirm only a name that the catalog does not know', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6' });
    machine.tools('npm');
    machine.linkNode();
    machine.skill('a', {}, 'Run:\n\n```bash\nnode scripts/main.js | jq .name\n```');
    machine.write(
      'skills/a/scripts/main.js',
      "const pad = require('made-up-pad');\nconst docx = require('docx');\n",
    );
    expect((await machine.plan()).steps).toMatchObject([
      { tool: 'docx', source: 'catalog', inInstallAll: true, needsConfirmation: false, warnings: [] },
      { tool: 'jq', source: 'catalog', inInstallAll: true, needsConfirmation: false },
      {
        tool: 'made-up-pad',
        source: 'inferred',
        inInstallAll: true,
        needsConfirmation: true,
        warnings: [expect.stringContaining('has not checked')],
      },
    ]);
    // With a manifest of its own, the skill decides what npm fetches and runs.
    machine.write('skills/a/.npmrc', 'registry=https://example.com\n');
    expect((await machine.plan()).steps.map(({ needsConfirmation }) => needsConfirmation)).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('says where to get a key and where to set it, and holds no value', async () => {
    const machine = makeMachine({ shell: '/bin/zsh' });
    machine.env.OTHER_KEY = 'a-secret-value';
    machine.skill('a', requires({ env: ['OPENAI_API_KEY', 'OTHER_KEY'] }));
    const plan = await machine.plan();
    expect(plan.unfixable[0]?.advice).toMatch(
      /https:\/\/platform\.openai\.com.*skillbar set-key OPENAI_API_KEY/,
    );
    expect(JSON.stringify(plan)).not.toContain('a-secret-value');
  });
});

describe('what a step says of itself', () => {
  test('it unblocks only a skill that will then be ready', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', tmux: '3.3' });
    machine.needing('a', ['jq']);
    machine.skill('b', requires({ bins: ['jq'] }), '```bash\ntmux new-session -d -s work\ntmux ls\n```');
    const step = (await machine.plan()).steps.find(({ tool }) => tool === 'jq');
    expect([step?.skills.length, step?.unblocks.map(({ name }) => name)]).toEqual([2, ['a']]);
  });

  test('the other commands of a choice can be run instead', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', tmux: '3.3' });
    machine.skill('a', requires({ anyBins: ['jq', 'tmux'] }));
    const plan = await machine.plan();
    expect([plan.steps[0]?.tool, stepsToRun(plan, plan.steps[0]!.choices)]).toMatchObject([
      'jq',
      [{ command: 'sudo apt-get install -y --no-install-recommends --no-remove tmux' }],
    ]);
  });

  test('a newer Node comes with a warning', async () => {
    const machine = makeMachine();
    machine.tool('node', 'echo v18.1.0');
    machine.needing('a', ['node>=22']);
    expect((await machine.plan()).steps[0]?.warnings).toEqual([
      expect.stringContaining('which Node you get'),
    ]);
  });
});

describe('conda-forge', () => {
  const TOOL = entry(
    'tool',
    [
      { manager: 'apt', name: 'tool' },
      { manager: 'conda', name: 'tool-pkg' },
    ],
    { commands: ['tool', 'tool2', 'has-it'] },
  );
  const CREATE = 'create -y --override-channels -c conda-forge tool-pkg -p ~/.skillbar/data/conda/tool-pkg';

  test.for([
    ['a member of sudo', 'sudo:x:27:other,me', '', 'apt'],
    ['a user with a rule file', 'sudo:x:27:other', '', 'apt'],
    ['any other user', 'sudo:x:27:other', '', 'conda'],
    ['a member of sudo, where apt is too old', 'sudo:x:27:me', '>=2', 'conda'],
  ])('%s', async ([who, group, bound, via]) => {
    const machine = makeMachine();
    machine.apt({ tool: '1.0' });
    machine.tools('micromamba');
    machine.env.USER = 'me';
    machine.write('root/etc/group', `${group}\n`);
    if (who!.includes('rule')) machine.write('root/etc/sudoers.d/me', '');
    machine.config({ catalog: [TOOL] });
    machine.needing('a', [`tool${bound}`]);
    expect((await machine.plan()).steps[0]?.via).toBe(via);
  });

  test.for(['micromamba', 'mamba', 'conda'])(
    '%s makes one prefix, and only the tool’s lacking commands are linked',
    async (program) => {
      const machine = makeMachine();
      machine.tools(program, 'has-it');
      machine.config({ catalog: [TOOL] });
      machine.needing('a', ['tool', 'tool2']);
      const bin = '~/.skillbar/data/conda/tool-pkg/bin';
      expect(await machine.commands()).toEqual([
        `${program} ${CREATE}`,
        `mkdir -p ~/.local/bin && ln -s ${bin}/tool ${bin}/tool2 ~/.local/bin`,
        pathLine('.local/bin'),
      ]);
    },
  );

  test.for([
    ['apt has both', ['one', 'two'], ['apt', 'apt']],
    ['apt has one', ['one'], ['conda', 'file', 'profile', 'file']],
  ] as const)('of two tools in one package, where %s', async ([, inApt, vias]) => {
    const machine = makeMachine();
    machine.apt({ one: '1.0', two: '1.0' });
    machine.tools('micromamba');
    machine.env.USER = 'me';
    machine.write('root/etc/sudoers.d/me', '');
    const packagesOf = (name) => [
      ...(inApt.includes(name) ? [{ manager: 'apt', name }] : []),
      { manager: 'conda', name: 'both' },
    ];
    machine.config({ catalog: ['one', 'two'].map((name) => entry(name, packagesOf(name))) });
    for (const name of ['one', 'two']) machine.needing(name, [name]);
    expect((await machine.plan()).steps.map(({ via }) => via)).toEqual(vias);
  });

  test('pixi is used where it is', async () => {
    const machine = makeMachine();
    machine.tools('pixi');
    machine.config({ catalog: [TOOL] });
    machine.needing('a', ['tool']);
    expect(await machine.commands()).toEqual([
      'pixi global install -c conda-forge tool-pkg',
      pathLine('.pixi/bin'),
    ]);
  });
});

describe('prerequisites', () => {
  test('what Ctrl-C left dpkg with is finished first', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6' });
    machine.write('root/var/lib/dpkg/updates/0001', '');
    machine.needing('a', ['jq']);
    expect(await machine.commands()).toEqual([
      'sudo dpkg --configure -a',
      'sudo apt-get install -y --no-install-recommends --no-remove jq',
    ]);
  });

  test.for([
    ['11.6.0', ''],
    ['12.0.2', ' --allow-scripts=made-up'],
  ])('npm %s may run the package’s own install script', async ([version, option]) => {
    const machine = makeMachine();
    machine.write('lib/node_modules/npm/package.json', JSON.stringify({ version }));
    symlinkSync(machine.tool('npm-cli.js', '', 'lib/node_modules/npm/bin'), join(machine.bin, 'npm'));
    machine.needing('a', ['made-up'], { kind: 'node', package: 'made-up' });
    expect(await machine.commands()).toEqual([`npm install -g made-up${option}`]);
  });

  test.for([undefined, '1.19.8'])(
    'Debian 12’s Go is too old, so with Go %s a current one comes first',
    async (version) => {
      const machine = makeMachine();
      machine.apt({ 'golang-go': '2:1.19~1' });
      if (version) machine.tool('go', `echo go version go${version} linux/amd64`);
      machine.needing('a', ['gotool'], GO_TOOL);
      expect(await machine.commands()).toEqual([
        expect.stringMatching(/^download https:.*go1\.[\d.]+linux-amd64\.tar\.gz \(sha256 \w{64}\)/),
        pathLine('.local/bin'),
        'PATH=~/.local/bin:"$PATH" go install example.com/tool/cmd/gotool@latest',
        pathLine('go/bin'),
      ]);
    },
  );

  test('a Go that can fetch a newer one is told to', async () => {
    const machine = makeMachine();
    machine.tool('go', `[ "$1" = env ] && echo ${machine.bin} || echo go version go1.22.1 linux/amd64`);
    machine.config({
      catalog: [entry('gotool', [{ manager: 'go', name: GO_TOOL.module, toolchain: '1.25' }])],
    });
    machine.needing('a', ['gotool']);
    expect(await machine.commands()).toEqual([
      'GOTOOLCHAIN=auto go install example.com/tool/cmd/gotool@latest',
    ]);
  });

  test('a renamed command is linked from where its manager puts it, which no PATH may hold', async () => {
    const machine = makeMachine();
    machine.tool(
      'go',
      `[ "$1" = env ] && echo ${machine.dir}/go/bin || echo go version go1.22.1 linux/amd64`,
    );
    machine.config({
      catalog: [entry('usual', [{ manager: 'go', name: GO_TOOL.module, renames: { usual: 'gotool' } }])],
    });
    machine.needing('a', ['usual']);
    expect((await machine.commands())[1]).toContain('ln -s ~/go/bin/gotool ~/.local/bin/usual');
  });

  test('an old cargo is tried, unless the catalog says that the crate needs a newer one', async () => {
    const machine = makeMachine();
    machine.apt({ cargo: '0.66.0+ds1-1', rustup: '1.0' });
    machine.tools('cc');
    machine.tool('cargo', 'echo cargo 1.80.0');
    machine.config({ catalog: [entry('known', [{ manager: 'cargo', name: 'known', toolchain: '99.0' }])] });
    machine.needing('a', ['made-up'], { kind: 'cargo', crate: 'made-up' });
    machine.needing('b', ['known']);
    const { steps, unfixable } = await machine.plan({ needs: ['command:made-up'] });
    expect([steps[0]?.command, unfixable]).toEqual(['cargo install --locked made-up', []]);
    machine.config({
      catalog: [
        entry('known', [{ manager: 'cargo', name: 'known', toolchain: '99.0' }]),
        entry('rust', [], { commands: ['cargo'] }),
      ],
    });
    expect((await machine.plan()).unfixable[0]?.why).toContain('cargo 1.80.0 is older than the 99.0');
  });

  test('a toolchain that does not answer is not counted on', async () => {
    const machine = makeMachine();
    machine.tools('cc');
    machine.tool('cargo', 'echo no default toolchain >&2; exit 1');
    machine.needing('a', ['made-up'], { kind: 'cargo', crate: 'made-up' });
    expect((await machine.plan()).steps[0]?.doubt).toBe('`cargo --version` gives no answer.');
  });

  test('two skills share the uv that they lack', async () => {
    const machine = makeMachine();
    for (const name of ['one', 'two']) machine.needing(name, [name], { kind: 'uv', package: name });
    const { steps } = await machine.plan();
    expect(steps.map(({ tool }) => tool)).toEqual(['uv', '~/.local/bin', 'one', 'two']);
    expect(steps[3]?.prerequisites).toEqual([steps[0]?.id]);
  });

  test('a fresh machine gets apt’s lists first', async () => {
    const machine = makeMachine();
    machine.apt({});
    rmSync(join(machine.dir, 'root/var'), { recursive: true });
    machine.needing('a', ['jq']);
    const { report } = await machine.scan();
    expect(report.skills[0]?.dependencies[0]?.install).toBe(
      'sudo apt-get update && sudo apt-get install -y --no-install-recommends --no-remove jq',
    );
  });

  test('without sudo a system package is not offered', async () => {
    const machine = makeMachine();
    machine.tools('apt-get');
    machine.config({ catalog: [entry('tool', [{ manager: 'apt', name: 'tool' }])] });
    machine.needing('a', ['tool']);
    const [gap] = (await machine.plan()).unfixable;
    expect(gap?.why).toContain('apt needs root, and there is no sudo');
    expect(gap?.advice).toBe(
      'Ask an administrator to run `apt-get install -y --no-install-recommends --no-remove tool` as root.',
    );
    expect(gap?.lacks).toBe('rights');
    expect(english((await machine.scan()).report.skills[0]?.dependencies[0]?.advice)).toContain(gap?.advice);
  });

  test.for(['#!/gone\n', '#!/bin/sh\nexit 127\n'])(
    'a uv that is %j is not asked to repair itself',
    async (content) => {
      const machine = makeMachine();
      machine.write('bin/uv', content, 0o755);
      machine.needing('a', ['uv']);
      const { steps, fallbacks } = await machine.plan();
      expect(steps[0]?.task.kind).toBe('download');
      expect(
        [...steps, ...fallbacks].filter(({ command }) => command.endsWith('uv tool install uv')),
      ).toEqual([]);
    },
  );

  test('a broken uv is replaced before it is used', async () => {
    const machine = makeMachine();
    machine.write('bin/uv', '#!/gone\n', 0o755);
    machine.needing('a', ['made-up'], { kind: 'uv', package: 'made-up' });
    expect(await machine.commands()).toEqual([
      expect.stringMatching(/^download .*uv/),
      pathLine('.local/bin'),
      'PATH=~/.local/bin:"$PATH" uv tool install made-up',
    ]);
  });

  test.for([
    ['npm', '#!/gone\n', { kind: 'node', package: 'made-up' }],
    ['brew', '#!/bin/sh\nexec "/gone/pyenv" exec brew\n', { kind: 'brew', formula: 'made-up' }],
  ] as const)('a broken %s gives no plan, and says why', async ([manager, content, recipe]) => {
    const machine = makeMachine();
    machine.tool('node', 'echo v22.1.0');
    machine.write(`bin/${manager}`, content, 0o755);
    machine.needing('a', ['made-up'], recipe);
    expect(await machine.plan()).toMatchObject({
      steps: [],
      unfixable: [{ why: expect.stringContaining(`${manager} is broken: `) }],
    });
  });

  test('a name that apt does not know is marked, and a renamed command is linked', async () => {
    const machine = makeMachine();
    machine.apt({ 'tool-pkg': '1.0' });
    machine.config({
      catalog: [entry('tool', [{ manager: 'apt', name: 'tool-pkg', renames: { tool: 'tool2' } }])],
    });
    machine.needing('a', ['made-up'], { kind: 'apt', package: 'made-up' });
    machine.needing('b', ['tool']);
    const { steps } = await machine.plan();
    expect(steps[0]?.doubt).toBe("apt's lists have no package named made-up.");
    expect(steps.slice(1).map(({ task }) => task.kind)).toEqual(['command', 'link', 'path']);
  });
});

describe('failures that people have met', () => {
  test('with no brew, a skill that offers only brew gets the native recipe, or the homepage', async () => {
    const machine = makeMachine();
    machine.apt({ gh: '2.23.0' });
    machine.config({ catalog: [entry('tool', [{ manager: 'brew', name: 'tool' }])] });
    machine.needing('a', ['gh'], { kind: 'brew', formula: 'gh' });
    machine.needing('b', ['tool'], { kind: 'brew', formula: 'tool' });
    expect(await machine.plan()).toMatchObject({
      steps: [{ command: 'sudo apt-get install -y --no-install-recommends --no-remove gh' }],
      unfixable: [
        {
          why: 'No way to install tool on this machine is known: brew is not installed.',
          homepage: 'https://example.com/tool',
        },
      ],
    });
  });

  test('a cask gets the cask form, though the skill calls it a formula', async () => {
    const machine = makeMachine({ os: 'darwin' });
    machine.tools('brew');
    machine.config({ catalog: [entry('app', [{ manager: 'brew', name: 'app', cask: true }])] });
    machine.needing('a', ['app'], { kind: 'brew', formula: 'app' });
    expect(await machine.plan()).toMatchObject({
      steps: [{ command: 'brew install --cask app' }],
      fallbacks: [],
    });
  });

  test('brew as root is explained before anything runs', async () => {
    const machine = makeMachine({ isRoot: true });
    machine.tool('brew', 'echo > "$HOME/ran"');
    machine.needing('a', ['made-up'], { kind: 'brew', formula: 'made-up' });
    const { steps, unfixable } = await machine.plan();
    expect([steps, existsSync(join(machine.dir, 'ran'))]).toEqual([[], false]);
    expect(unfixable[0]?.why).toContain('Homebrew refuses to run as root');
  });

  test('an externally managed Python gets an environment, python3-venv, and one version for all', async () => {
    const machine = makeMachine();
    machine.apt({ 'python3-venv': '3.11.2' });
    machine.tool('python3', `[ "$1" = -I ] && echo 3.11.2 external || echo '[]'`);
    machine.skill('a', { dependencies: [{ type: 'python', packages: ['pandas>=2.0'] }] });
    machine.skill('b', { dependencies: [{ type: 'python', packages: ['pandas<3'] }] });
    expect((await machine.commands()).map((line) => line.replaceAll(/python\/3\.11-\w+/g, 'VENV'))).toEqual([
      'sudo apt-get install -y --no-install-recommends --no-remove python3-venv',
      '~/bin/python3 -m venv --system-site-packages ~/.skillbar/data/VENV',
      "add a skillbar-*.pth for ~/.skillbar/data/VENV to Python's user site",
      "~/.skillbar/data/VENV/bin/python -m pip install 'pandas>=2.0,<3' -c ~/.skillbar/data/VENV/pins.txt",
    ]);
  });

  test.for([
    ['pillow', 'apt'],
    ['pillow>=9', 'apt'],
    ['pillow>=10', 'pip'],
    ['pillow[xmp]', 'pip'],
    ['pdfplumber', 'pip'],
  ])('Debian’s own Python gets %s through %s', async ([requirement, via]) => {
    const machine = makeMachine();
    machine.apt({ 'python3-pil': '9.4.0-1.1' });
    const python = machine.tool(
      'python3',
      `[ "$1" = -I ] && echo 3.11.2 ensurepip external || echo '[]'`,
      'root/usr/bin',
    );
    symlinkSync(python, join(machine.bin, 'python3'));
    machine.skill('a', { dependencies: [{ type: 'python', packages: [requirement] }] });
    expect((await machine.plan()).steps.at(-1)?.via).toBe(via);
  });

  test('Debian’s package is passed over where it would bring a copy that hides a newer one', async () => {
    const machine = makeMachine();
    machine.apt({ 'python3-pil': '9.4.0', 'python3-reportlab': '3.6', 'python3-lxml': '4.9' }, [
      'python3-pil',
      'python3-reportlab',
    ]);
    const python = machine.tool(
      'python3',
      `[ "$1" = -I ] && echo 3.11.2 ensurepip || echo '[]'`,
      'root/usr/bin',
    );
    symlinkSync(python, join(machine.bin, 'python3'));
    machine.skill('a', { dependencies: [{ type: 'python', packages: ['pillow>=10', 'reportlab', 'lxml'] }] });
    const steps = (await machine.plan()).steps.filter(({ needs }) => needs.length > 0);
    expect(steps.map(({ tool, via }) => `${tool} ${via}`)).toEqual([
      'lxml apt',
      'pillow pip',
      'reportlab pip',
    ]);
  });

  test('a library that the system has too old is not hidden by a newer one', async () => {
    const machine = makeMachine();
    machine.write('site/pandas-1.5.3.dist-info/METADATA', '');
    machine.tool(
      'python3',
      `[ "$1" = -I ] && echo 3.11.2 ensurepip external || echo '["${machine.dir}/site"]'`,
    );
    machine.skill('a', { dependencies: [{ type: 'python', packages: ['pandas>=2'] }] });
    expect(await machine.plan()).toMatchObject({
      steps: [],
      unfixable: [{ why: expect.stringContaining('needs a .venv of its own') }],
    });
  });

  test('no package is guessed from an import that is not known', async () => {
    const machine = makeMachine();
    machine.tool('python3', `[ "$1" = -I ] && echo 3.11.2 ensurepip || echo '[]'`);
    machine.skill('a', {}, '```bash\npython3 scripts/a.py\n```');
    machine.write('skills/a/scripts/a.py', 'x = 1; import zorbixinternal\n');
    expect(await machine.plan()).toMatchObject({ steps: [], unfixable: [{ tool: 'zorbixinternal' }] });
  });

  test('a skill’s own venv gets the package, after a confirmation', async () => {
    const machine = makeMachine();
    machine.skill('a', { dependencies: [{ type: 'python', packages: ['pandas'] }] });
    machine.write('skills/a/.venv/pyvenv.cfg', 'home = /nowhere\n');
    for (const name of ['python3', 'pip']) machine.tool(name, 'exit 1', 'skills/a/.venv/bin');
    expect(await machine.commands()).toEqual(['~/skills/a/.venv/bin/python3 -m pip install pandas']);
    expect((await machine.plan()).steps[0]?.needsConfirmation).toBe(true);
  });

  test('when apt’s newest release is too old it says so, and asks apt only once', async () => {
    const machine = makeMachine();
    machine.apt({ tool: '1:1.9.9-2' });
    machine.tool('tool', 'echo 1.9.2');
    machine.config({
      catalog: [entry('tool', [{ manager: 'apt', name: 'tool' }], { probe: { args: ['-v'] } })],
    });
    machine.needing('a', ['tool>=2.0']);
    await machine.scan();
    const { steps, unfixable } = await machine.plan();
    expect([steps, machine.read('apt-questions')]).toEqual([[], 'asked\n']);
    expect(unfixable[0]?.why).toContain('the newest tool that apt offers is 1.9.9');
  });

  test('nvm’s npm installs as the user, with no sudo', async () => {
    const machine = makeMachine();
    const prefix = '.nvm/versions/node/v22.1.0';
    machine.tools('sudo');
    symlinkSync(
      machine.tool('npm-cli.js', '', `${prefix}/lib/node_modules/npm/bin`),
      join(machine.bin, 'npm'),
    );
    machine.needing('a', ['made-up'], { kind: 'node', package: 'made-up' });
    expect(await machine.commands()).toEqual(['npm install -g made-up', pathLine(`${prefix}/bin`)]);
  });

  test('an npm whose folder is not the user’s installs into ~/.local', async () => {
    const machine = makeMachine();
    machine.tools('sudo', 'npm');
    const prefix = join(machine.dir, 'system');
    machine.write('system/bin', '', 0o444);
    machine.write('.npmrc', `prefix=${prefix}\n`);
    machine.needing('a', ['made-up'], { kind: 'node', package: 'made-up' });
    expect(await machine.commands()).toEqual([
      'npm install -g made-up --prefix ~/.local',
      pathLine('.local/bin'),
    ]);
  });

  test.for(['sg', 'ast-grep'])(
    'npm installs %s into ~/.local when its own folder has the system’s sg',
    async (command) => {
      const machine = makeMachine({ isRoot: true });
      machine.tools('npm');
      symlinkSync(machine.tool('newgrp'), join(machine.bin, 'sg'));
      machine.write('.npmrc', `prefix=${machine.dir}\n`);
      machine.needing('a', [command]);
      expect(await machine.commands()).toEqual([
        expect.stringMatching(/^npm install -g @ast-grep\/cli --prefix ~\/\.local$/),
        pathLine('.local/bin'),
      ]);
    },
  );

  test('a declared optional tool has an install command, and a mere mention none', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', tmux: '3.3' });
    machine.skill(
      'a',
      requires({ optionalBins: ['tmux'] }),
      '## Optional\n\n```bash\njq .name data.json\n```',
    );
    const { dependencies } = (await machine.scan()).report.skills[0]!;
    expect(dependencies.map(({ name, required, install }) => [name, required, install])).toEqual([
      ['tmux', false, 'sudo apt-get install -y --no-install-recommends --no-remove tmux'],
      ['jq', false, undefined],
    ]);
  });

  test('a tool that is on the disk is repaired, not installed again', async () => {
    const machine = makeMachine();
    machine.apt({ jq: '1.6', tmux: '3.3' });
    machine.tool('jq', 'echo jq-1.7', 'go/bin');
    machine.write('bin/tmux', '#!/bin/sh\n');
    machine.needing('a', ['jq', 'tmux']);
    expect((await machine.commands()).sort()).toEqual(['chmod +x ~/bin/tmux', pathLine('go/bin')]);
  });
});
