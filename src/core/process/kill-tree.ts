import { readdirSync, readFileSync } from 'node:fs';
import { attempt } from '../files/disk.ts';
import { askSystem } from './start.ts';
import { systemProgram } from './system.ts';

interface ProcessRow {
  pid: number;
  parent: number;
  session?: number;
  marked: boolean;
}

/**
 * The process, its descendants, and the orphans that are left in its session (on Linux) or have the variable
 * `mark` in their environment.
 */
export function processTree(pid: number, mark?: string): number[] {
  if (!isEndable(pid)) return [];
  if (process.platform === 'win32') return [pid];
  const rows = listProcesses(mark);
  const tree = new Set([
    pid,
    ...rows.filter((row) => row.session === pid || row.marked).map((row) => row.pid),
  ]);
  for (const member of tree) for (const row of rows) if (row.parent === member) tree.add(row.pid);
  return [...tree];
}

/** Signals each process and its group. A group alone would miss children that a shell's job control moved out. */
export function signalAll(pids: readonly number[], signal: NodeJS.Signals): void {
  const isWindows = process.platform === 'win32';
  for (const pid of pids.filter(isEndable)) {
    if (isWindows) askSystem(systemProgram('taskkill.exe', process.env), '/pid', String(pid), '/t', '/f');
    // It may have ended, lead no group, or belong to root.
    for (const target of isWindows ? [pid] : [-pid, pid]) attempt(() => process.kill(target, signal));
  }
}

export function killTree(pid: number): void {
  signalAll(processTree(pid), 'SIGKILL');
}

/** This process is its terminal's foreground job, which alone may change the terminal's mode. */
export function isForeground(): boolean {
  if (process.platform !== 'linux')
    return askSystem('/bin/ps', '-o', 'stat=', '-p', String(process.pid)).includes('+');
  const [, , group, , , foreground] = statFields('self');
  return group === foreground;
}

// To kill(2), 0 is the caller's own group and -1 is every process. All others descend from 0 and 1.
function isEndable(pid: number): boolean {
  return pid > 1;
}

function listProcesses(mark?: string): ProcessRow[] {
  if (process.platform !== 'linux') {
    const columns = mark ? ['-axwwE', '-o', 'pid=,ppid=,command='] : ['-axo', 'pid=,ppid='];
    const table = askSystem('/bin/ps', ...columns);
    return [...table.matchAll(/^ *(\d+) +(\d+)(.*)/gm)].map(([, pid, parent, rest = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      marked: mark !== undefined && rest.includes(` ${mark}=`),
    }));
  }
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const [, parent, , session] = statFields(name);
      const marked = mark !== undefined && `\0${procText(name, 'environ')}`.includes(`\0${mark}=`);
      return { pid: Number(name), parent: Number(parent), session: Number(session), marked };
    });
}

// What follows the program's name, which stands in brackets and may hold spaces.
function statFields(pid: string): string[] {
  const stat = procText(pid, 'stat');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

// Empty for a process that has ended, or is another user's.
function procText(pid: string, file: string): string {
  return attempt(() => readFileSync(`/proc/${pid}/${file}`, 'latin1')) ?? '';
}
