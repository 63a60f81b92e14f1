import { homedir } from 'node:os';
import type { Catalog } from '../catalog/catalog.ts';
import type { Env, Host } from './host.ts';
import { openCaches, type Caches } from '../store/cache.ts';
import type { Config } from '../store/config.ts';
import { findPlaces, type Places } from '../store/places.ts';

/** Who is asking, and with which options. The CLI makes one for each command; the app keeps one. */
export interface Session {
  /** In the app the login shell's PATH comes first, elsewhere the caller's. Only the CLI asks a working tool again at `cacheTtl`. */
  caller: 'cli' | 'app' | 'hook';
  /** The process's own variables. */
  env: Env;
  home: string;
  /** The CLI's working folder, whose project is scanned too. */
  cwd?: string;
  /** When not empty, the only folders to scan. */
  dirs: string[];
  /** The id of the agent whose verdicts alone are wanted. */
  agent?: string;
  /** Skills are checked in Skillbar's own environment, as for a run, and not in their agents'. */
  ownEnvironment?: boolean;
  offline: boolean;
  /** Something will be run, so the login shell's variables are needed with their values, not from the cache. */
  willRun: boolean;
  places: Places;
  caches: Caches;
  /** Told of each skill that is read or analysed anew, which is what makes a first scan slow. Undefined is the end. */
  onProgress?: (progress: Progress | undefined) => void;
  /** Facts that replace the detected ones, to check another system's logic on this one. */
  host?: Partial<Host>;
}

export interface Progress {
  stage: 'reading' | 'analysing' | 'checking';
  done: number;
  total: number;
}

/** What every stage of a scan works from. */
export interface ScanContext {
  session: Session;
  config: Config;
  host: Host;
  catalog: Catalog;
}

export type SessionOptions = Pick<Session, 'caller'> &
  Partial<
    Pick<
      Session,
      'env' | 'cwd' | 'dirs' | 'agent' | 'ownEnvironment' | 'offline' | 'willRun' | 'host' | 'onProgress'
    >
  > & {
    fresh?: boolean;
  };

export function openSession({ fresh = false, ...options }: SessionOptions): Session {
  const env = options.env ?? processEnv();
  const places = findPlaces(env);
  return {
    ...options,
    env,
    home: (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir(),
    dirs: options.dirs ?? [],
    offline: options.offline ?? false,
    willRun: options.willRun ?? false,
    places,
    caches: openCaches(places.cache, fresh),
  };
}

// A child that inherited ELECTRON_RUN_AS_NODE would turn every Electron app that it starts into Node.
function processEnv(): Env {
  return Object.fromEntries(
    Object.entries(process.env).filter(
      (entry): entry is [string, string] => entry[1] !== undefined && entry[0] !== 'ELECTRON_RUN_AS_NODE',
    ),
  );
}
