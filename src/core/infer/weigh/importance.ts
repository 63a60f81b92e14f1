import { isNamedIn, isWeak, type Notes, type Role, type Occurrence } from '../notes/notes.ts';
import { decide, type Rules } from '../notes/rules.ts';
import type { Scripts } from '../scripts/read-scripts.ts';
import { INTRODUCTION_LINES, LINES_PER_EXAMPLE, type Purpose } from '../scripts/purpose.ts';
import {
  AGENT_COMMANDS,
  CONVENIENCES,
  isIgnoredCommand,
  isKnownCommand,
  NOT_COMMANDS,
  PROJECT_TOOLS,
  RIVALS,
  SUBJECT_OF_COMMAND,
  SYSTEM_COMMANDS,
} from '../vocabulary/commands.ts';
import { DEVELOPMENT_PACKAGES, distributionName, DOCUMENT_PACKAGES } from '../vocabulary/python.ts';
import {
  isAccountSetting,
  isGenericName,
  isServiceSecret,
  raisesRateLimit,
} from '../vocabulary/variables.ts';
import type { PackageRecipe } from './recipes.ts';
import { whenAbsent } from './when-absent.ts';

/** Every occurrence of one thing. */
export interface Candidate {
  kind: Occurrence['kind'];
  name: string;
  occurrences: Occurrence[];
  roles: Set<Role>;
  /** How many examples use it. A use in passing counts half. */
  examples: number;
}

/** A candidate with all else that is known of the skill. */
export interface CandidateInSkill extends Candidate {
  notes: Notes;
  purpose: Purpose;
  scripts: Scripts;
  recipes: PackageRecipe[];
  candidates: Candidate[];
  /** How many examples use the most used command or the skill's own scripts, or are samples to run. */
  busiest: number;
}

type Importance = 'required' | 'mention' | 'nothing';

