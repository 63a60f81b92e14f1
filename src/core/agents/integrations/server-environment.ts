import type { Env } from '../../host/host.ts';
import { venvOf } from '../../host/python-environment.ts';
import { joinPath, splitPath } from '../../host/search-path.ts';
import { kindOfValue, withVariableNames } from '../../host/variables.ts';
import { msg, type Text } from '../../messages/message.ts';
import { AGENTS } from '../agent.ts';
import type { Entry } from '../model/entry.ts';
import type { Environment } from '../model/environment.ts';
import type { ServerLaunch, Starter } from './launch.ts';

// The only values of an entry's own that a check looks at. Others, such as NODE_OPTIONS, would run code in a probe.
const SEARCH_PATHS = /^(?:PYTHON|NODE_)PATH$/;

/** All the variables with which the agent starts a server. */
export function serverVariables(
  launch: ServerLaunch,
  entry: Entry,
  { agent, environment, host }: Starter,
): Env {
  const { handsOn, listKey } = AGENTS[agent].servers ?? {};
  const isListed = (name: string): boolean => listKey !== undefined && launch.referenced.includes(name);
  const handed = Object.entries(environment.env).filter(
    ([name]) => !handsOn || handsOn(name) || isListed(name),
  );
  return {
    ...Object.fromEntries(handed),
    ...(entry.plugin && { CLAUDE_PLUGIN_ROOT: entry.plugin.root }),
    ...entry.places,
    ...withVariableNames(launch.env, host.os),
  };
}

/**
 * What an entry's needs are checked in. An interpreter that is named by its path comes first on the PATH, so that
 * its version and its libraries are those that count.
 */
export function entryEnvironment(
  entry: Entry,
  { agent, environment: base, host }: Starter,
  launch?: ServerLaunch,
  interpreterDir?: string,
): Environment {
  if (!launch && !interpreterDir) return base;
  const { name: agentName, servers: { handsOn, listKey } = {} } = AGENTS[agent];
  const { env: own = {}, referenced = [], unexpanded = [] } = launch ?? {};
  const written = withVariableNames(own, host.os);
  const { file } = entry;
  const key = listKey ?? 'env';
  const isSet = (name: string): boolean => Object.hasOwn(written, name) && !referenced.includes(name);
  const withheld = (name: string): Text | undefined => {
    if (unexpanded.includes(name))
      return msg('integrations.unexpanded', { agent: agentName, name, file, listKey: listKey ?? 'none' });
    if (isSet(name) || referenced.includes(name)) return undefined;
    return entry.type === 'server' && handsOn && !handsOn(name)
      ? msg('integrations.notHandedOn', { agent: agentName, name, key, file })
      : base.withheld(name);
  };
  const reaching = <Value>(variables: Readonly<Record<string, Value>>): Record<string, Value> =>
    Object.fromEntries(Object.entries(variables).filter(([name]) => !isSet(name) && !withheld(name)));

  const searched = written.PATH && !written.PATH.includes('$') ? splitPath(written.PATH, host.os) : base.path;
  const path = interpreterDir && interpreterDir !== searched[0] ? [interpreterDir, ...searched] : searched;
  const isStrangers = entry.project !== undefined || entry.plugin !== undefined;
  const values = Object.entries(written).filter(
    ([name]) => name !== 'PATH' && isSet(name) && !withheld(name),
  );
  return {
    ...base,
    path,
    env: {
      ...reaching(base.env),
      ...Object.fromEntries(
        values.filter(([name]) => SEARCH_PATHS.test(name) && (base.inherits || !isStrangers)),
      ),
      PATH: joinPath(path, host.os),
    },
    namedOnly: {
      ...reaching(base.namedOnly),
      ...Object.fromEntries(
        values.flatMap(([name, value]) => {
          const kind = kindOfValue(value);
          return kind ? [[name, kind]] : [];
        }),
      ),
    },
    withheld,
    sourceOf: (name) => (name === 'PATH' && searched !== base.path ? file : base.sourceOf(name)),
    ownPath: searched !== base.path ? file : undefined,
    // The user's own settings may name a folder whose programs are asked, unless that is a Python environment.
    foreign:
      path === base.path
        ? undefined
        : path.filter(
            (folder) =>
              !host.path.includes(folder) &&
              (isStrangers || base.path.includes(folder) || venvOf(folder) !== undefined),
          ),
  };
}
