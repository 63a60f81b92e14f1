import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AGENT_IDS, type AgentId } from '../agents/agent.ts';
import { attempt, entriesOf, textOf } from '../files/disk.ts';
import { KINDS } from '../health/kinds/kinds.ts';
import type { NeedKind } from '../skills/need.ts';
import type { Places } from '../store/places.ts';
import { addLine, linesOf, logFile, logFolder, type LogKind } from './logs.ts';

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

/** It has a log of its own, which changes seldom, since each change makes every scan start over. */
export interface ObservedNeed extends Failure {
  owners: (Owner & { at: string })[];
}

export interface RecordedFailure extends ObservedNeed {
  /** The name of its logs. */
  id: string;
  count: number;
  lastAt: string;
}

// A repeat is a line with `at` alone.
type Line = Failure & { at: string; owners: Owner[] };

/** Returns the log to which a repeat is added. */
export function recordFailure(places: Places, failure: Failure, owners: Owner[]): string {
  const { agent, kind, name, ability, folder } = failure;
  const key = [agent, kind, name, ability, folder].join('\n');
  const line = { agent, kind, name, ability, folder, at: new Date().toISOString() };
  addLine(logFile(places, 'failures', key), line);
  if (owners.length > 0) addLine(logFile(places, 'needs', key), { ...line, owners });
  return logFile(places, 'failures', key);
}

/** For a thing that works now. A skill keeps its need, so that a loss of it is noticed. */
export function forgetFailure(places: Places, id: string): void {
  attempt(() => rmSync(join(logFolder(places, 'failures'), id)));
}

/** A skill's need goes with it. */
export function dismissFailure(places: Places, id: string): void {
  for (const kind of ['needs', 'failures'] as const)
    rmSync(join(logFolder(places, kind), id), { force: true });
}

export function readObservedNeeds(places: Places): ObservedNeed[] {
  return entriesOf(logFolder(places, 'needs')).flatMap((id) => readLog(places, 'needs', id) ?? []);
}

/** The newest first. */
export function readFailures(places: Places): RecordedFailure[] {
  return entriesOf(logFolder(places, 'failures'))
    .flatMap((id) => {
      const failure = readLog(places, 'failures', id);
      return failure ? { ...failure, owners: readLog(places, 'needs', id)?.owners ?? [] } : [];
    })
    .sort((a, b) => b.lastAt.localeCompare(a.lastAt));
}

/** A damaged line or file is passed over. */
function readLog(places: Places, log: LogKind, id: string): RecordedFailure | undefined {
  const lines = linesOf<Line>(textOf(join(logFolder(places, log), id)) ?? '');
  const { agent, kind, name, ability, folder } = lines.find((line) => line.kind) ?? {};
  if (
    !agent ||
    !AGENT_IDS.includes(agent) ||
    !kind ||
    !Object.hasOwn(KINDS, kind) ||
    typeof name !== 'string'
  )
    return undefined;
  const seen = lines.flatMap(({ owners, at = '' }) =>
    Array.isArray(owners) ? owners.map((owner) => [owner.path, { ...owner, at }] as const) : [],
  );
  const owners = [...new Map(seen).values()];
  return {
    id,
    agent,
    kind,
    name,
    ability,
    folder,
    owners,
    count: lines.length,
    lastAt: lines.at(-1)?.at ?? '',
  };
}
