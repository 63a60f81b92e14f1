import { join } from 'node:path';
import { keyHolders } from '../health/agents-of-skill.ts';
import type { Scan } from '../health/scanned.ts';
import { statOf } from '../files/disk.ts';
import { findExecutable } from '../host/find-executable.ts';
import type { Env } from '../host/host.ts';
import { lookupFor } from '../host/lookup.ts';
import { isPackagesOnly, pythonFor, pythonIn, type PythonEnvironment } from '../host/python-environment.ts';
import { joinPath, splitPath } from '../host/search-path.ts';
import { venvSites } from '../host/site-packages.ts';
import { toolboxFor } from '../host/toolbox.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';

/** The lookup and environment of the skill's checks, with its own packages and its agents' keys for it. */
export interface RunTools {
  env: Env;
  path: string[];
  /** The files behind `toolPaths`, by command. */
  named: Readonly<Record<string, string>>;
  python?: string;
  find: (command: string) => string | undefined;
}

export function runTools(context: Scan, skill: Skill): RunTools {
  const toolbox = toolboxFor(context, skill);
  const { python, venv, sites } = pythonToRun(context, skill);
  const own = [
    venv?.bin,
    skill.format === 'single-file' ? undefined : join(skill.dir, 'node_modules/.bin'),
  ].filter(
    (folder): folder is string =>
      folder !== undefined && !toolbox.path.includes(folder) && statOf(folder) !== undefined,
  );
  const path = [...own, ...toolbox.path];
  return {
    env: {
      // The user's own command gets what the agent's would: also a setting such as GH_HOST that no skill declares.
      ...(!skill.program && openClawEnv(context, skill)),
      ...toolbox.env,
      ...agentKeys(context, skill, toolbox.env),
      ...(venv && { VIRTUAL_ENV: venv.dir }),
      ...(sites && {
        PYTHONPATH: joinPath(
          [...splitPath(toolbox.env.PYTHONPATH, context.host.os), ...sites],
          context.host.os,
        ),
      }),
      PATH: joinPath(path, context.host.os),
    },
    path,
    named: toolbox.named,
    python,
    find: (command) => findExecutable(command, own, context.host) ?? toolbox.find(command),
  };
}

/** A skill's venv that came with packages and no Python lends those to the Python on the PATH. */
function pythonToRun(
  context: ScanContext,
  skill: Skill,
): { python?: string; venv?: PythonEnvironment['venv']; sites?: string[] } {
  const own = pythonFor(context, skill);
  if (!own?.venv || !isPackagesOnly(own)) return { python: own?.interpreter, venv: own?.venv };
  return {
    python: pythonIn(lookupFor(context, skill), context.host)?.interpreter,
    sites: venvSites(own.venv.dir),
  };
}

/** The variables that the skill needs and that only its agents' settings hold, as the checks count them. */
function agentKeys({ agents }: Scan, skill: Skill, env: Env): Env {
  const needed = skill.needs.filter(({ kind }) => kind === 'env').map(({ name }) => name);
  const wanted = [
    ...needed,
    ...skill.permissions.env,
    ...(skill.primaryEnv ? [skill.primaryEnv] : []),
  ].filter((name) => !env[name]);
  if (wanted.length === 0) return {};
  const entries = keyHolders(skill).flatMap((agent) =>
    Object.entries(agents.environmentOf(agent, skill).supplied),
  );
  return Object.fromEntries(entries.filter(([name, value]) => value && wanted.includes(name)).reverse());
}

function openClawEnv({ agents }: Scan, skill: Skill): Env {
  return keyHolders(skill).includes('openclaw') ? agents.environmentOf('openclaw', skill).supplied : {};
}
