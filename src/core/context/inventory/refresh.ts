import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Scan } from '../../health/scanned.ts';

/**
 * OpenCode runs no hook: it reads a file, which each scan brings up to date. Costs one stat when OpenCode is not
 * connected, and never throws.
 */
export async function refreshAgentFiles(scan: Scan): Promise<void> {
  const { places, dirs } = scan.session;
  // A scan of other folders, or one without the login shell's PATH, would replace the truth.
  if (dirs.length > 0 || scan.host.blind || !existsSync(join(places.state, 'agents', 'opencode'))) return;
  try {
    (await import('./instructions.ts')).updateInstructions(scan);
  } catch {
    // The file keeps its date, which tells the agent how far to trust it.
  }
}
