import { existsSync, watch, type FSWatcher } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from '../../../core/files/disk.ts';

export interface WatchTargets {
  /** Any change directly inside one of these counts. */
  folders: string[];
  files: string[];
}

export interface Watcher {
  /** Returns whether a newly watched place has changed since the time `since`, before its watch began. */
  follow(targets: WatchTargets, since: number): boolean;
  /** Drops the changes not yet told of, since a scan that will see them is starting. */
  forgetChanges(): void;
}

// An installer or an editor touches many files at once.
const GATHER_MS = 100;
// Files are stamped by a clock that lags by up to a tick.
const STAMP_LAG_MS = 10;
// Watches are shared by all of a user's programs, and Linux may allow as few as 8,192. The timed check covers the rest.
const MOST_WATCHES = 3000;
// What programs write as they run; none of it is a tool or a skill.
const NOISE = /\.(log|lock|pid|jsonl|db|sqlite3?|sw[a-p])(-\w+)?$|~$|^(\.DS_Store|__pycache__)$/;

/** For each existing folder, the names in it that matter, or `all`. */
type Interests = Map<string, Set<string> | 'all'>;

/** `onChange` is called once for a burst of changes. */
export function createWatcher(onChange: () => void): Watcher {
  const open = new Map<string, FSWatcher>();
  let targets: WatchTargets = { folders: [], files: [] };
  let interests: Interests = new Map();
  let timer: NodeJS.Timeout | undefined;

  const close = (folder: string): void => {
    open.get(folder)?.close();
    open.delete(folder);
  };

  const onEvent = (folder: string, name: string | null): void => {
    const wanted = interests.get(folder);
    // An event in the folder's own name may be its removal, after which its watch hears nothing more.
    const isOwn = name === null || name === basename(folder);
    if (!isOwn && (wanted === 'all' ? NOISE.test(name) : !wanted?.has(name))) return;
    if (isOwn) close(folder);
    timer ??= setTimeout(() => {
      timer = undefined;
      arm();
      onChange();
    }, GATHER_MS);
  };

  /** Returns the folders that it newly watches. */
  const arm = (): string[] => {
    interests = interestsOf(targets);
    for (const folder of open.keys()) if (!interests.has(folder)) close(folder);
    const added = [...interests.keys()].filter((folder) => !open.has(folder));
    for (const folder of added) {
      try {
        const watcher = watch(folder, { persistent: false }, (_kind, name) => onEvent(folder, name));
        open.set(
          folder,
          watcher.on('error', () => close(folder)),
        );
      } catch {
        // Unreadable, or past the system's limit on watches. The timed scan still covers it.
      }
    }
    return added.filter((folder) => open.has(folder));
  };

  return {
    follow(next, since) {
      if (next === targets) return false;
      targets = next;
      return arm()
        .flatMap((folder) => {
          const names = interests.get(folder) ?? 'all';
          return names === 'all' ? [folder] : [...names].map((name) => join(folder, name));
        })
        .some((path) => (statOf(path)?.ctimeMs ?? 0) > since - STAMP_LAG_MS);
    },
    forgetChanges() {
      if (!timer) return;
      clearTimeout(timer);
      timer = undefined;
      arm();
    },
  };
}

function interestsOf({ folders, files }: WatchTargets): Interests {
  const interests: Interests = new Map();
  // What does not exist yet is watched for from the nearest folder that does.
  const watchFor = (path: string): void => {
    const parent = dirname(path);
    if (parent === path) return;
    if (!interests.has(parent) && !existsSync(parent)) return watchFor(parent);
    const names = interests.get(parent) ?? new Set();
    interests.set(parent, names === 'all' ? names : names.add(basename(path)));
  };
  for (const file of new Set(files)) watchFor(file);
  for (const folder of new Set(folders)) {
    if (existsSync(folder)) interests.set(folder, 'all');
    else watchFor(folder);
  }
  return new Map([...interests].slice(0, MOST_WATCHES));
}
