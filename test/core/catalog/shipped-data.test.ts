import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import keyPages from '../../../resources/catalog/key-pages.json';
import nodePackages from '../../../resources/catalog/node-packages.json';
import pythonPackages from '../../../resources/catalog/python-packages.json';
import type { CatalogEntry } from '../../../src/core/catalog/catalog.ts';
import { loadCatalog } from '../../../src/core/catalog/load-catalog.ts';
import { catalogEntrySchema } from '../../../src/core/catalog/schema.ts';
import { isPackageName } from '../../../src/core/catalog/managers/list.ts';
import { ROOT } from '../../support/home.ts';

const catalog = loadCatalog({ catalog: [] });
const { entries } = catalog;
const idsWhere = (isFaulty: (entry: CatalogEntry) => unknown) => entries.filter(isFaulty).map(({ id }) => id);
const repeated = (names: string[]) => names.filter((name, index) => names.indexOf(name) !== index);
const downloads = entries.flatMap(({ downloads = [] }) => downloads);

describe('the tools', () => {
  const folder = join(ROOT, 'resources/catalog/tools');

  // The loader skips the schema, so its defaults must have nothing to add.
  test.for(readdirSync(folder))('%s is valid as it stands, and is loaded', (file) => {
    const written: unknown[] = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    expect(catalogEntrySchema.array().parse(written)).toEqual(written);
    expect(entries).toEqual(expect.arrayContaining(written));
  });

  test('at least 220 can be installed', () => {
    expect(idsWhere((entry) => entry.packages.length > 0 || entry.downloads).length).toBeGreaterThan(220);
  });

  test('no id or command is claimed twice', () => {
    expect(repeated(entries.map(({ id }) => id))).toEqual([]);
    expect(repeated(entries.flatMap(({ commands }) => commands))).toEqual([]);
  });

  test('each has a description, a homepage that the app will open, and a source', () => {
    expect(idsWhere((entry) => !entry.description || entry.sources.length === 0)).toEqual([]);
    expect(idsWhere(({ homepage }) => !homepage.startsWith('https://'))).toEqual([]);
  });

  test('the planner takes every package name', () => {
    expect(
      idsWhere(({ packages }) =>
        packages.some((item) =>
          [item.name, ...(item.with ?? [])].some((name) => !isPackageName(item.manager, name)),
        ),
      ),
    ).toEqual([]);
  });

  test('an alias leads to a command that is no alias', () => {
    expect(idsWhere(({ aliasOf }) => aliasOf && (catalog.byCommand(aliasOf) ?? { aliasOf }).aliasOf)).toEqual(
      [],
    );
  });

  test('what is built from source names its toolchain, where an old one is common', () => {
    const linux = entries.filter(({ os }) => os?.includes('linux') ?? true);
    const built = linux
      .flatMap(({ packages }) => packages)
      .filter(({ manager }) => /^(go|cargo)$/.test(manager));
    expect(built.filter(({ toolchain }) => !toolchain)).toEqual([]);
  });

  test('a probe only asks for the version', () => {
    const asks = /^(-[vV]|-ver|-{0,2}version|--cli-version)$/;
    expect(idsWhere(({ probe }) => probe && !asks.test(probe.args[0] ?? ''))).toEqual([]);
    // npx would fetch and run a package of that name; kubectl and istioctl would call the cluster.
    expect(catalog.byCommand('npx')?.probe?.args).toEqual(['--version']);
    expect(catalog.byCommand('kubectl')?.probe?.args).toContain('--client');
    expect(catalog.byCommand('istioctl')?.probe?.args).toContain('--remote=false');
  });

  test.for(['code', 'obsidian', 'soffice', 'chromium', 'firefox', 'xdg-open', 'osascript', 'pm2'])(
    '%s, which may open a window or start a daemon, has no probe',
    (command) => {
      expect(catalog.byCommand(command)).toBeDefined();
      expect(catalog.byCommand(command)).not.toHaveProperty('probe');
    },
  );

  test.for(['curl', 'wget', 'git', 'ssh', 'python3', 'node', 'npm', 'bash'])(
    'declaring %s does not widen the sandbox',
    (command) => {
      expect(catalog.byCommand(command)).toBeDefined();
      expect(catalog.byCommand(command)).not.toHaveProperty('permissions');
    },
  );
});

describe('the downloads', () => {
  test('each is one version, over https, under its own checksum', () => {
    expect(
      downloads.filter(({ url, version }) => !url.startsWith('https://') || !url.includes(version)),
    ).toEqual([]);
    const urlOf = new Map(downloads.map(({ sha256, url }) => [sha256, url]));
    expect(downloads.filter(({ sha256, url }) => urlOf.get(sha256) !== url)).toEqual([]);
  });

  test("each file's name fits its system and processor", () => {
    const words: Record<string, RegExp> = {
      linux: /linux/i,
      darwin: /darwin|macos|osx/i,
      win32: /[-.]win(dows)?-/,
      x64: /x64|-64|amd64|x86_64|universal|_all\./,
      arm64: /arm64|aarch64|universal|_all\./,
    };
    expect(downloads.filter(({ os, arch, url }) => !words[os]?.test(url) || !words[arch]?.test(url))).toEqual(
      [],
    );
  });

  test("each holds all of its entry's commands", () => {
    const commandOf = (bin: string) => bin.replace(/^.*\/|\.(exe|cmd)$/g, '');
    expect(
      idsWhere(({ commands, downloads = [] }) =>
        downloads.some(({ bins }) => commands.some((command) => !bins.map(commandOf).includes(command))),
      ),
    ).toEqual([]);
  });

  test.for(['go', 'uv', 'node'])('%s can be had without root on every common machine', (command) => {
    expect(catalog.byCommand(command)?.downloads?.map(({ os, arch }) => `${os} ${arch}`)).toEqual(
      ['linux', 'darwin', 'win32'].flatMap((os) => [`${os} x64`, `${os} arm64`]),
    );
  });
});

test('the Python names are sorted, and in normal form', () => {
  expect(pythonPackages).toEqual([...new Set(pythonPackages)].toSorted());
  expect(pythonPackages.filter((name) => !/^[a-z\d]+(-[a-z\d]+)*$/.test(name))).toEqual([]);
});

test('the Node names are sorted, and npm takes them', () => {
  expect(nodePackages).toEqual([...new Set(nodePackages)].toSorted());
  expect(nodePackages.filter((name) => !isPackageName('npm', name))).toEqual([]);
});

test('each key has one page, over https', () => {
  const variables = Object.values(keyPages).flat();
  expect(Object.keys(keyPages).filter((page) => new URL(page).protocol !== 'https:')).toEqual([]);
  expect(variables.filter((name) => !/^[A-Z][A-Z\d_]+$/.test(name))).toEqual([]);
  expect(repeated(variables)).toEqual([]);
});
