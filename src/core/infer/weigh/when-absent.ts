import type { Notes, Occurrence } from '../notes/notes.ts';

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
const GIVES_UP =
  /\b(?:install|stop|abort|exit|fail|ask|tell|inform|instruct|direct|requires?|cannot|never|do not|don't)\b/i;
const TELLS =
  /available|installed|present|found|connected|configured|missing|absent|unset|t set|ithout|back to/;
const MAX_SENTENCES = 30;

/**
 * What the instructions say of being without something: that the skill `goes on`, since it has a fallback or uses the
 * thing only if it is there, or that it `stops` until the thing is installed.
 */
export function whenAbsent(
  { kind, name }: Pick<Occurrence, 'kind' | 'name'>,
  notes: Notes,
): 'goes on' | 'stops' | undefined {
  const text = conditionsIn(notes);
  if (!text.includes(name.toLowerCase())) return undefined;
  const word = new RegExp(
    String.raw`(?<![\w./-])${name.replace(/\W/g, '\\$&')}(?![\w/-]| [a-z]+\x60| --${kind === 'mcp' ? '' : '| mcp'})`,
    'gi',
  );
  let count = 0;
  let goesOn = false;
  for (const { index } of text.matchAll(word)) {
    if (++count > MAX_SENTENCES) break;
    const before = text.slice(Math.max(0, index - 80), index).replace(/^[^]*(?:\n|[.;] )/, '');
    const [after = ''] = text
      .slice(index, index + 200)
      .replace(/ \([^)\n]*\)/g, '')
      .split('\n', 1);
    // The condition must be about this name, so it is the clause that holds the name.
    const clause = before.replace(/^.*[,:] /, '') + after.replace(/[,:;.] .*/, '');
    if (IF_ABSENT.test(clause)) {
      const [result = ''] = after.split(/\. /, 1);
      if (
        /\b(?:install|stop|cannot|not proceed|instruct|direct)\b/.test(result) &&
        !/fall\w* ?back|\bor\b/.test(result.replace(/^[^,]*/, ''))
      )
        return 'stops';
      goesOn ||= GOES_ON.test(before + after) && !GIVES_UP.test(after);
    } else goesOn ||= IF_THERE.test(clause) && !/\b(?:check|verify|see|test)\b/.test(before);
    goesOn ||= /^[^.;]*\| *falls? back to\b/.test(after) && /^\W*$/.test(before);
  }
  return goesOn ? 'goes on' : undefined;
}

const conditions = new WeakMap<Notes, string>();

/** The few lines that speak of something being there or not, in lower case. */
function conditionsIn(notes: Notes): string {
  if (!conditions.has(notes)) {
    const lines = notes.instructions
      .split('\n')
      .filter((line) => TELLS.test(line) && /\b(?:if|when|where|without|falls?)\b/i.test(line));
    conditions.set(notes, lines.join('\n').toLowerCase());
  }
  return conditions.get(notes) ?? '';
}
