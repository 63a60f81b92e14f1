/** Sorts 3.9 before 3.10. `localeCompare` would too, but its first call loads megabytes of Unicode tables. */
export function byNumbers(a: string, b: string): number {
  const [first = '', second = ''] = [a, b].map((text) =>
    text.replace(/\d+/g, (run) => run.padStart(20, '0')),
  );
  return first === second ? 0 : first < second ? -1 : 1;
}
