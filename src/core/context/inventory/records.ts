import { rmSync } from 'node:fs';
import { attempt } from '../../files/disk.ts';
import { readText } from '../../files/read-text.ts';
import type { Places } from '../../store/places.ts';
import type { AgentId } from '../../agents/agent.ts';
import { budgetFor, hookOutput } from './hook-output.ts';
import { inventoryText, type TextOptions } from './inventory-text.ts';
import { inProject, type Inventory } from './inventory.ts';
import { join } from 'node:path';
import { swapFile } from '../../files/swap-file.ts';

// These are neither caches, which --fresh and an upgrade empty, nor state files, whose damage is an error:
// a hook leans on them exactly when something else has gone wrong.

const RECORD_VERSION = 1;

/** What an agent was given. With no `agent`, what `skillbar context` printed. */
export interface Given {
  agent?: AgentId;
  givenAt: string;
  stale: boolean;
  leftOut: number;
  text: string;
}

interface LastGood {
  dirs: string[];
  inventory: Inventory;
}

const MAX_BYTES = 64 * 1024 * 1024;

/** The hook's whole output, marked stale, for when Skillbar cannot be started. */
export function fallbackFile(places: Places, agent: AgentId): string {
  return agentFile(places, agent, 'fallback.txt');
}

/** The file that the agent's `instructions` name. */
export function instructionsFile(places: Places, agent: AgentId): string {
  return agentFile(places, agent, 'skillbar-inventory.md');
}

export function staleNotice({ checkedAt }: Inventory, why: string): TextOptions {
  return { stale: true, notice: `STALE: this inventory is from ${checkedAt}, because ${why}.` };
}

export function saveLastGood(places: Places, agent: AgentId, dirs: string[], inventory: Inventory): void {
  saveRecord(agentFile(places, agent, 'last-good.json'), { dirs, inventory } satisfies LastGood);
  if (dirs.length > 0) return;
  const notice = staleNotice(inventory, 'Skillbar could not be started (was it moved or removed?)');
  const { text } = inventoryText(inProject(inventory, undefined), { ...notice, budget: budgetFor(agent) });
  saveQuietly(fallbackFile(places, agent), hookOutput(agent, text));
}

export function readLastGood(places: Places, agent: AgentId, dirs: string[]): Inventory | undefined {
  const record = readRecord<LastGood>(agentFile(places, agent, 'last-good.json'));
  const isUsable = String(record?.dirs) === String(dirs) && Array.isArray(record?.inventory?.skills);
  return isUsable ? record?.inventory : undefined;
}

export function readGiven(places: Places, agent: AgentId | undefined): Given | undefined {
  const { givenAt, text, stale, leftOut } = readRecord<Given>(agentFile(places, agent, 'given.json')) ?? {};
  if (typeof givenAt !== 'string' || typeof text !== 'string') return undefined;
  return { agent, givenAt, stale: stale === true, leftOut: Number(leftOut), text };
}

export function forgetAgent(places: Places, agent: AgentId): void {
  rmSync(agentFile(places, agent, ''), { recursive: true, force: true });
}

function readRecord<Value>(file: string): Partial<Value> | undefined {
  const record = attempt(
    () => JSON.parse(readText(file, MAX_BYTES).text) as Partial<Value> & { version?: number },
  );
  return record?.version === RECORD_VERSION ? record : undefined;
}

export function agentFile(places: Places, agent: string | undefined, name: string): string {
  return join(places.state, 'agents', agent ?? 'command-line', name);
}

export function saveGiven(places: Places, given: Omit<Given, 'givenAt'>): void {
  saveRecord(agentFile(places, given.agent, 'given.json'), { ...given, givenAt: new Date().toISOString() });
}

function saveRecord(file: string, record: object): void {
  saveQuietly(file, JSON.stringify({ version: RECORD_VERSION, ...record }));
}

// A full or read-only disk must not cost the agent its inventory.
function saveQuietly(file: string, text: string): void {
  attempt(() => swapFile(file, [text]));
}
