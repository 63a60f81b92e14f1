import { dirname, join } from 'node:path';
import { msg, type Text } from '../../messages/message.ts';
import { entriesOf } from '../../files/disk.ts';
import { expandFolders, newestFirst } from '../../host/usual-folders.ts';
import { programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import { ask } from './ask.ts';
import { firstExecutable } from './copies.ts';
import type { Inspection } from '../inspection.ts';

// winget takes seconds.
const TIMEOUT_SECONDS = 15;

/** Versions by lower-case name; why the manager gave no answer; or undefined when it is not on this machine. */
export function installedPackages(
  at: Inspection,
  manager: Manager,
): Promise<Map<string, string> | Text | undefined> {
  return at.once(`packages ${at.scope} ${manager}`, async () => {
    const { listing, installedIn } = RULES[manager];
    const program = (listing ?? installedIn) && firstExecutable(at, listing?.argv[0] ?? programOf(manager));
    if (!program) return undefined;
    if (!listing) return new Map(installedIn?.flatMap((path) => versionsIn(join(dirname(program), path))));
    const database = listing.database.flatMap((path) =>
      path.startsWith('..') ? join(dirname(program), path) : expandFolders(path, at.host),
    );
    const answer = await ask<[string, string][] | Text>(at, {
      topic: 'packages',
      argv: [program, ...listing.argv.slice(1)],
      dependsOn: [dirname(program), ...database],
      isSteady: (listed) => Array.isArray(listed) && database.length > 0,
      timeoutSeconds: TIMEOUT_SECONDS,
      read({ code, stdout, timedOut }, complaint) {
        if (timedOut) return msg('health.timedOut', { what: manager });
        if (code !== 0) return msg('health.managerFailed', { manager, complaint });
        return [...stdout.matchAll(listing.line)].map(([, name = '', version = '']) => [
          name.toLowerCase(),
          version,
        ]);
      },
    });
    return Array.isArray(answer) ? new Map(answer) : answer;
  });
}

/** A package's folder also holds its manager's notes, and Scoop's link `current`. */
function versionsIn(folder: string): [name: string, version: string][] {
  return entriesOf(folder).flatMap((name) => {
    const [version] = newestFirst(
      entriesOf(join(folder, name)).filter((each) => !/^(\.|current$)/.test(each)),
    );
    return version ? [[name.toLowerCase(), version]] : [];
  });
}
