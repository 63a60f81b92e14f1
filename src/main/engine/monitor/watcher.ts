import { existsSync, watch, type FSWatcher } from 'node:fs';
import { basename, dirname } from 'node:path';
import { attempt } from '../../../core/files/disk.ts';

export interface WatchTargets {
  /** Any change directly inside one of these counts. */
  folders: string[];
  files: string[];
}

// An installer or an editor touches many files at once.
const GATHER_MS = 100;
// Watches are shared by all of a user's programs, and Linux may allow as few as 8,192. The timed check covers the rest.
const MOST_WATCHES = 3000;
// What programs write as they run; none of it is a tool or a skill.
const NOISE = /\.(log|lock|pid|jsonl|db|sqlite3?|sw[a-p])(-\w+)?$|~$|^(\.DS_Store|__pycache__)$/;

/** For each existing folder, the names in it that matter, or `all`. */
type Interests = Map<string, Set<string> | 'all'>;

/** Returns the function that sets what is watched. `onChange` is called once for a burst of changes. */
export function createWatcher(onChange: () => void): (targets: WatchTargets) => void {
  const open = new Map<string, FSWatcher>();
  let targets: WatchTargets = { folders: [], files: [] };
  let interests: Interests = new Map();
  let timer: NodeJS.Timeout | undefined;

  const close = (folder: string): void => {
    open.get(folder)?.close();
    open.delete(folder);
  };

  const onEvent = (folder: string, kind: string, name: string | null): void => {
    const wanted = interests.get(folder);
    // An event in the folder's own name may be its removal, after which its watch hears nothing more.
    const isOwn = name === null || name === basename(folder);
    const isNoise = !isOwn && (wanted === 'all' || kind === 'change') && NOISE.test(name);
    if (isNoise || (!isOwn && wanted !== 'all' && !wanted?.has(name))) return;
    if (isOwn) close(folder);
    timer ??= setTimeout(() => {
      timer = undefined;
      arm();
      onChange();
    }, GATHER_MS);
  };

  const arm = (): boolean => {
    interests = interestsOf(targets);
    for (const folder of open.keys()) if (!interests.has(folder)) close(folder);
    const before = open.size;
    for (const folder of interests.keys()) {
      if (open.has(folder)) continue;
      // One that is unreadable, or past the system's limit on watches, is left to the timed check.
      const watcher = attempt(() =>
        watch(folder, { persistent: false }, (kind, name) => onEvent(folder, kind, name)),
      );
      watcher?.on('error', () => close(folder));
      if (watcher) open.set(folder, watcher);
    }
    return open.size > before;
  };

  return (next) => {
    targets = next;
    // Something may have changed there before the watch began.
    if (arm()) onChange();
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
