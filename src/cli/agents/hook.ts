import { readLastGood, saveGiven, staleNotice } from '../../core/context/inventory/records.ts';
import type { AgentId } from '../../core/agents/agent.ts';
import { selfCommand } from '../../core/context/self-command.ts';
import { hookOutput } from '../../core/context/inventory/hook-output.ts';
import {
  inventoryText,
  type InventoryText,
  type TextOptions,
} from '../../core/context/inventory/inventory-text.ts';
import { inProject, inventoryOf } from '../../core/context/inventory/inventory.ts';
import { attempt } from '../../core/files/disk.ts';
import type { Session } from '../../core/host/session.ts';
import { noteSessionStart } from '../../core/observe/session-start.ts';
import { storedSnapshot } from '../../core/snapshot.ts';
import { isBorrowed, readHookInput } from './hook-input.ts';
import type { HookScan } from './hook-scan.ts';

export interface HookRequest extends TextOptions {
  agent: AgentId;
  budget: number;
  json: boolean;
  fresh: boolean;
}

type Served = InventoryText & { stale: boolean };

// How long an agent's start may wait for a scan.
const DEADLINE_MS = 3000;
// After this, a scan without the login shell is nearer the truth than the last one with it.
const TRUSTED_FOR_MS = 24 * 60 * 60 * 1000;

/** Prints what the agent's hook expects, soon, whatever goes wrong. Returns how many skills were left out. */
export async function serveHook(session: Session, request: HookRequest): Promise<number> {
  const input = await readHookInput();
  if (isBorrowed(request.agent, input)) {
    process.stdout.write('{}\n');
    return 0;
  }
  const cwd = input.folder ?? session.cwd;
  const own: Session = { ...session, caller: 'hook', cwd, agent: request.agent };
  const scanned = (await fromSnapshot(own, request.agent)) ?? (await scanApart(own, request));
  let served: Served;
  try {
    served = choose({ ...session, cwd }, request, scanned);
  } catch {
    served = nothingKnown('its last inventory is damaged', request.budget);
  }
  saveGiven(session.places, { agent: request.agent, ...served });
  process.stdout.write(hookOutput(request.agent, served.text, request.json));
  return served.leftOut;
}

async function fromSnapshot(session: Session, agent: AgentId): Promise<HookScan | undefined> {
  // Whatever goes wrong here, the scan meets too, and reports.
  const snapshot = await storedSnapshot(session).catch(() => undefined);
  if (!snapshot || snapshot.host.shellFailure) return undefined;
  noteSessionStart(snapshot, agent);
  return { inventory: inventoryOf(snapshot) };
}

function choose(
  { places, dirs, cwd }: Session,
  request: HookRequest,
  { inventory, trouble }: HookScan,
): Served {
  const last = trouble ? readLastGood(places, request.agent, dirs) : undefined;
  if (trouble && last && (!inventory || Date.now() - Date.parse(last.checkedAt) < TRUSTED_FOR_MS)) {
    return {
      ...inventoryText(inProject(last, cwd), { ...request, ...staleNotice(last, trouble) }),
      stale: true,
    };
  }
  if (!inventory) return nothingKnown(trouble ?? 'the scan failed', request.budget);
  const notice = trouble && `Some tools may be installed and not seen, because ${trouble}.`;
  return { ...inventoryText(inProject(inventory, cwd), { ...request, notice }), stale: false };
}

function nothingKnown(why: string, budget: number): Served {
  const text = `STALE: Skillbar has no inventory of skills to give, because ${why}. Try \`skillbar context\`.\n`;
  return { text: text.slice(0, budget), leftOut: 0, stale: true };
}

// In a process of its own, because no timer of this one could interrupt a read that blocks.
async function scanApart(
  { env, cwd, dirs, offline }: Session,
  { agent, fresh }: HookRequest,
): Promise<HookScan> {
  const [{ createInterface }, { startProgram }] = await Promise.all([
    import('node:readline'),
    import('../../core/process/start.ts'),
  ]);
  const self = selfCommand(env);
  const flags = [
    ...dirs.map((dir) => `--dir=${dir}`),
    ...(offline ? ['--offline'] : []),
    ...(fresh ? ['--fresh'] : []),
  ];
  // A slow scan goes on alone, so that the next session finds its result and its caches.
  const { child, exited } = startProgram(
    {
      argv: [...self.argv, 'context', '--scan-for', agent, ...flags],
      cwd: cwd ?? '.',
      env: { ...env, ...self.env },
    },
    { stdout: 'pipe', stderr: 'ignore', outlives: true },
  );
  return new Promise<HookScan>((resolve) => {
    const fail = (trouble: string) => (): void => resolve({ trouble: `a new scan ${trouble}` });
    setTimeout(fail(`took more than ${DEADLINE_MS / 1000} seconds`), DEADLINE_MS).unref();
    exited.catch(fail('could not be started'));
    if (!child.pid || !child.stdout) return;
    createInterface(child.stdout)
      .once('line', (line) =>
        resolve(attempt(() => JSON.parse(line) as HookScan) ?? { trouble: 'a new scan failed' }),
      )
      .once('close', fail('failed'));
  }).finally(() => {
    child.stdout?.destroy();
    child.unref();
  });
}
