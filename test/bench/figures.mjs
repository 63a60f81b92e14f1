const rows = [];

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Notes a figure beside its bar, and shows it at once on stderr. A miss makes the benchmark exit 1. */
export function figure(what, value, unit, { atLeast, atMost, detail = '' } = {}) {
  const missed = value < atLeast || value > atMost || Number.isNaN(value);
  const shown = (number) => `${Number(number.toPrecision(3))}${/^[x%]?$/.test(unit) ? '' : ' '}${unit}`;
  const bar =
    atLeast === undefined ? atMost !== undefined && `at most ${shown(atMost)}` : `at least ${shown(atLeast)}`;
  rows.push([what, missed ? `**${shown(value)}**` : shown(value), bar || '', detail]);
  console.error(`${what}: ${shown(value)}${missed ? ' MISSED' : ''}`);
  if (missed) process.exitCode = 1;
}

/** All figures so far, in Markdown. One in bold misses its bar. */
export function printTable() {
  const head = ['What', 'Result', 'Bar', 'Detail'];
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  for (const row of [head, widths.map((width) => '-'.repeat(width)), ...rows])
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
}
