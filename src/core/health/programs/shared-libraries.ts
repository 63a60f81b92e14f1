import { basename } from 'node:path';
import { msg } from '../../messages/message.ts';
import { realPathOf, statOf } from '../../files/disk.ts';
import { readHead } from '../../process/shebang.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { ask } from './ask.ts';
import { loaderOf } from './binary-faults.ts';
import { headOf } from './executable-faults.ts';

interface Libraries {
  found: string[];
  gone?: string;
}

// A program names its own loader, and only the system's may be started.
const SYSTEM_LOADER = /^(\/usr)?\/lib(64)?\/ld-(linux|musl)[\w.-]*$/;
// As glibc's loader and musl's say it.
const GONE = /(?:loading shared libraries: |Error loading shared library )([^\s:]+): (?:cannot open|No such)/;

const MACH_O_64 = 0xfeedfacf;
const LOAD_DYLIB = 0xc;

/** A compiled program that needs a shared library which is gone. The program is not started. */
export function lostLibrary(at: Inspection, file: string): Promise<Finding | undefined> {
  return at.once(`libraries ${at.scope} ${file}`, async (): Promise<Finding | undefined> => {
    const gone = at.host.os === 'darwin' ? lostDylib(at, file) : await askLoader(at, file);
    if (!gone) return undefined;
    const library = oneLine(gone, 200);
    return {
      state: 'broken',
      reason: msg('health.lostLibrary', { file, library }),
      advice: msg('health.restoreLibrary', { library, name: basename(file) }),
    };
  });
}

async function askLoader(at: Inspection, file: string): Promise<string | undefined> {
  const loader = loaderOf(headOf(at, file));
  if (!loader || !SYSTEM_LOADER.test(loader)) return undefined;
  const isThere = (library: string): boolean => at.once(`there ${library}`, () => Boolean(statOf(library)));
  const answer = await ask<Libraries>(at, {
    topic: 'libraries',
    // By its real path, from which the loader works out $ORIGIN.
    argv: [loader, '--list', realPathOf(file)],
    about: file,
    // Presence is never cached. A library that is gone may be back, and only the loader knows where to look.
    holds: ({ found, gone }) => !gone && found.every(isThere),
    isSteady: () => true,
    read: ({ stdout, stderr }) => ({
      found: stdout.match(/(?<==> )\/.*(?= \()/g) ?? [],
      gone: GONE.exec(stderr)?.[1] ?? /(\S+) => not found/.exec(stdout)?.[1],
    }),
  });
  return answer?.gone;
}

// Homebrew links by full path. The system's own libraries are in the loader's cache, and not on disk.
function lostDylib(at: Inspection, file: string): string | undefined {
  const start = headOf(at, file);
  if (start.length < 32 || start.readUInt32LE(0) !== MACH_O_64) return undefined;
  const head = readHead(file, 32 + Math.min(start.readUInt32LE(20), 65_536));
  for (let offset = 32; offset + 12 <= head.length;) {
    const end = offset + Math.max(8, head.readUInt32LE(offset + 4));
    if (head.readUInt32LE(offset) === LOAD_DYLIB) {
      const [library = ''] = head.toString('utf8', offset + head.readUInt32LE(offset + 8), end).split('\0');
      if (/^\/(?!usr\/lib\/|System\/)/.test(library) && !statOf(library)) return library;
    }
    offset = end;
  }
  return undefined;
}
