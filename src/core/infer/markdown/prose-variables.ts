import { decide, type Rules } from '../notes/rules.ts';
import { isWeak, locator, type Code, type Notes, type Role } from '../notes/notes.ts';
import { isGenericName, isServiceSecret, isSettable } from '../vocabulary/variables.ts';
import { OPTIONAL } from './prose-tools.ts';
import { ROLE_OF_STANCE, type Prose } from './stance.ts';

const NAME = /(?<![\w/.<[-])[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+(?![\w/*>-]|\.\w)/g;
const SAYS_VARIABLE = /\benv(?:ironment|s|-vars?)?\b|\bexport\b|\bvariables?\b|环境变量/i;
const DEMANDS =
  /\b(?:requires?|required|needs?|must|mandatory|set|export|ensure|expects?|uses|reads?)\b|需要|必须|必需|设置/i;
const HAS_DEFAULT = /\bdefaults?\b|\boverrid\w+|默认/i;
const OTHER_ROUTE =
  /\bor\b|\b(?:alternativ\w+|either|instead|fall(?:s|ing)? ?back|also|if|when|unless|only|preferred|CI\/CD|precedence|(?:this|following) order)\b|\b(?:required|needed) for [`-]/i;

const REQUIRED = /\brequired\b|必须|必需/i;

/** A variable's name in prose, with the words around it. `isListed`: it opens an item of a set-up section. */
export const NAMING_RULES: Rules<Prose & { name: string; words: string; isListed: boolean }, Role> = {
  'a column that says whether it is required': (it) => {
    const cell = cellOf(it, /required|必/i);
    return (
      cell !== undefined &&
      (!/^(?:yes|required|true|✅|✓|✔|是)\W*$/i.test(cell)
        ? 'optional'
        : it.stance === 'aside'
          ? 'mention'
          : 'stated')
    );
  },
  'a column that gives a default': (it) =>
    !/^(?:\W*|none|n\/a|\W*required\W*)$/i.test(cellOf(it, /default/i) ?? '') && 'optional',
  'words that give a default': ({ words }) =>
    (OPTIONAL.test(words) || (HAS_DEFAULT.test(words) && !REQUIRED.test(words))) && 'optional',
  'a variable in an aside': ({ stance }) => isWeak(ROLE_OF_STANCE[stance]) && 'mention',
  'words that give another route': ({ words }) => {
    const main = words.replace(
      /\((?!or\b|only|if|when|preferred|alternativ|optional|[ `]*\w+_)[^()]*\)|\bif (?:not|it)\b.*/gi,
      '',
    );
    return (
      OTHER_ROUTE.test(main) &&
      (/\bor\b\W+(?:pass|use|via|in|with|add|put|config|--)/i.test(main) ? 'guarded' : 'mention')
    );
  },
  'what one mode or option needs': ({ words }) =>
    /(?:`--[\w-]+|\b(?:mode|feature|option|back-?end|provider|engine)\b)[^.:]{0,30}\b(?:needs|requires)\b|\(requires\b/i.test(
      words,
    ) && 'mention',
  'words that deny': ({ words }) =>
    /\b(?:never|don't|do not|no|without|placeholders?|(?:this|it|which) (?:sets|exports|writes))\b|` with (?:the|your)\b|\b(?:create|write) .{0,9}\.env\.(?:example|sample|template)/i.test(
      words,
    ) && 'mention',
  'one of several cases that is described': ({ words }) =>
    /` is set\b/.test(words) && !/\b(?:ensure|sure|check|verify)\b/i.test(words) && 'guarded',
  'a key that is demanded': ({ name, words }) =>
    isServiceSecret(name) && /\b(?:requires?|needs?|must)\b|需要/i.test(words) && 'stated',
  'a variable that is demanded': ({ name, words, stance }) =>
    (REQUIRED.test(words) ||
      (!isGenericName(name) &&
        (stance === 'requirements' || /\b(?:requires|must (?:be )?(?:set|export))/i.test(words)))) &&
    'stated',
  'a key in the set-up': ({ name, words, stance }) =>
    isServiceSecret(name) && (stance === 'setup' || DEMANDS.test(words)) && 'setup',
  'a setting in the set-up': ({ words, isListed }) => (isListed || DEMANDS.test(words)) && 'listed',
};

export function readProseVariables({ at, stance, tableHead }: Prose, notes: Notes): void {
  for (const sentence of at.text.split(/(?<!e\.g)[.;] +(?=[A-Z`])(?!Default|Optional)/)) {
    const matches = [...sentence.matchAll(NAME)].filter(([name]) => isSettable(name));
    for (const [index, { 0: name, index: start }] of matches.entries()) {
      const isVariable = SAYS_VARIABLE.test(sentence) || SAYS_VARIABLE.test(tableHead ?? '');
      const isListed =
        (stance === 'requirements' || stance === 'setup') &&
        /^[\s|*`$\d.+-]*$/.test(sentence.slice(0, start));
      if (!isVariable && !isListed && !isServiceSecret(name)) continue;
      // "`A` (required), `B` (optional)": each name is judged by the words around it.
      const lead = sentence.slice(0, matches[0]?.index);
      const previous =
        index > 0 ? sentence.slice(matches[index - 1]?.index, start).replace(/\([^)]*\)/g, '') : '';
      const own = sentence.slice(start, matches[index + 1]?.index).replace(/(?:,| and|;) +optional.*/i, '');
      const words = `${lead} ${previous} ${own}`;
      const role = decide(NAMING_RULES, { name, words, at, stance, tableHead, isListed }) ?? 'mention';
      notes.occurrences.push({ kind: 'env', name, role, at });
    }
  }
}

/** A cell of the table's row, by the title of its column. */
function cellOf({ at, tableHead = '' }: Prose, title: RegExp): string | undefined {
  const column = tableHead.split('|').findIndex((head) => title.test(head));
  return at.text.split('|')[column]?.replace(/[`*]/g, '').trim();
}

/** A block of settings, such as an agent's `env` entry or a `.env` file, that gives variables their values. */
export function readSettings(code: Code, notes: Notes): void {
  // What an MCP server's entry sets reaches that server alone.
  if (code.role !== 'setup' || /mcpServers|"command"/.test(code.text)) return;
  const locate = locator(code);
  for (const { 1: name = '', index } of code.text.matchAll(/(?:^|[\s{])"?([A-Z][A-Z0-9_]+)(?="? *[:=])/gm)) {
    if (isSettable(name) && name.includes('_'))
      notes.occurrences.push({
        kind: 'env',
        name,
        role: isServiceSecret(name) ? 'setup' : 'listed',
        at: locate(index + 1),
        loose: true,
      });
  }
}
