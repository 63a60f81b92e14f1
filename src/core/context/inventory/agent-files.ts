import { join } from 'node:path';
import { swapFile } from '../../files/swap-file.ts';
import type { Places } from '../../store/places.ts';

// These are neither caches, which --fresh and an upgrade empty, nor state files, whose damage is an error:
// a hook leans on them exactly when something else has gone wrong.

export const RECORD_VERSION = 1;

/** What an agent was given. With no `agent`, what `skillbar context` printed. */
export interface Given<Agent = string> {
  agent?: Agent;
  givenAt: string;
  stale: boolean;
  leftOut: number;
  text: string;
}

export function agentFile(places: Places, agent: string | undefined, name: string): string {
  return join(places.state, 'agents', agent ?? 'command-line', name);
}

export function saveGiven(places: Places, given: Omit<Given, 'givenAt'>): void {
  saveRecord(agentFile(places, given.agent, 'given.json'), { ...given, givenAt: new Date().toISOString() });
}

export function saveRecord(file: string, record: object): void {
  saveQuietly(file, JSON.stringify({ version: RECORD_VERSION, ...record }));
}

export function saveQuietly(file: string, text: string): void {
  try {
    swapFile(file, [text]);
  } catch {
    // A full or read-only disk must not cost the agent its inventory.
  }
}
