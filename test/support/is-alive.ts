import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A zombie counts as ended: in a container nothing may be there to reap it. */
export function isAlive(pid: number | string) {
  const state = stateOf(String(pid).trim());
  return state !== '' && !state.startsWith('Z');
}

function stateOf(pid: string) {
  if (process.platform !== 'linux')
    return spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim();
  // A bare Debian has no ps.
  try {
    return /^State:\s+(\w)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1];
  } catch {
    return '';
  }
}
