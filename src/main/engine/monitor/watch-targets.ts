import { dirname } from 'node:path';
import { watchedPaths } from '../../../core/health/watched-paths.ts';
import { realPathOf } from '../../../core/files/disk.ts';
import type { Scan } from '../../../core/scan.ts';
import type { Session } from '../../../core/host/session.ts';
import type { WatchTargets } from './watcher.ts';

// Watches are shared by all of a user's programs, and Linux may allow as few as 8,192.
const MOST_SKILL_FOLDERS = 2500;

/** The places where a change could alter the report. */
export function watchTargets({ places }: Session, scan: Scan | undefined): WatchTargets {
  if (!scan) return { folders: [], files: [places.configFile] };
  const { folders, files } = watchedPaths(scan);
  const dependencies = scan.report.skills.flatMap((skill) => skill.dependencies);
  const found = new Set(dependencies.flatMap(({ path, required }) => (path && required ? [path] : [])));
  const skillFolders = new Set(scan.skills.flatMap(({ dir }) => [dir, dirname(dir)]));
  return {
    folders: [...folders, ...scan.folders, ...[...skillFolders].slice(0, MOST_SKILL_FOLDERS)],
    // A tool on the PATH is often a link, and it is the file behind it that goes.
    files: [...files, ...[places.configFile, ...found].flatMap((path) => [path, realPathOf(path)])],
  };
}
