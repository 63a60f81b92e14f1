import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { Env } from '../process/system.ts';

/** Where Skillbar keeps its own files. The app and the CLI share them. */
export interface Places {
  configFile: string;
  state: string;
  cache: string;
  logs: string;
  /** Tools and environments that Skillbar installs. */
  data: string;
}

export function findPlaces(env: Env): Places {
  if (env.SKILLBAR_HOME) {
    const home = resolve(env.SKILLBAR_HOME);
    return {
      configFile: join(home, 'config.yaml'),
      state: join(home, 'state'),
      cache: join(home, 'cache'),
      logs: join(home, 'logs'),
      data: join(home, 'data'),
    };
  }
  const usual = envPaths('skillbar', { suffix: '' });
  return {
    configFile: join(usual.config, 'config.yaml'),
    state: join(usual.data, 'state'),
    cache: usual.cache,
    logs: usual.log,
    data: usual.data,
  };
}

/** Holds a file for each change that is under way, or that a kill has cut short. */
export function runningFolder({ state }: Places): string {
  return join(state, 'running');
}
