import type { CatalogEntry, CatalogPackage } from '../../catalog/catalog.ts';
import { familyOf, isPackageName, programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import { satisfies } from '../../health/versions.ts';
import type { Host } from '../../host/host.ts';
import { allOf, msg } from '../../messages/message.ts';
import { aliasFix, hasOwnCopy } from './alias.ts';
import { catalogDownloadFix } from './download.ts';
import { amend, CATALOG, COST, isFix, type Candidate, type Origin, type ToolNeed } from './fix.ts';
import { usesManager, type Machine } from './machine.ts';
import { packageFix } from './package.ts';
import { pipToolFix } from './python.ts';

const OS_NAMES = { darwin: 'macOS', linux: 'Linux', win32: 'Windows' };

/** Every fix that the catalog knows for a tool on this system. `named` are the managers that the skill prefers. */
export async function catalogFixes(
  machine: Machine,
  need: ToolNeed,
  entry: CatalogEntry | undefined = machine.catalog.byCommand(need.tool),
  named: Manager[] = [],
): Promise<Candidate[]> {
  const { host, config } = machine;
  if (!entry) return [];
  if (entry.os?.includes(host.os) === false)
    return [{ refused: msg('install.onlyFor', { systems: allOf(entry.os.map((os) => OS_NAMES[os])) }) }];

  const origin: Origin = config.catalog.includes(entry)
    ? { ...CATALOG, sourceText: msg('install.fromConfig') }
    : CATALOG;
  const target = host.os === 'win32' ? undefined : entry.aliasOf;
  const packages =
    target && hasOwnCopy(machine, target) ? [] : entry.packages.filter((item) => isForHere(machine, item));
  const downloads = (entry.downloads ?? []).filter(({ os, arch }) => os === host.os && arch === host.arch);
  const candidates = await Promise.all([
    ...packages.map((item) => familyFixes(machine, need, item, origin, named)),
    ...downloads.map(async (download) => [await catalogDownloadFix(machine, need, entry, download, origin)]),
    target ? aliasFix(machine, need, target) : [],
  ]);
  return amend(candidates.flat(), () => ({ homepage: entry.homepage }));
}

/** A package through its own manager, and through the others that take the same packages. */
export async function familyFixes(
  machine: Machine,
  need: ToolNeed,
  item: CatalogPackage,
  origin: Origin,
  named: Manager[],
): Promise<Candidate[]> {
  const managers = familyOf(item.manager).filter(
    (manager) =>
      !need.waiting.includes(manager) &&
      // A manager can upgrade itself, but not install or repair itself.
      (manager === 'pip' || programOf(manager) !== need.command || need.state === 'wrong-version') &&
      (manager === item.manager ||
        manager === 'pip' ||
        RULES[manager].toolchain?.installable ||
        machine.find(manager)),
  );
  return Promise.all(
    managers.map(async (manager) => {
      const fix = await (manager === 'pip' ? pipToolFix : packageFix)(
        machine,
        need,
        { ...item, manager },
        origin,
      );
      if (!isFix(fix)) return fix;
      // uv and pipx keep each tool apart, so a shared environment is a last resort unless it was asked for.
      const isLastResort = manager === 'pip' && item.manager !== 'pip';
      const change = isLastResort ? 3 * COST.prerequisite : named.includes(manager) ? COST.named : 0;
      return { ...fix, cost: fix.cost + change };
    }),
  );
}

/** Other systems' packages are left out, since "this system does not use dnf" explains nothing. */
function isForHere(machine: Machine, item: CatalogPackage): boolean {
  const { host } = machine;
  if (!usesManager(machine, item.manager)) return false;
  if (item.os?.includes(host.os) === false || (item.cask && host.os !== 'darwin')) return false;
  return (
    isPackageName(item.manager, item.name) && (item.distros?.some((each) => isDistro(host, each)) ?? true)
  );
}

function isDistro({ distro }: Host, pattern: string): boolean {
  const [id, since] = pattern.split(':');
  // ID_LIKE says nothing of packages: Ubuntu is like Debian, and has no `chromium`.
  if (!distro || distro.id !== id) return false;
  // A rolling release has no version.
  return !since || !distro.version || satisfies(distro.version, `>=${since}`);
}