const MAX_SAMPLED = 4;
const MAX_SURVEYED = 4;
const INSTALLS_IF_ABSENT =
  /^\s*(?:which|command -v) ([\w-]+)[^|#]*\|\| (?:sudo )?[\w-]+ install (?!.*optional)/i;

const has = ({ roles }: Candidate, ...wanted: Role[]): boolean => wanted.some((role) => roles.has(role));
const inExamples = ({ occurrences }: Candidate): Occurrence[] =>
  occurrences.filter(({ example }) => example !== undefined);
const inShell = (it: Candidate): Occurrence[] => inExamples(it).filter(({ loose }) => !loose);
const inSteps = (it: CandidateInSkill, kind: 'step' | 'must'): boolean =>
  inShell(it).some(({ role, example = 0 }) => role === 'shown' && it.notes.steps.get(example) === kind);
const hasFlags = (occurrences: Occurrence[]): boolean =>
  occurrences.some(({ at }) => / --?[a-z]/.test(at.text));
const isAsked = (it: Candidate): boolean => has(it, 'stated', 'setup', 'listed');
const isReadByScript = ({ occurrences }: Candidate): boolean =>
  occurrences.some(({ role, example }) => (role === 'shown' || role === 'sample') && example === undefined);
const runsScripts = ({ kind, scripts }: CandidateInSkill): boolean =>
  (kind === 'python' ? ['python3'] : ['node', 'npx', 'tsx']).some((runner) =>
    scripts.interpreters.has(runner),
  );
const samplesOf = ({ kind, occurrences }: Candidate): number =>
  new Set(
    occurrences.filter(({ role }) => kind === 'python' && role === 'sample').map(({ example }) => example),
  ).size;
const serviceOf = ({ name }: Candidate): string => name.toLowerCase().split('_')[0] ?? name;

/** In fewer than one example in five, next to the skill's main tool, or seldom in a long text, something serves a side feature. */
export function isMainShare(examples: number, { busiest, purpose }: CandidateInSkill): boolean {
  const least = Math.max(busiest > 3 ? 1.5 : 1, busiest / 5, Math.floor(purpose.lines / LINES_PER_EXAMPLE));
  return examples >= Math.min(4, least);
}

/** What first comes up far down in the text, and then seldom, serves one feature. */
function isAfterthought(it: CandidateInSkill): boolean {
  return (
    it.examples < 2 &&
    samplesOf(it) < 3 &&
    !has(it, 'certain', 'runs') &&
    !it.scripts.interpreters.has(it.name) &&
    // A list of dependencies often comes last, and a library that it installs for the machine is meant for every job.
    !it.occurrences.some(({ isGlobal, role }) => isGlobal && role === 'setup') &&
    (it.kind === 'skill' || !has(it, 'stated')) &&
    it.occurrences.every(
      ({ role, at }) => isWeak(role) || (at.file === 'SKILL.md' && at.line > INTRODUCTION_LINES),
    ) &&
    it.occurrences.some(({ role }) => !isWeak(role))
  );
}

/** Whether what stands in a command's place is one. If no rule says so, it is a word. */
export const WORD_RULES: Rules<CandidateInSkill, 'command' | 'word'> = {
  "the skill's own command": ({ name, notes }) =>
    (isIgnoredCommand(name) || notes.ownCommands.has(name)) && 'word',
  "a subcommand with a well-known tool's name": ({ name, occurrences, roles, notes, purpose }) =>
    notes.subcommands.has(name) &&
    occurrences.length === 1 &&
    roles.has('shown') &&
    !purpose.isNamed(name) &&
    'word',
  'a library that is named like a command': (it) =>
    inShell(it).length === 0 &&
    !has(it, 'certain', 'runs') &&
    it.candidates.some(
      (other) =>
        /^(?:python|node)$/.test(other.kind) &&
        other.name.toLowerCase() === it.name &&
        has(other, 'runs', 'sample'),
    ) &&
    'word',
  'the package of a command that is used': ({ name, examples, candidates }) =>
    examples === 0 &&
    candidates.some((other) => other.examples > 0 && `${other.name}-cli` === name) &&
    'word',
  'a well-known tool': ({ name, notes }) =>
    isKnownCommand(name, notes.catalog) && !NOT_COMMANDS.has(name) && 'command',
  'what an install line brings': ({ name, recipes }) =>
    recipes.some(({ provides }) => provides.includes(name)) && 'command',
  'a plain word or a stand-in': ({ name }) =>
    (NOT_COMMANDS.has(name) || /^.$|^(?:my|your)-?/.test(name)) && 'word',
  "a function, an agent's tool or a file": ({ name, occurrences, purpose }) =>
    /[_.]/.test(name) && !(purpose.isNamed(name) && hasFlags(occurrences)) && 'word',
  'what a script runs or the text requires': (it) =>
    has(it, 'certain', 'runs', 'stated', 'guarded') && 'command',
  "the skill's word for its unnamed scripts": ({ name, purpose, scripts }) =>
    scripts.areUnnamed &&
    (purpose.isTopic(name) || purpose.isNamed(name.split('-')[0] ?? name)) &&
    !purpose.isInstalled(name) &&
    'word',
  'what the text calls a tool': (it) =>
    it.occurrences.some(({ example, role }) => example === undefined && !isWeak(role)) &&
    (inExamples(it).length > 0 || it.purpose.isNamed(it.name) ? 'command' : 'word'),
  'a word in shell blocks, often or with options': (it) =>
    (inShell(it).length > (it.purpose.isTopic(it.name) ? 0 : 1) || hasFlags(inShell(it))) && 'command',
  'an inline word that is rare, or beside a script': (it) =>
    (it.scripts.examples > 0 || inExamples(it).length < (it.purpose.isTopic(it.name) ? 2 : 3)) && 'word',
  "an inline word beside the skill's namesake": ({ name, purpose, candidates }) =>
    !purpose.isNamed(name) &&
    candidates.some((other) => other.kind === 'command' && purpose.isNamed(other.name)) &&
    'word',
  'an inline topic with options': ({ name, occurrences, purpose }) =>
    purpose.isTopic(name) && hasFlags(occurrences) && 'command',
  'an inline word that the text introduces': (it) =>
    it.notes.instructions.includes(`\`${it.name}\``) &&
    (it.purpose.isTopic(it.name) || inExamples(it).length >= it.busiest) &&
    'command',
};

export const COMMON_RULES: Rules<CandidateInSkill, Importance> = {
  "what the skill's own program needs": (it) => has(it, 'certain') && 'required',
  'what is called optional': (it) => has(it, 'optional') && 'mention',
  'what the text can do without': ({ kind, name, notes, purpose }) =>
    name !== purpose.name &&
    name.split('|').some((each) => whenAbsent({ kind, name: each }, notes) === 'goes on') &&
    'mention',
  'what is stated, or run by a script': (it) => has(it, 'stated', 'runs') && 'required',
};
const common = (it: CandidateInSkill): Importance | undefined => decide(COMMON_RULES, it);

export const COMMAND_RULES: Rules<CandidateInSkill, Importance> = {
  "a system's tool that the skill is about": ({ name, purpose }) =>
    SUBJECT_OF_COMMAND.has(name) &&
    (purpose.isNamed(SUBJECT_OF_COMMAND.get(name) ?? '') || purpose.isNamed(name)) &&
    'required',
  'no command': (it) => decide(WORD_RULES, it) !== 'command' && 'nothing',
  'a plain case of a command': common,
  "a tool of the user's project": (it) => PROJECT_TOOLS.has(it.name) && !has(it, 'setup') && 'mention',
  'a tool that is to be installed if it is absent': ({ name, occurrences, examples, notes }) =>
    ((examples > 0 && whenAbsent({ kind: 'command', name }, notes) === 'stops') ||
      occurrences.some(
        ({ at }) => at.file.endsWith('.md') && INSTALLS_IF_ABSENT.exec(at.text)?.[1] === name,
      )) &&
    'required',
  "the skill's namesake": (it) =>
    it.purpose.isNamed(it.name) &&
    (it.purpose.teaches || it.purpose.setsUp || AGENT_COMMANDS.has(it.name)
      ? inShell(it).filter(({ role, at }) => !isWeak(role) && !(it.purpose.teaches && at.text.includes('`')))
          .length >= (it.purpose.advises ? 2 : 1)
      : true) &&
    'required',
  'a tool in an example that the agent must run': (it) =>
    isKnownCommand(it.name, it.notes.catalog) &&
    !CONVENIENCES.has(it.name) &&
    inSteps(it, 'must') &&
    'required',
  'a tool in a skill that teaches code': (it) =>
    it.purpose.teaches &&
    (it.examples >= (it.purpose.isTopic(it.name) && it.purpose.writesSettings ? 1 : 3) &&
    it.examples >= it.busiest - Number(it.purpose.writesSettings) &&
    inShell(it).length > 0 &&
    !/^(?:npx|npm|curl)$/.test(it.name)
      ? 'required'
      : 'mention'),
  'the interpreter of a script': ({ name, scripts }) => scripts.interpreters.has(name) && 'required',
  'a tool that a script can do without': (it) => has(it, 'guarded') && 'mention',
  "the skill's topic": (it) =>
    it.purpose.isTopic(it.name) &&
    it.examples >= Math.min(2, Math.floor(it.busiest / 4)) &&
    (it.examples >= (it.purpose.lines < 60 ? 0.5 : inShell(it).length > 0 ? 1 : 1.5) ||
      (has(it, 'setup') && it.examples > 0) ||
      inShell(it).some(({ role }) => role === 'illustrated')) &&
    'required',
  'a convenience, or a tool that is only spoken of': (it) =>
    (CONVENIENCES.has(it.name) ||
      (inShell(it).length === 0 &&
        (it.examples < 1.5 || isKnownCommand(it.name, it.notes.catalog)) &&
        !has(it, 'setup', 'listed'))) &&
    'mention',
  'a tool that an author left out of a list': ({ examples, busiest, purpose }) =>
    purpose.declaresCommands && (examples >= Math.max(1, busiest / 2) ? 'required' : 'mention'),
  'one of rival tools': ({ name, examples, candidates }) =>
    candidates.some(
      (other) =>
        other.name !== name &&
        other.examples >= 1 &&
        other.examples * 2 > examples &&
        RIVALS.some((group) => group.has(name) && group.has(other.name)),
    ) && 'mention',
  'one of many tools in a survey, from which the agent picks': (it) =>
    it.busiest < 3 &&
    it.notes.steps.size === 0 &&
    !isAsked(it) &&
    it.candidates.filter((other) => other.kind === 'command' && other.examples > 0).length > MAX_SURVEYED &&
    'mention',
  'a tool in a fifth of the examples, or in four': (it) => isMainShare(it.examples, it) && 'required',
  'a tool in a numbered step': (it) => it.busiest < 5 && inSteps(it, 'step') && 'required',
  'a tool in set-up steps that are all there is': (it) =>
    it.busiest === 0 && inShell(it).some(({ role }) => role === 'setup') && 'required',
  'a tool that is set up and used': (it) =>
    it.examples > it.busiest / 8 && has(it, 'setup', 'listed') && 'required',
  'a tool that the set-up installs': ({ name, notes }) =>
    notes.installs.some((line) => line.name === name && line.role === 'setup') && 'required',
};

export const CHOICE_RULES: Rules<CandidateInSkill, Importance> = {
  'a choice in a skill that teaches code': ({ purpose }) => purpose.teaches && 'nothing',
  'a choice that is stated, run or shown': (it) =>
    common(it) === 'required' || (has(it, 'shown') && !common(it)) ? 'required' : 'nothing',
};

export const PACKAGE_RULES: Rules<CandidateInSkill, Importance> = {
  'a library with which a sample makes the document': (it) =>
    it.kind === 'node' &&
    DOCUMENT_PACKAGES.has(it.name) &&
    has(it, 'sample') &&
    it.purpose.runsSamples &&
    'required',
  'an unknown module in a sample': ({ name, occurrences, purpose, notes }) =>
    occurrences.every(({ loose }) => loose) &&
    !(
      purpose.runsSamples &&
      purpose.isTopic(name) &&
      !isNamedIn(notes, `${name}.py`) &&
      occurrences.some(({ kind }) => kind === 'node')
    ) &&
    (name !== purpose.name || isNamedIn(notes, `${name.replaceAll('-', '_')}.py`)) &&
    'nothing',
  'a plain case of a package': common,
  "a package for the user's project": ({ name, purpose }) =>
    (purpose.teaches || DEVELOPMENT_PACKAGES.test(name)) && 'mention',
  // A manifest also lists what builds the code and what its side features use, so the imports are the better guide.
  'a listed package that no script imports': (it) =>
    has(it, 'listed') &&
    !has(it, 'shown') &&
    // A Python library that nothing imports is mostly one that another loads.
    (it.kind === 'node' || has(it, 'mention')) &&
    it.candidates.some((other) => other.kind === it.kind && has(other, 'runs')) &&
    'mention',
  'a listed package': (it) => has(it, 'listed') && (has(it, 'guarded') ? 'mention' : 'required'),
  'a second way to call what curl does': (it) =>
    has(it, 'sample') &&
    it.candidates.some(
      (other) => other.name === 'curl' && other.examples > (it.name === 'requests' ? 0 : samplesOf(it)),
    ) &&
    'mention',
  'a package that is set up and used': (it) => has(it, 'setup') && has(it, 'shown', 'sample') && 'required',
  "a package that is the skill's topic": (it) =>
    it.purpose.isTopic(it.name.toLowerCase()) &&
    (has(it, 'shown') ||
      (has(it, 'sample') &&
        (it.kind === 'python'
          ? it.candidates.every((other) => samplesOf(other) <= 3 * samplesOf(it))
          : it.purpose.runsSamples))) &&
    'required',
  'a package of the samples that the agent runs': (it) => {
    const counts = it.candidates.map(samplesOf).sort((a, b) => b - a);
    // A skill that imports many packages alike is a survey, from which the agent picks.
    const least = Math.max((counts[0] ?? 0) / 3, (counts[MAX_SAMPLED] ?? 0) + 1);
    return (
      it.purpose.runsSamples && it.notes.samples.length >= it.busiest && samplesOf(it) >= least && 'required'
    );
  },
  'a library that npm is to install for the machine': ({ occurrences }) =>
    occurrences.some(({ isGlobal, role }) => isGlobal && role === 'setup') && 'required',
  'a package in an example': (it) =>
    has(it, 'shown') &&
    (it.scripts.examples <= 1 && !runsScripts(it) && isMainShare(it.examples, it) ? 'required' : 'mention'),
  'a package that is installed for its command': ({ kind, name, recipes }) =>
    kind === 'python' && recipes.some((recipe) => distributionName(recipe.name) === name) && 'mention',
  'a package that the scripts, which were read, do not import': (it) =>
    it.candidates.some((other) => other.kind === it.kind && has(other, 'runs')) &&
    !it.candidates.some(
      (other) =>
        has(other, 'runs') &&
        other.occurrences.some((seen) =>
          it.occurrences.some(({ at }) => at.file === seen.at.file && at.line === seen.at.line),
        ),
    ) &&
    'mention',
  'a package that is set up for a runtime in use': (it) =>
    has(it, 'setup') &&
    (runsScripts(it) ||
      (it.kind === 'python' &&
        it.candidates.some((other) => other.name === 'python3' && has(other, 'shown')))) &&
    'required',
};

export const VARIABLE_RULES: Rules<CandidateInSkill, Importance> = {
  'a variable that the skill sets itself': (it) =>
    it.notes.ownVariables.has(it.name) && !has(it, 'stated') && (isAsked(it) ? 'mention' : 'nothing'),
  "a variable of the user's project": (it) =>
    (it.purpose.teaches ||
      it.purpose.setsUp ||
      (it.purpose.showsProjectCode && !has(it, 'shown', 'stated'))) &&
    !has(it, 'certain', 'runs') &&
    (isServiceSecret(it.name) && isAsked(it) ? 'mention' : 'nothing'),
  'an argument that the caller of a script gives': (it) =>
    has(it, 'runs') &&
    !isServiceSecret(it.name) &&
    !isAccountSetting(it.name) &&
    (!it.name.includes('_') || isGenericName(it.name)) &&
    !isAsked(it) &&
    'mention',
  'a plain case of a variable': common,
  'a key that only raises a rate limit': (it) => raisesRateLimit(it.name) && it.examples < 2 && 'mention',
  'a setting that is asked for and read': (it) =>
    !isServiceSecret(it.name) &&
    !(isGenericName(it.name) && it.name.endsWith('_ID')) &&
    !has(it, 'guarded') &&
    it.occurrences.some(
      ({ role, loose }) =>
        role === 'listed' &&
        (loose ? isReadByScript(it) : has(it, 'shown', 'sample') || isAccountSetting(it.name)),
    ) &&
    'required',
  'any other setting': ({ name }) => !isServiceSecret(name) && 'nothing',
  'a key with another route': (it) => has(it, 'guarded') && 'mention',
  'a key that a script reads and the text names': (it) =>
    isReadByScript(it) && it.roles.size > 1 && 'required',
  'the key of one service among many': (it) =>
    new Set(it.candidates.filter(({ kind, name }) => kind === 'env' && isServiceSecret(name)).map(serviceOf))
      .size > 3 &&
    !it.purpose.isNamed(serviceOf(it)) &&
    it.examples < Math.max(2, it.busiest / 2) &&
    'mention',
  'a key in a settings file, with nothing to read it': (it) =>
    it.occurrences.every(({ loose }) => loose) &&
    it.scripts.interpreters.size === 0 &&
    !it.purpose.declaresCommands &&
    'mention',
  'the key of another service than the topic, seldom used in a long text': (it) =>
    !has(it, 'setup') &&
    !it.purpose.isTopic(serviceOf(it)) &&
    it.purpose.lines > LINES_PER_EXAMPLE &&
    it.scripts.examples === 0 &&
    !it.purpose.declaresCommands &&
    !isMainShare(it.examples, it) &&
    'mention',
  'a key that is set up or used': (it) =>
    (has(it, 'setup', 'shown') || (has(it, 'sample') && isAsked(it))) && 'required',
};

export const STANDARD_RULES: Rules<CandidateInSkill, Importance> = {
  'a standard command with a way round it': (it) =>
    (has(it, 'guarded') || it.notes.ownCommands.has(it.name)) && 'nothing',
  'a standard command that a script runs': (it) => has(it, 'certain', 'runs') && 'required',
  "a system's command in few examples, beside another tool": ({ name, examples, busiest, candidates }) =>
    SYSTEM_COMMANDS.has(name) &&
    examples < Math.max(3, busiest) &&
    (busiest > 0 || candidates.some((other) => other.kind === 'command' && has(other, 'setup'))) &&
    'nothing',
  'a standard command in the main examples': (it) =>
    !it.purpose.teaches && isMainShare(it.examples, it) && 'required',
};

export const NEIGHBOUR_RULES: Rules<CandidateInSkill, Importance> = {
  'the skill itself': ({ kind, name, purpose }) => kind !== 'mcp' && name === purpose.name && 'nothing',
  'a server in a skill that teaches code, or whose job is to set it up': ({
    kind,
    name,
    occurrences,
    purpose,
  }) =>
    kind === 'mcp' &&
    !occurrences.every(({ loose }) => loose) &&
    (purpose.setsUp || (purpose.teaches && !purpose.isTopic(name))) &&
    'mention',
  'a plain case of a skill or a server': common,
  'a server that the text sets up, and speaks of': (it) =>
    has(it, 'setup') &&
    (it.purpose.isTopic(it.name.replace(/[-_]?mcp[-_]?(?:server)?/, '')) ||
      it.examples > 0 ||
      (it.purpose.lines < 2 * LINES_PER_EXAMPLE &&
        it.candidates.every(
          (other) => other.kind !== 'mcp' || other.name === it.name || !has(other, 'setup'),
        ) &&
        it.notes.instructions.toLowerCase().includes(`${it.name} mcp`))) &&
    // Beside commands that do the same, it is the other way.
    it.busiest < 3 &&
    'required',
  'a server that is only spoken of': (it) =>
    it.occurrences.every(({ loose }) => loose) &&
    (it.purpose.opensWith(it.name.split('-')[0] ?? '') &&
    has(it, 'listed') &&
    it.busiest < 3 &&
    (it.purpose.isTopic('mcp') || (it.occurrences.length > 1 && !it.scripts.interpreters.has('python3'))) &&
    !it.purpose.teaches &&
    !it.purpose.setsUp
      ? 'required'
      : 'nothing'),
  'a server whose tools are called': (it) =>
    !it.purpose.teaches &&
    it.examples >=
      Math.max(
        1,
        it.busiest / 5,
        it.purpose.isTopic(it.name) ? 0 : Math.min(4, Math.floor((2 * it.purpose.lines) / LINES_PER_EXAMPLE)),
        ...it.candidates.map(({ kind, examples }) => (kind === 'mcp' ? examples / 3 : 0)),
      ) &&
    'required',
};

const RULES: Record<Candidate['kind'], Rules<CandidateInSkill, Importance>> = {
  command: COMMAND_RULES,
  'any-command': CHOICE_RULES,
  python: PACKAGE_RULES,
  node: PACKAGE_RULES,
  env: VARIABLE_RULES,
  standard: STANDARD_RULES,
  mcp: NEIGHBOUR_RULES,
  skill: NEIGHBOUR_RULES,
  plugin: NEIGHBOUR_RULES,
};

export function importanceOf(candidate: CandidateInSkill): Importance {
  const importance = decide(RULES[candidate.kind], candidate) ?? 'mention';
  return importance === 'required' && isAfterthought(candidate) ? 'mention' : importance;
}
