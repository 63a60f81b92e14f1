import { distance } from 'fastest-levenshtein';

export function nearestNames(name: string, names: readonly string[]): string[] {
  const wanted = loosely(name);
  return [...new Set(names)]
    .map((other) => ({
      other,
      edits: editsTo(wanted, loosely(other)),
    }))
    .filter(({ edits }) => edits <= Math.max(2, wanted.length / 3))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ other }) => other);
}

// A slip in the first word of a longer name is near too: `helo` for hello_world.
function editsTo(wanted: string, name: string): number {
  if (name.includes(wanted)) return 1;
  return Math.min(distance(wanted, name), 1 + distance(wanted, name.split('-')[0] ?? name));
}

export function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_]/g, '-');
}
