import { join } from 'node:path';
import { AGENT_IDS, type AgentId } from '../agents/agent.ts';
import { entriesOf, textOf } from '../files/disk.ts';
import { KINDS } from '../health/kinds/kinds.ts';
import type { NeedKind } from '../skills/need.ts';
import type { Places } from '../store/places.ts';
import { addLine, linesOf, logFile, logFolder } from './logs.ts';

/** Something that an agent's command lacked. It holds nothing else of the command or its output. */
export interface Failure {
  agent: AgentId;
  kind: NeedKind;
  name: string;
  /** The tool is there and lacks this, by the catalog's id: a sign-in or a browser. */
  ability?: string;
  /** For a library, the folder whose `node_modules` or virtual environment lacks it. */
  folder?: string;
}

/** A skill that needs it, and the file of the skill that shows so. */
export interface Owner {
  path: string;
  file: string;
  line: number;
}

export interface RecordedFailure extends Failure {
  log: string;
  /** Since it last worked. A skill keeps its need when that is 0. */
  count: number;
  lastAt: string;
  owners: (Owner & { at: string })[];
}

// A repeat is a line with `at` alone.
type Line = Failure & { at: string; owners: Owner[]; works: true };

/** Returns the failure's log. */
export function recordFailure(places: Places, failure: Failure, owners: Owner[]): string {
  const { agent, kind, name, ability, folder } = failure;
  const log = logFile(places, 'failures', [agent, kind, name, ability, folder].join('\n'));
  addLine(log, { agent, kind, name, ability, folder, owners, at: new Date().toISOString() });
  return log;
}

export function recordThatItWorks({ log }: RecordedFailure): void {
  addLine(log, { works: true });
}

/** The newest first. A damaged line or file is passed over. */
export function readFailures(places: Places): RecordedFailure[] {
  const folder = logFolder(places, 'failures');
  return entriesOf(folder)
    .flatMap((name) => (name.endsWith('.ndjson') && failureIn(join(folder, name))) || [])
    .sort((a, b) => b.lastAt.localeCompare(a.lastAt));
}

function failureIn(log: string): RecordedFailure | undefined {
  const lines = linesOf<Line>(textOf(log) ?? '');
  const { agent, kind, name, ability, folder } = lines.find((line) => line.kind) ?? {};
  if (
    !agent ||
    !AGENT_IDS.includes(agent) ||
    !kind ||
    !Object.hasOwn(KINDS, kind) ||
    typeof name !== 'string'
  )
    return undefined;
  const owners = lines.flatMap(({ owners: seen, at = '' }) =>
    Array.isArray(seen) ? seen.map((owner) => [owner.path, { ...owner, at }] as const) : [],
  );
  const failure = { agent, kind, name, ability, folder, log, owners: [...new Map(owners).values()] };
  const count = lines.length - 1 - lines.findLastIndex((line) => line.works);
  return { ...failure, count, lastAt: String(lines.findLast((line) => line.at)?.at ?? '') };
}
