import { isWeak, type Notes, type Role, type Occurrence } from '../notes/notes.ts';
import {
  AGENT_COMMANDS,
  isIgnoredCommand,
  isKnownCommand,
  NOT_COMMANDS,
  PRODUCT_COMMANDS,
  VERBS,
} from '../vocabulary/commands.ts';
import { distributionName, STANDARD_MODULES } from '../vocabulary/python.ts';
import { words } from '../vocabulary/words.ts';
import { ROLE_OF_STANCE, type Prose } from './stance.ts';

type Named = Pick<Occurrence, 'kind' | 'name' | 'wanted' | 'loose'>;

const DEMAND =
  /(?:^\W*|\b(?:skill|script|scripts|tool|cli|it|this|and|also|only) +)(?:requires|needs|depends on|requirements?\W*:|prerequisites?\W*:|dependenc(?:y|ies)\W*:)|\b(?:is|are) required\b|\bmust be (?:installed|available|on)\b|\b(?:ensure|make sure|must have|you(?:'ll)? need)\b.*\b(?:installed|PATH)\b|需要安装|依赖[:：]/i;
export const OPTIONAL =
  /\boptional|\bnot (?:required|needed)|\bif (?:available|installed|present)|\bno need\b|\bvendored\b|可选/i;
const CONDITIONAL =
  /\b(?:only|when|if|unless|recommended|fallback|alternativ\w+|e\.g|etc|such as|for example|works with|compatible|supports?|any|no|not|without|knowledge|familiar\w*|understanding|for (?:development|testing|building|tests))\b/i;
const LEAD =
  /^(?:\W|\d+[.)] |\b(?:requires?|required|needs?|depends on|requirements?|prerequisites?|ensure|make sure|install|you|must|have|that|the|a|an|this|skill|also|both|either)\b)*/i;
// A name, its version, and then nothing that would make it the start of a sentence.
const NAME =
  /^([\w.@/+-]*[\w+])(?![A-Za-z]|:\/\/)(?:\[\w+\])?[`*\]]*(?:\([^)]*\))?( +(?:CLI|SDK|Cloud SDK|Cloud CLI|Developer CLI|Desktop|Engine|OCR)\b)?[`*\]]* *\(?(?:(>=|≥|version) *)?(?:v?(\d+(?:\.\d+){0,2})(?:\.x)?(\+| or (?:later|higher|newer|above))?)?(?=[`*\s]*(?:$|[(),.:;—–|=<>-]|(?:is|are|must|should|installed|available|on|in|for|to|with|binary|command|tool|runtime|package|librar|module|configured|authenticated|required|recommended|optional|via|and)(?:s|y|ies)?\b))/i;
/** Prose means a server by these, which may run anywhere. */
const SERVICES = words(
  'http https c++ security firefox safari mysql redis postgres nginx mongo mongodb sqlite elasticsearch caddy vault consul claude codex gemini openclaw clawdbot moltbot copilot cursor opencode',
);
const LONE_WORD = /^\s*[-*+] +([a-z][a-z0-9-]+)\s*$/;
// Python's `sqlite3` has a command for a namesake.
const BUILT_IN = /standard lib|stdlib|built-?in|标准库/i;
const NOT_TOOLS = words('internet network nothing filesystem credentials');

const RUNTIMES = words('node python3 bun deno go java ruby php dotnet cargo');

/** Whether a word in backticks can only mean a well-known command. */
export function isToolName(word: string, { catalog }: Notes): boolean {
  return isKnownCommand(word, catalog) && !VERBS.has(word) && !SERVICES.has(word) && !NOT_COMMANDS.has(word);
}

/** Reads a line such as "Requires Node 18+ and `ffmpeg`", or an item of a list of requirements. */
export function readRequirements({ at, stance, above, tableHead }: Prose, notes: Notes): void {
  if (above && /^(?:needs|requires)/.test(at.text) && !/\b(?:skill|it|this|script)$/i.test(above)) return;
  // A table by language or by feature has a row for each case.
  if (
    tableHead &&
    (stance !== 'requirements' || /^\W*(?:language|feature|platform|os|mode)\b/i.test(tableHead))
  )
    return;
  for (const sentence of at.text.split(/(?<!e\.g|i\.e)[.;]\s+(?=[A-Z`*])|。| · /)) {
    const library =
      stance === 'requirements' && /^\W*`([@\w/.-]+)` \(npm\b(?!.*optional| install -g)/.exec(sentence)?.[1];
    if (library && !isKnownCommand(library, notes.catalog)) {
      notes.occurrences.push({ kind: 'node', name: library, role: 'stated', at, isGlobal: true });
      continue;
    }
    const demand = DEMAND.exec(sentence);
    const isListed = stance === 'requirements';
    // In a long sentence, "optional" is seldom said of the tools that it names.
    if (!isListed && !demand && !(OPTIONAL.test(sentence) && sentence.length < 150)) {
      const name = /`([a-z][\w-]+)`\**(?: CLI| command[- ]line| binary)/.exec(sentence)?.[1];
      if (name && !isIgnoredCommand(name) && !/^\W*if\b/i.test(sentence))
        notes.occurrences.push({ kind: 'command', name, role: 'setup', at });
      continue;
    }
    const start =
      demand && /^\W*(?:\w+ +)?(?:req|need|dep|pre)/i.test(demand[0]) ? demand.index + demand[0].length : 0;
    const clause = sentence
      .slice(start)
      .replace(/\bsee .*/, '')
      .replace(/ or (later|higher|newer|above)/gi, '+');
    const isCertain = (isListed || demand) && !isWeak(ROLE_OF_STANCE[stance]);
    const parts = /^\W*optional/i.test(clause)
      ? [clause]
      : clause.split(/(?<=\)),(?!.* or )|(?:,| and|;) (?=optional)/i);
    for (const part of parts) readClause(part, isCertain ? 'stated' : 'mention', { at, stance }, notes);
  }
}

