import { lookupFor } from '../host/lookup.ts';
import { startUpFiles } from '../host/shells.ts';
import { installFolders } from '../host/usual-folders.ts';
import type { ScanContext } from '../host/session.ts';
import type { Survey } from './inspection.ts';
import type { Report } from './report.ts';

type Reads = Pick<Survey, 'foldersRead' | 'filesRead'>;

// Kept beside the report and not in it, since it is no part of the JSON.
const reads = new WeakMap<Report, Reads>();

/** The folders whose entries, and the files whose content, decide this report. They need not exist. */
export function watchedPaths(scan: ScanContext & { report: Report }): { folders: string[]; files: string[] } {
  const { host, config, report } = scan;
  const { foldersRead = [], filesRead = [] } = reads.get(report) ?? {};
  const { folders, named } = lookupFor(scan);
  const own = Object.keys(config.skills).flatMap((name) => lookupFor(scan, { name }).own);
  return {
    folders: [...new Set([...folders, ...own, ...installFolders(host), ...foldersRead])],
    files: [
      ...new Set([
        ...named.values(),
        ...(host.shell ? startUpFiles(host.shell, host.env, host) : []),
        ...filesRead,
      ]),
    ],
  };
}

export function rememberReads(report: Report, { foldersRead, filesRead }: Reads): void {
  reads.set(report, { foldersRead, filesRead });
}
