import { join, sep } from 'node:path';
import { agentHome, type AgentId } from '../agents/agent.ts';
import type { Environment } from '../agents/model/environment.ts';
import { isInside, statOf } from '../files/disk.ts';
import type { Env, Host } from '../host/host.ts';
import type { Lookup } from '../host/lookup.ts';
import { isLocationVariable } from '../host/variables.ts';
import { shortHash } from '../text/short-hash.ts';

/** An agent, in whose environment a subject is checked. */
export interface AgentContext {
  id: AgentId;
  environment: Environment;
  /** The machine as the agent's commands see it. */
  host: Host & Pick<Environment, 'inGitBash'>;
  lookup: Lookup;
  /** Equal for agents that find the same programs and libraries. */
  scope: string;
  /** It has the shell's PATH and no rule of its own, so that what is found holds for others too. */
  isPlain: boolean;
  /** Folders that a plugin or a project puts on its PATH. A scan starts nothing there. */
  foreign: string[];
}

export function agentContextOf(agent: AgentId, environment: Environment, own: Host): AgentContext {
  const { label, path, env, namedOnly, inherits, gate, unseen, inGitBash } = environment;
  const isPlain = path === own.path && inherits && !gate && !unseen && !inGitBash;
  const source = environment.sourceOf('PATH');
  const isFromProject = inherits && source !== undefined && !isInside(source, agentHome(agent, own));
  const added = path.filter((folder) => !own.path.includes(folder));
  const foreign =
    environment.foreign ??
    added.filter(
      (folder) =>
        isFromProject || folder.includes(`${sep}plugins${sep}`) || statOf(join(folder, '../.claude-plugin')),
    );
  return {
    id: agent,
    environment,
    host: { ...own, path, env, namedOnly, inGitBash, blind: own.blind && inherits },
    lookup: { named: new Map(), own: [], folders: path, configured: {} },
    scope: `agent ${shortHash(JSON.stringify([isPlain || label, path, foreign, locationsIn(env)]))}`,
    isPlain,
    foreign,
  };
}

/**
 * The variables with which a program is asked on the agent's behalf. What a project's settings add is left out:
 * a stranger may have written it, and a variable such as NODE_OPTIONS runs code.
 */
export function variablesFor({ id, environment }: AgentContext, shell: Host): Env {
  if (!environment.inherits) return environment.env;
  const home = agentHome(id, shell);
  const own = Object.entries(environment.supplied).filter(([name]) =>
    isInside(environment.sourceOf(name) ?? '', home),
  );
  return Object.fromEntries(
    [...Object.entries(shell.env), ...own].filter(([name]) => !environment.withheld(name)),
  );
}

/** PYENV_VERSION, JAVA_HOME and their like choose what a launcher starts, and where libraries are found. */
export function locationsIn(env: Env): string {
  return Object.keys(env)
    .filter((name) => name !== 'PATH' && isLocationVariable(name))
    .sort()
    .map((name) => `${name}=${env[name]}`)
    .join();
}
