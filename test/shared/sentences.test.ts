import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { SENTENCES, type Sentence } from '../../src/shared/i18n/sentences.ts';
import { SLOT } from '../../src/shared/i18n/translate.ts';

const SRC = join(import.meta.dirname, '../../src');

/** What they say goes to a terminal, an agent, a file or a programmer. */
const NOT_FOR_THE_WINDOW = new RegExp(
  `^(${[
    'cli/|renderer/|preload/|shared/i18n/|main/(ipc|popover/)',
    'core/agents/(context/|connect/(route|openclaw)\\.)',
    'core/catalog/|core/infer/(?!infer-skill)',
    'core/host/(launchers|site-packages)',
    'core/install/(describe-task|path-fixes|download/download|jobs/link-command|ways/read-install-line)',
    'core/run/(scaffold|user-command|sandbox/(seatbelt|bubblewrap))',
    'core/skills/(lint-skills|manifest-schema|dialects/template)',
  ].join('|')})`,
);

/** The same, in files whose other phrases do reach it. */
const ELSEWHERE =
  /^(inferred from the|the skill's choice|it starts the skill's own|the Node packages of|and the sha256 matches|Name a folder|is not a skill's file|so it will not check this|Written by Skillbar)/;

/** The words of each string in the source, cut at its values and its punctuation. */
function phrasesIn(file: string) {
  const phrases: string[] = [];
  const visit = (node: unknown) => {
    if (typeof node !== 'object' || node === null) return;
    const { type, value, callee, arguments: args } = node as Record<string, never>;
    if (type === 'ImportDeclaration') return;
    // A key under which work is remembered.
    if (type === 'CallExpression' && (callee['name'] ?? callee['property']?.['name']) === 'once')
      return visit(args[1]);
    if (type === 'TemplateElement') phrases.push(value['cooked']);
    else if (type === 'Literal' && typeof value === 'string') phrases.push(value);
    else Object.values(node).forEach(visit);
  };
  visit(parseAst(readFileSync(join(SRC, file), 'utf8'), { lang: 'ts' }));
  return phrases.flatMap(clausesOf);
}

const clausesOf = (text: string) =>
  text.split(/[.:;?](?: |$)|\n|`[^`]*`?/).map((clause) => clause.replace(/^[\s,()"]+|[\s,()"]+$/g, ''));
const isProse = (clause: string) =>
  /^[\w'-]+ [\w'-]+,? [\w'-]+/.test(clause) &&
  /\b(a|an|the|is|are|it|no|not|to|of|in|has|was|and|for)\b/i.test(clause);
const slotsOf = (text: string) => [...new Set(text.match(SLOT))].sort().join();

const files = readdirSync(SRC, { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));

test('each sentence is in every language, once, with the same parts', () => {
  const isSound = ({ en, ...others }: Sentence) =>
    Object.values(others).every((text) => /[\u3040-\u9fff]/.test(text) && slotsOf(text) === slotsOf(en));
  expect(SENTENCES.filter((sentence) => !isSound(sentence))).toEqual([]);
  expect(
    SENTENCES.filter(({ en }, index) => SENTENCES.findIndex((other) => other.en === en) < index),
  ).toEqual([]);
});

test('every phrase of the core that can reach the window has a translation', () => {
  const known = SENTENCES.map(({ en }) => en).join('\n');
  const lacking = files
    .filter((file) => !NOT_FOR_THE_WINDOW.test(file))
    .flatMap((file) =>
      phrasesIn(file)
        .filter((clause) => isProse(clause) && !known.includes(clause) && !ELSEWHERE.test(clause))
        .map((clause) => `${file}: ${clause}`),
    );
  expect(lacking).toEqual([]);
});

test('no translation outlives its sentence', () => {
  const source = files
    .filter((file) => !file.startsWith('shared/i18n/'))
    .flatMap(phrasesIn)
    .join('\n');
  // Runs of three words, since the source puts many sentences together from parts.
  const runsOf = (clause: string) =>
    clause
      .split(' ')
      .flatMap((_, index, words) => (index < 2 ? [] : words.slice(index - 2, index + 1).join(' ')));
  const stale = SENTENCES.filter(({ en }) => {
    const runs = en.split(SLOT).flatMap(clausesOf).flatMap(runsOf);
    return runs.length > 2 && !runs.some((run) => source.includes(run));
  });
  expect(stale.map(({ en }) => en)).toEqual([]);
});
