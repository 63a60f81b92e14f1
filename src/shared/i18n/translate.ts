import type { Language } from './language.ts';
import { CONJUNCTIONS, JOINTS, SENTENCES, type Sentence } from './sentences.ts';

interface Pattern {
  sentence: Sentence;
  /** One more than `slots`: what stands before, between and after them. */
  words: string[];
  slots: string[];
  /** How much of a text it accounts for. A joint alone counts for nothing. */
  weight: number;
}

interface Reading {
  text: string;
  weight: number;
}

export const SLOT = /\{([a-enA-E])\}/g;
const SENTENCE_END = /(?<=[.?]) /g;
// A skill's text can be part of a message, and can be written to have countless readings.
const MAX_STEPS = 3000;
const MAX_LENGTH = 1500;

let patterns: Pattern[] | undefined;

/** A message of the core's in another language. What is not known, such as a tool's own output, stays as it is. */
export function translate(message: string, language: Language): string {
  if (language === 'en') return message;
  patterns ??= [...SENTENCES.map((each) => patternOf(each, 1)), ...JOINTS.map((each) => patternOf(each, 0))];
  return message.replace(/\S.*\S/g, createReader(patterns, language));
}

function patternOf(sentence: Sentence, share: number): Pattern {
  const parts = sentence.en.split(SLOT);
  const words = parts.filter((_, index) => index % 2 === 0);
  return {
    sentence,
    words,
    slots: parts.filter((_, index) => index % 2 === 1),
    weight: share * words.join('').length,
  };
}

/** Of all the ways to read a line, takes the one that accounts for most of it. */
function createReader(all: readonly Pattern[], language: Language): (line: string) => string {
  const known = new Map<string, Reading>();
  let steps = 0;

  const fill = ({ sentence, slots, weight }: Pattern, values: string[]): Reading => {
    const parts = new Map(
      slots.map((slot, index) => {
        const text = values[index] ?? '';
        return [
          slot,
          /[A-E]/.test(slot)
            ? read(text)
            : { text: slot === 'n' ? joinNames(text, language) : text, weight: 0 },
        ];
      }),
    );
    return {
      text: sentence[language].replace(SLOT, (_, slot: string) => parts.get(slot)?.text ?? ''),
      weight: [...parts.values()].reduce((sum, part) => sum + part.weight, weight),
    };
  };

  const read = (text: string): Reading => {
    let best = known.get(text);
    if (best) return best;
    best = { text, weight: 0 };
    for (const pattern of ++steps < MAX_STEPS ? all : []) {
      if (!text.startsWith(pattern.words[0] ?? '') || !text.endsWith(pattern.words.at(-1) ?? '')) continue;
      for (const values of splits(text.slice(pattern.words[0]?.length), pattern.words.slice(1))) {
        if (++steps > MAX_STEPS) break;
        const reading = fill(pattern, values);
        if (reading.weight > best.weight) best = reading;
      }
    }
    for (const { index } of steps < MAX_STEPS ? text.matchAll(SENTENCE_END) : []) {
      const [first, second] = [read(text.slice(0, index)), read(text.slice(index + 1))];
      const weight = first.weight + second.weight;
      if (weight > best.weight)
        best = { text: first.text + (first.weight > 0 ? '' : ' ') + second.text, weight };
    }
    known.set(text, best);
    return best;
  };

  return (line) => {
    if (line.length > MAX_LENGTH) return line;
    const { text, weight } = read(line);
    return weight > 0 ? text : line;
  };
}

/** Each way to cut a text into values, each of which is followed by the next of `words`. */
function* splits(text: string, [word, ...later]: string[]): Generator<string[]> {
  if (word === undefined) {
    if (text === '') yield [];
  } else if (later.length === 0) {
    if (text.length > word.length) yield [text.slice(0, text.length - word.length)];
  } else if (later.every((each) => text.includes(each))) {
    for (let at = text.indexOf(word, 1); at !== -1; at = text.indexOf(word, at + 1))
      for (const values of splits(text.slice(at + word.length), later)) yield [text.slice(0, at), ...values];
  }
}

function joinNames(names: string, language: Language): string {
  return CONJUNCTIONS.reduce((text, word) => text.replaceAll(word.en, word[language]), names).replaceAll(
    ', ',
    '、',
  );
}
