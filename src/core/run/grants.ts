import { delimiter, isAbsolute } from 'node:path';
import type { Catalog, CatalogEntry } from '../catalog/catalog.ts';
import { isInside, statOf } from '../files/disk.ts';
import type { Env } from '../host/host.ts';
import type { ScanContext } from '../host/session.ts';
import type { Need } from '../skills/need.ts';
import type { Permissions, Skill } from '../skills/skill.ts';
import { neighboursOf } from './neighbours.ts';
import { skillPath, type Origin } from './origin.ts';
import type { Grant } from './run.ts';
import { realPath } from './sandbox/paths.ts';
import type { Output } from './sandbox/policy.ts';

/** A grant with what enforcing and remembering it takes. */
export interface Access {
  grant: Grant;
  /** As the program will name it, before symlinks are followed. */
  path?: string;
  shape?: Output['shape'];
  /** What an approval must hold to cover it. */
  key?: string;
  /** The user gave this path for this run. */
  typed?: boolean;
}

/** Where the checks found a skill's packages, when one of these is set. */
const PACKAGE_PATHS: Partial<Record<Need['kind'], string>> = { python: 'PYTHONPATH', node: 'NODE_PATH' };

/** What every run of the skill may reach: its own permissions and variables, and those of the tools that it declares. */
export function standingAccess(
  { catalog, host }: ScanContext,
  skill: Skill,
  env: Env,
  origin: Origin,
): Access[] {
  const variables = skill.needs
    .filter((need) => need.kind === 'env' && need.origin === 'declared')
    .map(({ name }) => name);
  const own = {
    ...skill.permissions,
    read: [...skill.permissions.read, ...neighboursOf(skill)],
    env: [...skill.permissions.env, ...variables, ...(skill.primaryEnv ? [skill.primaryEnv] : [])],
  };

  const all = [
    ...accessOf(own, { from: 'skill', by: skill.name }, origin),
    ...toolPermissions(catalog, skill, env).flatMap(([by, permissions]) => {
      // KUBECONFIG is of no use without the files that it names.
      const named = (permissions.env ?? [])
        .flatMap((name) => env[name]?.split(delimiter) ?? [])
        .filter((path) => isAbsolute(path) && statOf(path));
      const read = (permissions.read ?? []).filter(
        (path) => host.os === 'darwin' || !path.startsWith('~/Library/'),
      );
      return accessOf({ ...permissions, read: [...read, ...named] }, { from: 'tool', by }, origin);
    }),
  ];
  return all.filter(
    ({ grant }, index) =>
      index ===
      all.findIndex((other) => other.grant.kind === grant.kind && other.grant.target === grant.target),
  );
}

type ToolPermissions = [tool: string, permissions: Partial<Permissions>];

// A tool that is only inferred widens nothing: a guess must not hand out ~/.kube.
function toolPermissions(catalog: Catalog, { needs }: Skill, env: Env): ToolPermissions[] {
  const entriesOf = (need: Need): (CatalogEntry | undefined)[] => {
    if (need.kind === 'any-command') return need.anyOf.map((name) => catalog.byCommand(name));
    if (need.kind === 'package') return [catalog.byPackage(need.name) ?? catalog.byCommand(need.name)];
    return need.kind === 'command' ? [catalog.byCommand(need.name)] : [];
  };
  const entries = needs.filter(({ origin }) => origin === 'declared').flatMap(entriesOf);
  return [
    ...entries.flatMap((entry): ToolPermissions[] =>
      entry?.permissions ? [[entry.id, entry.permissions]] : [],
    ),
    ...Object.entries(PACKAGE_PATHS)
      .filter(([kind, name]) => env[name] && needs.some((need) => need.kind === kind))
      .map(([kind, name]): ToolPermissions => [kind, { env: [name] }]),
  ];
}

function accessOf(
  { network, read = [], write = [], env = [] }: Partial<Permissions>,
  who: Pick<Grant, 'from' | 'by'>,
  origin: Origin,
): Access[] {
  return [
    ...(network ? [{ grant: { kind: 'network' as const, target: '', ...who }, key: 'network' }] : []),
    ...read.map((written) => declaredPath('read', written, who, origin)),
    ...write.map((written) => declaredPath('write', written, who, origin)),
    ...env.map((name) => ({ grant: { kind: 'env' as const, target: name, ...who }, key: `env:${name}` })),
  ];
}

export function declaredPath(
  kind: 'read' | 'write',
  written: string,
  who: Pick<Grant, 'from' | 'by'>,
  origin: Origin,
): Access {
  const path = skillPath(written, origin);
  const isRelative = skillPath(written, { ...origin, base: `${origin.base}/elsewhere` }) !== path;
  return {
    grant: { kind, target: realPath(path), ...who, ...(isRelative && { relative: written }) },
    path,
    shape: written.endsWith('/') ? 'folder' : undefined,
    key: `${kind}:${isRelative && isPlain(path, origin) ? written : realPath(path)}`,
  };
}

/** An approval of `./out` holds in any working folder, but not where that is a link to elsewhere, or all of the home. */
function isPlain(path: string, { home }: Origin): boolean {
  return realPath(path) === path && !isInside(realPath(home), path);
}

export function permissionsOf(grants: readonly Grant[]): Permissions {
  const targets = (wanted: Grant['kind']): string[] => [
    ...new Set(grants.filter(({ kind }) => kind === wanted).map(({ target }) => target)),
  ];
  return {
    network: targets('network').length > 0,
    read: targets('read'),
    write: targets('write'),
    env: targets('env'),
  };
}
