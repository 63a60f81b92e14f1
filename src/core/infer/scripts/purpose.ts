import { DATA_PACKAGES, DOCUMENT_PACKAGES } from '../vocabulary/python.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { isWeak, type Notes } from '../notes/notes.ts';
import { commandStem, isKnownCommand, TOPICS_OF_COMMAND } from '../vocabulary/commands.ts';

/** How many lines of the examples are in a programming language, and how many are commands. */
export interface BodyShape {
  sampleLines: number;
  shellLines: number;
  /** How many of the `sampleLines` are YAML, HCL and the like. */
  settingLines: number;
  /** Of the whole text. */
  lines: number;
}

/** What a skill is about. */
export interface Purpose {
  name: string;
  /** It teaches the agent to write code, so that its packages and variables are the user's project's. */
  teaches: boolean;
  /** It gives advice, which holds whether or not the tools that it speaks of are there. */
  advises: boolean;
  /** Its samples are input for a tool, such as Terraform's, and it is not mere advice. */
  writesSettings: boolean;
  /** Its samples are code that the agent runs to do the job. */
  runsSamples: boolean;
  /** Most of its examples are code that the agent does not run. */
  showsProjectCode: boolean;
  /** Its job is to install or configure something, which need not be there before. */
  setsUp: boolean;
  /** How long its instructions are. */
  lines: number;
  /** Its author lists commands, and so probably left out the others on purpose. */
  declaresCommands: boolean;
  /** Whether its name holds the command. */
  isNamed(command: string): boolean;
  /** Whether its name or description does. */
  isTopic(command: string): boolean;
  /** Whether its name or the first sentence of its description does. */
  opensWith(word: string): boolean;
  /** Whether the command comes from outside: it is well known, or an install line brings it. */
  isInstalled(command: string): boolean;
}

/** In long instructions, what is used less than once in this many lines serves a side feature. */
export const LINES_PER_EXAMPLE = 120;
/** What every run needs has come up by this line. */
export const INTRODUCTION_LINES = 150;

const BUILDS =
  /\b(?:build(?:ing|s)?|develop(?:ers?|ing)?|implement\w*|integrat\w+|framework|library|sdk|expert|patterns?|best practices|writ(?:e|ing)|scaffold\w*|architect\w*|guid(?:e|ance)|set(?:ting)? up|configur\w+|applications?|deploy\w*|projects?|add(?:ing)?|code)\b/i;

/** How a skill that gives advice introduces itself. */
const ADVISES =
  /\b(?:advice|tips|patterns|best.practices|guidelines|conventions|checklist|principles|idioms|strategies|methodology|knowledge domain|expert|specialist)\b/i;

/** What only a project has, and what is done to data and documents at once. */
const PROJECT =
  /\b(?:apps?|applications?|back-?ends?|front-?ends?|servers?|(?:micro)?services|production|deploy\w*|sdks?|develop(?:ers?|ment)|components?|react|auth\w*|(?:build|creat)\w* (?:[\w-]+ ){0,3}(?:agents?|apis?|bots?|systems|pipelines)|tests|testing)\b/g;
const JOB =
  /\b(?:analy[sz]\w+|extract\w*|pars(?:e|ing)|convert\w*|comput(?:e|ing|ation\w*)|calculat\w+|simulat\w+|plot\w*|charts?|visuali[sz]\w+|statistic\w*|datasets?|dataframes?|documents?|reports?|pdfs?|ocr|spreadsheets?|slides?|scrap(?:e|ing)|scientific|machine learning|arrays?|modell?ing|training|neural)\b/g;

/** The guide to an SDK has pages for each language that the user's project may be in. */
const LANGUAGE_PAGE =
  /(?:^|\/)(python|typescript|javascript|go|java|ruby|php|csharp|dotnet|rust)(?:\/.*)?\.md$/;

export function purposeOf(
  skill: SkillDefinition,
  { sampleLines, shellLines, settingLines, lines }: BodyShape,
  notes: Notes,
): Purpose {
  const name = `-${skill.name.toLowerCase().replace(/[^a-z0-9]+/g, '-')}-`;
  const joined = name.replaceAll('-', '');
  const description = ` ${skill.description.toLowerCase().replace(/[^a-z0-9-]+/g, ' ')} `;
  const hasScripts =
    skill.program !== undefined ||
    notes.references.some(
      ({ path }) => path.includes('scripts/') && notes.files.listed.some((file) => path.endsWith(file)),
    );
  const isNamed = (command: string): boolean =>
    name.includes(`-${commandStem(command)}-`) || joined === command.replaceAll('-', '');
  const installed = new Set(notes.installs.map((line) => commandStem(line.name)));
  const count = (pattern: RegExp): number => new Set(description.match(pattern)).size;
  const forProject = count(PROJECT);
  const makesDocument = notes.samples.some(({ code }) =>
    DOCUMENT_PACKAGES.has(/require\(.([\w-]+)/.exec(code.text)?.[1] ?? ''),
  );
  const isJob =
    count(JOB) +
      Number(makesDocument) +
      Number(notes.occurrences.some(({ name, role }) => role === 'sample' && DATA_PACKAGES.has(name))) >
    2 * forProject;
  const languages = new Set(notes.files.listed.flatMap((path) => LANGUAGE_PAGE.exec(path)?.[1] ?? []));
  const [opening = ''] = skill.description.split(/\. /);
  const advises = ADVISES.test(`${name} ${opening}`) && sampleLines >= shellLines;
  const teaches =
    (!hasScripts || (!skill.program && sampleLines > 100 + 3 * shellLines && forProject > 0)) &&
    (languages.size >= 3 ||
      advises ||
      (!isJob && sampleLines >= 20 && sampleLines > shellLines && BUILDS.test(skill.description)));
  // Beside curl, samples show the same calls in other languages.
  const showsCurl = notes.occurrences.some(({ name, role }) => name === 'curl' && role === 'shown');
  const isSetUp = notes.occurrences.some(({ kind, role }) => /^(?:python|node)$/.test(kind) && !isWeak(role));
  const runsSamples =
    !teaches &&
    (isJob ||
      notes.samples.some(({ isOrdered }) => isOrdered) ||
      (isSetUp && forProject === 0 && !showsCurl && sampleLines > shellLines));
  return {
    name: skill.name,
    teaches,
    advises,
    writesSettings: !advises && 2 * settingLines > sampleLines,
    runsSamples,
    showsProjectCode: !runsSamples && sampleLines >= 40 && sampleLines > shellLines,
    setsUp: /^-(?:set-?up|install|configure)-|-(?:set-?up|installer)-$/.test(name),
    lines,
    declaresCommands: skill.needs.some(({ kind }) => kind === 'command' || kind === 'any-command'),
    isNamed,
    isTopic: (command) =>
      isNamed(command) ||
      description.includes(` ${command} `) ||
      (TOPICS_OF_COMMAND.has(command) &&
        new RegExp(`\\b(?:${TOPICS_OF_COMMAND.get(command)})\\b`).test(name + description)),
    opensWith: (word) => isNamed(word) || opening.toLowerCase().split(/\W+/).includes(word),
    isInstalled: (command) => isKnownCommand(command, notes.catalog) || installed.has(commandStem(command)),
  };
}
