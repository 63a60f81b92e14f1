import { Worker } from 'node:worker_threads';
import type { AgentId } from '../../core/agents/agent.ts';
import { inventoryOf, type Inventory } from '../../core/context/inventory/inventory.ts';
import { saveLastGood } from '../../core/context/inventory/records.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { noteSessionStart } from '../../core/observe/session-start.ts';
import { scan } from '../../core/scan.ts';
import type { Session } from '../../core/host/session.ts';

/** `trouble` completes "because ...". With both, the inventory is in doubt. */
export interface HookScan {
  inventory?: Inventory;
  trouble?: string;
}

// The hook has stopped waiting long before. A thread keeps the time, since the main one may be blocked.
const LIFETIME_MS = 20_000;
const WATCHDOG = `setTimeout(() => process.kill(process.pid, 'SIGKILL'), ${LIFETIME_MS})`;

/** The half of a hook that runs in its own process. */
export async function scanForHook(session: Session, agent: AgentId): Promise<HookScan> {
  new Worker(WATCHDOG, { eval: true }).unref();
  try {
    const scanned = await scan({ ...session, caller: 'hook', agent });
    const inventory = inventoryOf(scanned, agent);
    if (scanned.host.shellFailure) return { inventory, trouble: 'the login shell gave no answer' };
    saveLastGood(session.places, agent, session.dirs, inventory);
    noteSessionStart(scanned, agent);
    return { inventory };
  } catch (error) {
    // The code alone: a message may quote the user's config.
    const code = error instanceof SkillbarError ? error.code : 'ERR_UNEXPECTED';
    return { trouble: `a new scan failed with ${code} (\`skillbar health\` tells the user more)` };
  }
}
