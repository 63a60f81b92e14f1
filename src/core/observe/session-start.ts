import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentId } from '../agents/agent.ts';
import { rememberStart } from '../agents/last-start.ts';
import { attempt, entriesOf, statOf } from '../files/disk.ts';
import type { Snapshot } from '../health/scanned.ts';
import { logFolder } from './logs.ts';
import { indexSkills } from './skill-loaded.ts';

// Long enough for a session that is resumed after a holiday.
const SESSION_MS = 30 * 24 * 3600 * 1000;

/** What the hook at the start of a session leaves for those that follow it. */
export function noteSessionStart(snapshot: Snapshot, agent: AgentId): void {
  const { places, dirs } = snapshot.session;
  if (dirs.length > 0) return;
  rememberStart(snapshot, agent);
  indexSkills(snapshot, agent);
  const folder = logFolder(places, 'sessions');
  for (const log of entriesOf(folder).map((name) => join(folder, name)))
    if (Date.now() - (statOf(log)?.mtimeMs ?? 0) > SESSION_MS) attempt(() => rmSync(log));
}
