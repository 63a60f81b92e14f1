import { existsSync } from 'node:fs';
import type { Scan } from '../../health/scanned.ts';
import { readText } from '../../files/read-text.ts';
import { inventoryText } from './inventory-text.ts';
import { inProject, inventoryOf } from './inventory.ts';
import { instructionsFile, saveFile, saveGiven } from './records.ts';

/** Rewrites OpenCode's file if there is one and it would change. */
export function updateInstructions(scan: Scan): void {
  const file = instructionsFile(scan.session.places);
  if (existsSync(file)) writeInstructions(scan, readText(file).text);
}

export function writeInstructions(scan: Scan, current?: string): void {
  const { places } = scan.session;
  // One file serves every project. It gives the day and not the time, so that it seldom changes.
  const inventory = inProject(inventoryOf(scan, 'opencode'), undefined);
  const notice = `Checked on ${inventory.checkedAt.slice(0, 10)}; \`skillbar context\` checks again.`;
  const { text, leftOut } = inventoryText(inventory, { notice });
  if (text === current) return;
  saveFile(instructionsFile(places), text);
  saveGiven(places, { agent: 'opencode', text, leftOut, stale: false });
}
