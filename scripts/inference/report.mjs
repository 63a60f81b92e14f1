const SAME = { python: 'python3', pip: 'pip3', npm: 'node', npx: 'node' };

export const KINDS = ['command', 'python', 'node', 'env'];

/** The same for every name of one thing. */
export function keyOf({ kind, name }) {
  if (kind === 'python') return `python:${name.toLowerCase().replace(/[-_.]+/g, '-')}`;
  return `${kind}:${kind === 'command' ? (SAME[name] ?? name) : name}`;
}

export function share(part, whole) {
  return `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
}

/** Compares the inferred requirements of each folder with its labels, which have lists for `KINDS` alone. */
export function scoreOf(labels, reported) {
  const keysOf = (lists) =>
    Object.entries(lists).flatMap(([kind, list]) => list.map((name) => keyOf({ kind, name })));
  const score = { found: 0, wrong: [], required: 0, missed: [] };
  for (const [name, label] of Object.entries(labels)) {
    const required = new Set(keysOf(label.required));
    const right = new Set([...required, ...keysOf(label.allowed)]);
    const needs = (reported.get(name) ?? []).filter(
      (need) => need.required && need.origin === 'inferred' && KINDS.includes(need.kind),
    );
    const found = new Set(needs.map(keyOf));
    score.found += found.size;
    score.required += required.size;
    for (const key of found) if (!right.has(key)) score.wrong.push(`${name} ${key}`);
    for (const key of required) if (!found.has(key)) score.missed.push(`${name} ${key}`);
  }
  return score;
}
