import { distance } from 'fastest-levenshtein';

export interface SearchIndex {
  /** By id: what a search looks through, folded. */
  texts: Map<string, string>;
  /** The words of names, which a typo may have been meant as. */
  names: Set<string>;
}

// Any shorter word is one slip away from too many others.
const SHORTEST_TYPO = 4;

/** Case, and the full-width letters that an input method types, make no difference. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

export function indexForSearch(entries: { id: string; names: string[]; prose: string }[]): SearchIndex {
  const names = [...new Set(entries.flatMap((entry) => entry.names))].map(fold);
  return {
    texts: new Map(entries.map((entry) => [entry.id, fold([...entry.names, entry.prose].join(' '))])),
    names: new Set(names.flatMap((name) => [name, ...name.split(/[^\p{L}\p{N}]+/u)])),
  };
}

/** Tests a folded text for every word of the query. A word that is found nowhere stands for the names that it nearly begins. */
export function matcherFor({ texts, names }: SearchIndex, query: string): (text: string) => boolean {
  const readings = fold(query)
    .split(/\s+/)
    .filter(Boolean)
    .map((word) =>
      word.length < SHORTEST_TYPO || [...texts.values()].some((text) => text.includes(word))
        ? [word]
        : [...names].filter((name) => nearlyBegins(word, name)),
    );
  return (text) => readings.every((words) => words.some((word) => text.includes(word)));
}

/** But for one letter that is wrong, extra, missing, or swapped with its neighbour. */
function nearlyBegins(word: string, name: string): boolean {
  const isSwap = (at: number): boolean =>
    name.startsWith(word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2));
  return (
    [-1, 0, 1].some((more) => distance(word, name.slice(0, word.length + more)) <= 1) ||
    Array.from({ length: word.length - 1 }, (_, at) => at).some(isSwap)
  );
}