function readClause(clause: string, plain: Role, { at }: Prose, notes: Notes): void {
  const isPython = /python|\bpip3?\b|librar|package|module/i.test(clause);
  // What stands in brackets explains, and an install line in backticks has been read as one.
  const bare = clause
    .replace(/`[^`]*`/g, (code) => (code.includes(' ') ? '' : code))
    .replace(/\((?!`[\w-]+`\)|[>≥v\d])[^()]*\)/g, '');
  const items = bare.split(/,|、| and | or | with | \+ | & |: |：|和|以及|\|| [—–-] /);
  const named = items
    .flatMap((item) => nameIn(item, bare, isPython, notes) ?? [])
    .filter(({ name }) => !STANDARD_MODULES.has(name) || !BUILT_IN.test(at.text));
  if (named.length === 0) {
    const name = LONE_WORD.exec(at.text)?.[1];
    if (
      name &&
      !isIgnoredCommand(name) &&
      ![SERVICES, NOT_TOOLS, STANDARD_MODULES].some((set) => set.has(name))
    )
      notes.occurrences.push({ kind: 'command', name, role: plain, at, loose: true });
    return;
  }

  // "Node.js 18+, Bun, Deno" lists where something works.
  const runtimes = named.filter(({ name }) => RUNTIMES.has(name)).length;
  const isChoice =
    / or /.test(bare) ||
    (runtimes > 1 && !/ and |`|\+ [A-Z]/.test(bare) && !/requires/i.test(at.text.slice(0, 40)));
  const isHedged =
    CONDITIONAL.test(bare.split(/ [—–-] /)[0] ?? '') ||
    /\((?:only|if|when|or|for|recommended)\b/i.test(clause) ||
    /^\W*for /i.test(clause);
  const role = OPTIONAL.test(clause) ? 'optional' : isChoice || isHedged ? 'mention' : plain;
  for (const need of named)
    notes.occurrences.push({ ...need, role: need.loose && role === 'stated' ? 'mention' : role, at });

  const anyOf = [...new Set(named.map(({ name }) => name))];
  const isWholeChoice =
    anyOf.length > 1 && anyOf.length === bare.split(/,? or |, /).length && !/ and /.test(bare);
  if (
    / or /.test(bare) &&
    isWholeChoice &&
    !isHedged &&
    role !== 'optional' &&
    named.every(({ kind, loose }) => kind === 'command' && !loose)
  )
    notes.occurrences.push({ kind: 'any-command', name: anyOf.join('|'), role: plain, at });
}

function nameIn(
  item: string,
  line: string,
  isPython: boolean,
  { catalog, occurrences }: Notes,
): Named | undefined {
  const lead = LEAD.exec(item)?.[0] ?? '';
  const rest = item.slice(
    lead.endsWith('.') && item.startsWith('NET', lead.length) ? lead.length - 1 : lead.length,
  );
  const [, word, suffix = '', atLeast, version, plus] = NAME.exec(rest) ?? [];
  if (!word) return undefined;
  const lower = word.toLowerCase();
  const isCode = lead.endsWith('`') && word === lower;
  const product =
    PRODUCT_COMMANDS.get(`${lower}${suffix.toLowerCase().replaceAll(/ +/g, '-')}`) ??
    PRODUCT_COMMANDS.get(lower);
  const name = product ?? /\(`([a-z][\w-]*)`\)/.exec(rest)?.[1] ?? lower;
  if (
    isIgnoredCommand(name) ||
    NOT_COMMANDS.has(name) ||
    (SERVICES.has(name) && !isCode && (!/CLI/i.test(suffix) || AGENT_COMMANDS.has(name))) ||
    (VERBS.has(word) && !isCode && !version && / [—–] .*, /.test(line))
  )
    return undefined;

  const isCommand = isKnownCommand(name, catalog);
  if (!product && !isCommand && !suffix && (isPython || (word === lower && /^[\w-]+`?\s*$/.test(rest)))) {
    const distribution = distributionName(name);
    const isInstalled = occurrences.some((seen) => seen.kind === 'python' && seen.name === distribution);
    if ((isInstalled || catalog.isPythonPackage(name)) && !STANDARD_MODULES.has(name))
      return { kind: 'python', name: distribution };
  }
  const saysTool =
    /^\S+ +(?:CLI|binary|command|executable|(?:must be |is )?(?:installed|on (?:your |the )?PATH|in (?:your )?PATH))/.test(
      rest,
    );
  if (!isCommand) {
    if (!/^[a-z][a-z0-9-]+$/.test(name)) return undefined;
    if (
      saysTool &&
      (isCode || (word === lower && (/^ +CLI/.test(suffix) || /^\S+ +[oi]n (?:\w+ )?PATH/.test(rest))))
    )
      return { kind: 'command', name };
    // Any other word counts only if the examples bear it out.
    return isCode ? { kind: 'command', name, loose: true } : undefined;
  }
  if (
    !isCode &&
    VERBS.has(lower) &&
    /^\S+ +[a-z]/.test(rest) &&
    !/^\S+ +(?:installed|is|runtime|version|v\d)/.test(rest)
  )
    return undefined;
  // A bound makes the scan start the tool, which only the catalog can say is harmless.
  const isBound =
    version && (atLeast || plus) && catalog.byCommand(name)?.probe && !/^(?:rust|\.net)/.test(lower);
  return { kind: 'command', name, ...(isBound ? { wanted: `>=${version}` } : {}) };
}
