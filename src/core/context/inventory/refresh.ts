import { existsSync } from 'node:fs';
import { instructionsFile, saveGiven } from './records.ts';
import type { AgentId } from '../../agents/agent.ts';
import { readText } from '../../files/read-text.ts';
import { swapFile } from '../../files/swap-file.ts';
import { isWhole, type Snapshot } from '../../health/scanned.ts';
import { HOOKED_AGENTS, readsFile } from './hook-output.ts';
import { inventoryText } from './inventory-text.ts';
import { inProject, inventoryOf } from './inventory.ts';

/** Brings the file of each connected agent that reads one up to date. Never throws. */
export function refreshAgentFiles(scan: Snapshot): void {
  const { places } = scan.session;
  if (!isWhole(scan)) return;
  for (const agent of HOOKED_AGENTS.filter(readsFile)) {
    const file = instructionsFile(places, agent);
    try {
      if (existsSync(file)) writeInstructions(scan, agent, readText(file).text);
    } catch {
      // The file keeps its date, which tells the agent how far to trust it.
    }
  }
}

export function writeInstructions(scan: Snapshot, agent: AgentId, current?: string): void {
  const { places } = scan.session;
  // One file serves every project. It gives the day and not the time, so that it seldom changes.
  const inventory = inProject(inventoryOf(scan, agent), undefined);
  const notice = `Checked on ${inventory.checkedAt.slice(0, 10)}; \`skillbar context\` checks again.`;
  const { text, leftOut } = inventoryText(inventory, { notice });
  if (text === current) return;
  swapFile(instructionsFile(places, agent), [text]);
  saveGiven(places, { agent, text, leftOut, stale: false });
}
