import { dirname } from 'node:path';
import { realPathOf } from '../../../core/files/disk.ts';
import { isFolder } from '../../../core/files/witness.ts';
import { allRows } from '../../../core/health/report.ts';
import type { Snapshot } from '../../../core/health/scanned.ts';
import { startUpFiles } from '../../../core/host/shells.ts';
import type { WatchTargets } from './watcher.ts';

/** The places where a change could alter the report: those that its scan read. Skills' own folders come last. */
export function watchTargets({ reads, report, subjects, host, session }: Snapshot): WatchTargets {
  const { contents, attributes, presences, parts } = reads;
  const listed = Object.keys(contents).filter((path) => isFolder(contents[path] ?? ''));
  const found = allRows(report).flatMap(({ dependencies }) =>
    dependencies.flatMap(({ path, required }) => (path && required ? path : [])),
  );
  const folders = new Set(listed);
  const ofSkills = new Set(subjects.map(({ dir }) => dir));
  const rank = (folder: string): number => Number(ofSkills.has(folder) || ofSkills.has(dirname(folder)));
  return {
    folders: listed.sort((a, b) => rank(a) - rank(b)),
    files: [
      ...(host.shell ? startUpFiles(host.shell, host.env, host) : []),
      // A tool on the PATH is often a link, and it is the file behind it that goes.
      ...[...new Set([session.places.configFile, ...found])].flatMap((path) => [path, realPathOf(path)]),
      ...parts.map(({ file }) => file),
      ...[contents, attributes, presences].flatMap(Object.keys).filter((path) => !folders.has(dirname(path))),
    ],
  };
}
