import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { agentHome } from '../agents/agent.ts';
import { leadsTo } from '../context/connect/file-edits.ts';
import { routeOf } from '../context/connect/routes.ts';
import { agentStatuses } from '../context/connect/status.ts';
import { connectionChange } from '../context/connect/write-edits.ts';
import { HOOKED_AGENTS } from '../context/inventory/hook-output.ts';
import { attempt, statOf, textOf } from '../files/disk.ts';
import { clearLeftovers } from '../files/edit-file.ts';
import type { ScanContext } from '../host/session.ts';
import { profileOf } from '../install/fixes/path.ts';
import type { TextEffect } from '../install/journal/effect.ts';
import type { Change } from '../install/journal/journal.ts';
import { textEffect } from '../install/journal/text-edits.ts';

// Earlier releases kept a copy of each settings file beside it, with whatever keys it held.

/** The agents that are connected, with what their copy says of how the settings were. */
export function oldConnections(context: ScanContext): Change[] {
  return agentStatuses(context).flatMap(({ agent, connected }) => {
    if (!connected) return [];
    const { settings } = routeOf(context, agent);
    const { path } = settings;
    const [text, backup] = [textOf(path), textOf(backupOf(path))];
    const isExact = text !== undefined && leadsTo(settings, backup, text);
    const effect: TextEffect = isExact
      ? textEffect(path, backup, text)
      : { kind: 'text', path, stamp: '', splices: [] };
    const at = statOf(backupOf(path))?.mtime.toISOString();
    return [{ ...connectionChange(agent), at, effects: [effect] }];
  });
}

/** Also those that a kill left half-written. */
export async function removeOldCopies(context: ScanContext): Promise<void> {
  const { host } = context;
  const settings = HOOKED_AGENTS.flatMap(
    (agent) => attempt(() => routeOf(context, agent).settings.path) ?? [],
  );
  const keyFiles = HOOKED_AGENTS.map((agent) => join(agentHome(agent, host), '.env'));
  for (const path of [...settings, ...settings.map(backupOf), ...keyFiles, profileOf(host)])
    if (path) await clearLeftovers(path).catch(() => undefined);
  for (const path of settings) attempt(() => rmSync(backupOf(path), { force: true }));
}

function backupOf(path: string): string {
  return `${path}.skillbar-backup`;
}
