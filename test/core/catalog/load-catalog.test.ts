import { describe, expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/catalog/load-catalog.ts';
import { catalogEntrySchema } from '../../../src/core/catalog/schema.ts';
import type { Manager } from '../../../src/core/catalog/managers/list.ts';
import { makeHome, requires } from '../../support/home.ts';

const catalog = loadCatalog({ catalog: [] });
const withEntries = (...entries: object[]) =>
  loadCatalog({ catalog: catalogEntrySchema.array().parse(entries) });

test.for([
  ['rg', 'ripgrep'],
  ['pdftotext', 'poppler'],
  ['gh.exe', 'gh'],
  ['npx.CMD', 'npm'],
  ['ripgrep', undefined],
  ['task', undefined],
  ['constructor', undefined],
] as const)('the command %s belongs to %s', ([command, id]) => {
  expect(catalog.byCommand(command)?.id).toBe(id);
});

test.for<[string, Manager | undefined, string | undefined]>([
  ['sqlite3', 'apt', 'sqlite'],
  ['sqlite.sqlite', 'winget', 'sqlite'],
  ['github-cli', undefined, 'gh'],
  ['ripgrep', undefined, 'ripgrep'],
  ['@ast-grep/cli@0.40.0', 'pnpm', 'ast-grep'],
  ['OpenAI_Whisper', 'pip', 'whisper'],
  ['markitdown', 'pipx', 'markitdown'],
  ['github.com/steipete/blucli/cmd/blu@latest', 'go', 'blucli'],
  // A package that several entries share stands for the command that all of its versions have.
  ['imagemagick', 'apt', 'imagemagick'],
  ['python', 'pacman', 'python'],
  ['node', 'brew', 'node'],
  // The same name in another registry is somebody else's package.
  ['gh', 'npm', undefined],
  ['yq', 'apt', undefined],
  ['whisper', 'pip', undefined],
  ['firebase-tools', undefined, undefined],
  ['stranger/tap/gh', 'brew', undefined],
])('the package %s of %s is %s', ([name, manager, id]) => {
  expect(catalog.byPackage(name, manager)?.id).toBe(id);
});

test('a Python package is known in any spelling, and a command is none', () => {
  const python = ['PyYAML', 'ruamel.yaml', 'scikit_learn', 'uvicorn[standard]'];
  const others = ['jq', 'curl', 'ffmpeg', 'git', 'react', ''];
  expect([...python, ...others].filter((name) => catalog.isPythonPackage(name))).toEqual(python);
});

test('a key has a page only when its issuer is known', () => {
  expect(catalog.keyPage('GH_TOKEN')).toBe('https://github.com/settings/tokens');
  expect(catalog.keyPage('API_KEY')).toBeUndefined();
});

describe("the user's entries", () => {
  test('one with a shipped id replaces all of that entry', () => {
    const own = withEntries({ id: 'ast-grep', packages: [{ manager: 'npm', name: '@team/ast-grep' }] });
    expect(own.byCommand('ast-grep')?.packages).toEqual([{ manager: 'npm', name: '@team/ast-grep' }]);
    expect(own.byCommand('sg')).toBeUndefined();
    expect(own.entries).toHaveLength(catalog.entries.length);
  });

  test('one with a new id takes only the commands that it lists', () => {
    const own = withEntries({ id: 'shadow', commands: ['sg'] });
    expect(own.byCommand('sg')?.id).toBe('shadow');
    expect(own.byCommand('ast-grep')?.id).toBe('ast-grep');
    expect(loadCatalog({ catalog: [] }).byCommand('sg')?.id).toBe('ast-grep');
  });

  test('one in config.yaml gives the probe and the install command', async () => {
    const home = makeHome();
    home.config({
      catalog: [
        { id: 'deployer', probe: { args: ['about'], pattern: 'build (\\S+)' } },
        { id: 'team-notes', commands: ['tnotes'], packages: [{ manager: 'npm', name: '@team/notes' }] },
      ],
    });
    home.tool('deployer', '[ "$1" = about ] && echo "protocol 1.0, build 4.2.1"');
    home.linkNode();
    home.tool('npm', 'echo 10.8.2');
    home.skill('ship', requires({ bins: ['deployer', 'tnotes'] }));

    const { skills } = await home.health();
    expect(skills[0].dependencies).toMatchObject([
      { name: 'deployer', state: 'ok', version: '4.2.1' },
      { name: 'tnotes', state: 'missing' },
    ]);
    const plan = await home.cli(['install-missing', '--dry-run', '--dir', home.skills]);
    expect(plan.stdout).toContain('npm install -g @team/notes');
  });
});
