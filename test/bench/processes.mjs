import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

/** The proportional set size of a process and its descendants: shared pages count once. */
export function megabytes(pid) {
  const kilobytes = treeOf(pid).map((each) =>
    Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${each}/smaps_rollup`))?.[1] ?? 0),
  );
  return (sum(kilobytes) * 1024) / 1e6;
}

/** Of a process and its living descendants, and of the programs that they started and that have ended. */
export function cpuSeconds(pid) {
  const stats = treeOf(pid).map(statOf);
  const seconds = (field) =>
    sum(stats.flatMap((stat) => stat.slice(field, field + 2).map(Number))) / TICKS_PER_SECOND;
  return { own: seconds(11), started: seconds(13) };
}

/** The page faults of ended children. It rises whenever the process has started another. */
export function childFaults(pid) {
  return Number(statOf(pid)[8]);
}

function treeOf(pid) {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => [Number(name), Number(statOf(name)[1])]);
  const tree = new Set([pid]);
  for (const member of tree) for (const [child, parent] of parents) if (parent === member) tree.add(child);
  return [...tree];
}

function statOf(pid) {
  const stat = read(`/proc/${pid}/stat`);
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

function read(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** Without what `npm run` puts first: a scan would take this project's own tools for the user's. */
export const USER_PATH = process.env.PATH.split(':')
  .filter((folder) => !/node_modules\/(\.bin|.*node-gyp-bin)$/.test(folder))
  .join(':');
