import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Places } from '../store/places.ts';
import { shortHash } from '../text/short-hash.ts';

// What the hooks see goes into files of one JSON value a line. Adding a line takes no lock, so any number of
// sessions can do it at once, and a line that a full disk cut short costs no other.

export type LogKind = 'failures' | 'needs' | 'uses' | 'sessions';

export function logFolder(places: Places, kind: LogKind): string {
  return join(places.state, kind);
}

/** The log of one failure, skill or session. */
export function logFile(places: Places, kind: LogKind, key: string): string {
  return join(logFolder(places, kind), `${shortHash(key).toString(36)}.ndjson`);
}

export function addLine(file: string, value: object): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `\n${JSON.stringify(value)}`, { mode: 0o600 });
  } catch {
    // A full or read-only disk must not cost the agent its answer.
  }
}

export function readLines<Line extends object>(file: string): Partial<Line>[] {
  try {
    return linesOf(readFileSync(file, 'utf8'));
  } catch {
    return [];
  }
}

export function linesOf<Line extends object>(text: string): Partial<Line>[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line ? { ...(JSON.parse(line) as Partial<Line>) } : [];
    } catch {
      return [];
    }
  });
}
