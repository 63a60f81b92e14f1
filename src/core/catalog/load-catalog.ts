import keyPages from '../../../resources/catalog/key-pages.json';
import nodePackages from '../../../resources/catalog/node-packages.json';
import pythonPackages from '../../../resources/catalog/python-packages.json';
import type { Catalog, CatalogEntry } from './catalog.ts';
import { bareName, RULES, type Manager } from './managers/list.ts';

// Bundled, and validated by the tests, so that a scan loads neither zod nor a file for it.
const TOOL_FILES = import.meta.glob<CatalogEntry[]>('../../../resources/catalog/tools/*.json', {
  eager: true,
  import: 'default',
});

/** The shipped catalog under the user's entries. One with the id of ours replaces it; one with its command wins that. */
export function loadCatalog(config: { catalog: readonly CatalogEntry[] }): Catalog {
  const replaced = new Set(config.catalog.map((entry) => entry.id));
  const shipped = Object.values(TOOL_FILES).flatMap((file) => file.filter(({ id }) => !replaced.has(id)));
  const entries = [...config.catalog, ...shipped];

  const commands = indexBy(entries, (entry) => entry.commands);
  // One index for each registry or manager that is asked about, since most never are.
  const packages = new Map<string, Map<string, CatalogEntry>>();
  const packageIn = (source: string, key: string): CatalogEntry | undefined => {
    if (!packages.has(source))
      packages.set(
        source,
        indexBy(entries, (entry) => packageKeys(entry, source)),
      );
    return packages.get(source)?.get(key);
  };
  let pages: Map<string, [page: string, names: string[]]> | undefined;
  let python: Set<string> | undefined;
  return {
    entries,
    byCommand: (command) =>
      commands.get(command) ??
      (/\.(?:exe|cmd)$/i.test(command) ? commands.get(command.slice(0, -4)) : undefined),
    byPackage(name, manager) {
      if (manager) return packageIn(RULES[manager].registry ?? manager, packageKey(name, manager));
      return entries.find(({ id }) => id === name) ?? packageIn('system', name.toLowerCase());
    },
    isPythonPackage(name) {
      python ??= new Set(pythonPackages);
      return python.has(pythonName(name));
    },
    isNodePackage: (name) => nodePackages.includes(name),
    keyPage(variable) {
      pages ??= indexBy(Object.entries(keyPages), ([, names]) => names);
      return pages.get(variable)?.[0];
    },
  };
}

/** The first entry to claim a key keeps it. */
function indexBy<Entry>(entries: Entry[], keysOf: (entry: Entry) => string[]): Map<string, Entry> {
  const index = new Map<string, Entry>();
  for (const entry of entries) {
    for (const key of keysOf(entry)) if (!index.has(key)) index.set(key, entry);
  }
  return index;
}

/** `source` is a registry, a manager that has none, or `system` for all such managers. */
function packageKeys(entry: CatalogEntry, source: string): string[] {
  return entry.packages
    .filter(({ manager }) => (RULES[manager].registry ?? (source === 'system' ? source : manager)) === source)
    .map(({ manager, name }) => packageKey(name, manager));
}

function packageKey(name: string, manager: Manager): string {
  const registry = RULES[manager].registry;
  if (registry === 'python') return pythonName(name);
  return registry ? bareName(manager, name) : name.toLowerCase();
}

/** PEP 503's normal form, without extras. */
function pythonName(name: string): string {
  return name
    .replace(/\[.*\]$/, '')
    .replaceAll(/[-_.]+/g, '-')
    .toLowerCase();
}
