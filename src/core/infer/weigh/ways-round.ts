import type { Notes } from '../notes/notes.ts';

const THERE = String.raw`(?:available|installed|present|found|connected|configured)`;
const IF_THERE = new RegExp(
  String.raw`\b(?:if|when|where)\b(?:(?!\bnot\b|n't|\bno\b)[^,.;]){0,50}(?<=\b(?:is|are|if|when|it's) |\x60 )${THERE}\b`,
  'i',
);
const IF_ABSENT = new RegExp(
  String.raw`\b(?:if|when)\b[^.;]{0,60}(?:(?:\bnot|n't) (?:${THERE}|set)|\bunavailable|\bmissing|\babsent|\bunset)\b|^\W*without\b`,
  'i',
);
const GOES_ON = /\b(?:fall(?:s|ing)? ?back|skip\w*|instead|manual\w*|continue|proceed|degrad\w+)\b|, use\b/i;
const GIVES_UP = /\b(?:install|stop|abort|exit|fail|ask|tell|never|do not|don't)\b/i;
const MAX_SENTENCES = 30;

/** Whether the instructions say that the skill uses something only if it is there, or what to do without it. */
export function hasWayRound(name: string, { instructions }: Notes): boolean {
  const word = new RegExp(
    String.raw`(?<![\w./-])${name.replace(/\W/g, '\\$&')}(?![\w/-]| [a-z]+\x60| --)`,
    'gi',
  );
  let count = 0;
  for (const { index } of instructions.matchAll(word)) {
    if (++count > MAX_SENTENCES) break;
    const before = instructions.slice(Math.max(0, index - 80), index).replace(/^[^]*(?:\n|[.;] )/, '');
    const [after = ''] = instructions.slice(index, index + 200).split('\n', 1);
    // The condition must be about this name, so it is the clause that holds the name.
    const clause = before.replace(/^.*[,:] /, '') + after.replace(/[,:;.] .*/, '');
    if (
      IF_ABSENT.test(clause)
        ? GOES_ON.test(before + after) && !GIVES_UP.test(after)
        : IF_THERE.test(clause) && !/\b(?:check|verify|see|test)\b/i.test(before)
    )
      return true;
    if (/^[^.;]*\| *falls? back to\b/i.test(after) && /^\W*$/.test(before)) return true;
  }
  return false;
}
