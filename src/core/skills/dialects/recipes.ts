import { managerNamed } from '../../catalog/managers/list.ts';
import type { Os } from '../../host/host.ts';
import { shellWords } from '../../text/shell-words.ts';
import type { Recipe } from '../recipe.ts';
import { isMapping } from '../../files/data.ts';
import { child, entriesOf, itemsOf, report, textOf, textsOf, type Field } from './field.ts';
import { readSystems, systemsNamed } from './platforms.ts';
import { flagOf } from './read-object.ts';

type Scope = Pick<Recipe, 'provides' | 'os' | 'origin'>;

/** Reads `install`: OpenClaw's list of installers, a command, or a command for each system or manager. */
export function readRecipes(field: Field | undefined, provides: string[] = []): Recipe[] {
  const scope: Scope = { provides, os: [], origin: 'declared' };
  return itemsOf(field).flatMap((item) => {
    if (typeof item.value === 'string') return [fromText(item.value, scope)];
    const isInstaller = child(item, 'kind', 'type', 'id', 'command', 'formula', 'url') !== undefined;
    const recipes = isInstaller
      ? fromInstaller(item, scope)
      : entriesOf(item).flatMap(([key, inner]) => fromKeyed(key, inner, scope));
    if (recipes.length === 0) report(item, 'advice', 'skills.emptyRecipe');
    return recipes;
  });
}

function fromInstaller(item: Field, outer: Scope): Recipe[] {
  const text = (...keys: string[]): string | undefined => textOf(child(item, ...keys));
  const systems = readSystems(child(item, 'os', 'platforms'));
  const scope = {
    ...outer,
    provides: [...outer.provides, ...textsOf(child(item, 'bins', 'bin'))],
    os: asOs(systems),
  };
  if (systems.length > 0 && scope.os.length === 0) return [];
  const kind = (text('kind', 'type', 'id') ?? (text('formula') ? 'brew' : '')).toLowerCase();
  const manager = managerNamed(kind);
  const caskName = flagOf(text('cask')) === undefined ? child(item, 'cask') : undefined;
  const names = textsOf(
    caskName ?? child(item, 'formula', 'module', 'crate', 'package', 'packages', 'pkg', 'name'),
  );
  const [url, from, command] = [text('url'), text('from'), text('command', 'cmd', 'run', 'script')];

  // Without its source, the name would install whatever PyPI has under it.
  if (manager === 'uv' && from)
    return [
      { ...scope, kind: 'shell', text: shellWords(['uv', 'tool', 'install', '--from', from, ...names]) },
    ];
  if (manager && names.length > 0) {
    const cask = kind.endsWith('cask') || caskName !== undefined || flagOf(text('cask')) || undefined;
    return names.map((name) => ({ ...scope, kind: 'package', manager, name, tap: text('tap'), cask }));
  }
  if (kind === 'download' && url) {
    const details = { sha256: text('sha256'), archive: text('archive'), targetDir: text('targetdir') };
    const stripComponents = Number(text('stripcomponents')) || undefined;
    return [
      { ...scope, kind: 'download', url, ...details, extract: flagOf(text('extract')), stripComponents },
    ];
  }
  if (command && kind !== 'manual') return [{ ...scope, kind: 'shell', text: command }];
  const words = text('instructions', 'command', 'label', 'description', 'note');
  return words || url ? [{ ...scope, kind: 'manual', text: words, url }] : [];
}

function fromKeyed(key: string, field: Field, outer: Scope): Recipe[] {
  const manager = managerNamed(key.toLowerCase());
  const systems =
    systemsNamed(key) ?? (/^(arch|alpine|rhel|centos|(open)?suse)$/i.test(key) ? ['linux'] : undefined);
  const scope = { ...outer, os: asOs(systems ?? []) };
  if (isMapping(field.value))
    return readRecipes(field, outer.provides).map((recipe) => ({ ...recipe, os: scope.os }));
  const lines = itemsOf(field).flatMap((item) => textOf(item) || []);
  if (lines.length === 0) return [];
  if (manager && lines.every((line) => !/\s/.test(line)))
    return lines.map((name) => ({ ...scope, kind: 'package', manager, name }));
  if (manager || scope.os.length > 0 || /^(all|any|default)$/i.test(key))
    return [fromText(lines.join(' && '), scope)];
  return [{ ...scope, kind: 'manual', text: `${key}: ${lines.join(' ')}` }];
}

function fromText(written: string, scope: Scope): Recipe {
  const text = written.trim();
  // No command starts with an address, or with a capitalised word and a space.
  if (!/^(https?:|[A-Z][a-z]+\s)/.test(text)) return { ...scope, kind: 'shell', text };
  return { ...scope, kind: 'manual', text, url: /https:\/\/[^\s)]+/.exec(text)?.[0] };
}

function asOs(systems: string[]): Os[] {
  return (['darwin', 'linux', 'win32'] as const).filter(
    (os) => systems.includes(os) || (os === 'linux' && systems.includes('wsl')),
  );
}
