import { lookupFor } from '../host/lookup.ts';
import { startUpFiles } from '../host/shells.ts';
import { installFolders } from '../host/usual-folders.ts';
import type { Scan } from './scanned.ts';

/** The folders whose entries, and the files whose content, decide this report. They need not exist. */
export function watchedPaths(scan: Scan): { folders: string[]; files: string[] } {
  const { host, config, reads } = scan;
  const { folders, named } = lookupFor(scan);
  const own = Object.keys(config.skills).flatMap((name) => lookupFor(scan, { name }).own);
  return {
    folders: [...new Set([...folders, ...own, ...installFolders(host), ...reads.folders])],
    files: [
      ...new Set([
        ...named.values(),
        ...(host.shell ? startUpFiles(host.shell, host.env, host) : []),
        ...reads.files,
        ...scan.agents.files,
      ]),
    ],
  };
}
