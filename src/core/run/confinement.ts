import { basename, join } from 'node:path';
import { isInside, statOf } from '../files/disk.ts';
import type { Env } from '../host/host.ts';
import type { Access } from './grants.ts';
import { hiddenWithin, linkedSettings } from './hidden-files.ts';
import type { RunPlan } from './run-plan.ts';
import { runFiles } from './run-files.ts';
import { realPath } from './sandbox/paths.ts';
import type { Output, Policy, Sandbox, Scratch } from './sandbox/policy.ts';

export interface Confinement {
  policy: Policy;
  env: Env;
  system: readonly string[];
}

/** They say how to print, and nothing of what the user has. */
const ALWAYS_PASSED =
  /^(?:PATH|USER|LOGNAME|LANG|LANGUAGE|LC_(?:ALL|CTYPE|COLLATE|MESSAGES|NUMERIC|TIME)|TZ|NO_COLOR|VIRTUAL_ENV)$/;
const TERMINAL = /^(?:TERM|COLORTERM)$/;

/** What the run may touch, and the variables that it gets. */
export function confinementOf(
  plan: RunPlan,
  { system }: Sandbox,
  scratch: Scratch,
  base: string,
): Confinement {
  const { scan, request, tools, invocation, access } = plan;
  const { home } = scan.host;
  const granted = (kind: string): Access[] => access.filter(({ grant }) => grant.kind === kind);

  const { files, variables } = runFiles(plan, system);
  const read = granted('read').flatMap(({ path }) => path ?? []);
  const write = granted('write').flatMap((entry) => outputOf(entry, invocation.source));
  const passed = new Set([...variables, ...granted('env').map(({ grant }) => grant.target)]);
  const isPassed = (name: string): boolean =>
    passed.has(name) || ALWAYS_PASSED.test(name) || (request.terminal && TERMINAL.test(name));
  return {
    system,
    policy: {
      home,
      // `./out` in the script must be the `./out` of its permissions.
      cwd: access.some(({ grant }) => grant.relative !== undefined && grant.from !== 'parameter')
        ? base
        : scratch.work,
      scratch,
      network: granted('network').length > 0,
      tools: files,
      read,
      write,
      hidden: request.hidesDotfiles ? hiddenIn(access, files, linkedSettings(home, base)) : [],
      sockets: [...read, ...write.map(({ path }) => path)].filter((path) => statOf(path)?.isSocket()),
    },
    env: {
      // The home folder keeps its place, so that a granted ~/.kube is found, and caches go elsewhere.
      XDG_CACHE_HOME: join(scratch.tmp, 'cache'),
      npm_config_cache: join(scratch.tmp, 'cache/npm'),
      ...(scan.host.os === 'darwin' && { xcrun_db: join(scratch.tmp, 'xcrun_db') }),
      TMPPREFIX: join(scratch.tmp, 'zsh'),
      ...Object.fromEntries(Object.entries(tools.env).filter(([name]) => isPassed(name))),
      HOME: home,
      TMPDIR: scratch.tmp,
    },
  };
}

/** What the user approved for every run, and the skill's own files, stay in sight. */
function hiddenIn(access: Access[], tools: string[], settings: string[]): string[] {
  const approved = access.flatMap(({ typed, path }) => (typed ? [] : (path ?? [])));
  const shown = [...tools, ...approved].map(realPath);
  return access
    .filter(({ typed }) => typed)
    .flatMap(({ grant }) => hiddenWithin(grant.target, settings))
    .filter((path) => statOf(path) && !shown.some((other) => isInside(path, other)));
}

/** For a declared output the script's own words tell its shape: `mkdir out`, `out/file`, `> out`. */
function outputOf({ path, shape, grant }: Access, source: string): Output[] {
  // A catalogued tool's folder or socket is not made for it.
  if (path === undefined || (grant.from === 'tool' && !statOf(path))) return [];
  if (shape || grant.from === 'parameter') return [{ path, shape }];
  const name = basename(path).replace(/\W/g, '\\$&');
  if (new RegExp(`mkdir +[^-\\s]*${name}(?![\\w./-])`).test(source)) return [{ path }];
  if (new RegExp(`(?<![\\w.-])${name}["']?/`).test(source)) return [{ path, shape: 'folder' }];
  return [
    { path, shape: new RegExp(`> *(?:\\S*/)?["']?${name}(?![\\w./-])`).test(source) ? 'file' : undefined },
  ];
}
