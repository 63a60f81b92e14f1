import type { InventorySkill } from './inventory.ts';

export type RankedSkill = InventorySkill & { score: number };

const FIELDS: [weight: number, textOf: (skill: InventorySkill) => string][] = [
  [4, (skill) => skill.name],
  [2.5, (skill) => skill.capabilities.join(' ')],
  [1.5, (skill) => skill.examples.join(' ')],
  [1, (skill) => skill.description.slice(0, 2000)],
  // After `gh: command not found`, an agent asks for gh.
  [1, (skill) => skill.gaps.map(({ name }) => name).join(' ')],
];

const FILLER = new Set(
  `a an and any are as at be by can could do does for from help how i in into is it me my of on or our please
   should some that the this to use using want we what when with would you your`.split(/\s+/),
);

// Scripts written without spaces, or with endings glued on, are compared by pairs of characters.
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const RUNS = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, 'gu');

/** The skills, best match first (BM25 over weighted fields). One that shares nothing with the query scores 0. */
export function rank(skills: readonly InventorySkill[], query: string): RankedSkill[] {
  const all = [...new Set(termsOf(query))];
  const telling = all.filter((term) => !FILLER.has(term));
  const terms = telling.length > 0 ? telling : all;
  const strengths = skills.map((skill) => strengthsOf(skill, terms));
  const rarities = terms.map((_, index) => {
    const holders = strengths.filter((row) => (row[index] ?? 0) > 0).length;
    return Math.log(1 + (skills.length - holders + 0.5) / (holders + 0.5));
  });
  const wanted = query.trim().toLowerCase();
  return skills
    .map((skill, row) => {
      const score = (strengths[row] ?? []).reduce(
        (sum, strength, index) => sum + ((rarities[index] ?? 0) * strength) / (strength + 1.5),
        skill.name.toLowerCase() === wanted ? 100 : 0,
      );
      return { ...skill, score: Math.ceil(score * 1000) / 1000 };
    })
    .sort((a, b) => b.score - a.score);
}

function strengthsOf(skill: InventorySkill, terms: string[]): number[] {
  const fields = FIELDS.map(([weight, textOf]) => ({ weight, words: termsOf(textOf(skill)) }));
  return terms.map((term) =>
    fields.reduce((sum, { weight, words }) => {
      const hits = words.reduce((count, word) => count + likeness(term, word), 0);
      return sum + (weight * hits) / (0.7 + words.length / 60);
    }, 0),
  );
}

function likeness(term: string, word: string): number {
  if (term === word) return term.length === 1 ? 0.3 : 1;
  return term.length >= 4 && word.startsWith(term) ? 0.4 : 0;
}

function termsOf(text: string): string[] {
  return [...text.normalize('NFKC').toLowerCase().matchAll(RUNS)].flatMap(([run, unspaced]) =>
    unspaced ? gramsOf(unspaced) : [stem(run)],
  );
}

// One ideograph can be a word, which one kana is not; and hiragana alone is mostly grammar.
function gramsOf(run: string): string[] {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  const isAllHiragana = (text: string): boolean => /^[\p{sc=Hiragana}ー]+$/u.test(text);
  return [
    ...characters.filter((character) => /\p{sc=Han}/u.test(character)),
    ...(isAllHiragana(run) ? pairs : pairs.filter((pair) => !isAllHiragana(pair))),
  ];
}

function stem(word: string): string {
  if (word.length < 4 || FILLER.has(word)) return word;
  return word
    .replace(/ies$/, 'y')
    .replace(/(?<!s)s$/, '')
    .replace(/(?<=.{3})(?:ing|ed)$|(?<=.{4})e$/, '');
}
