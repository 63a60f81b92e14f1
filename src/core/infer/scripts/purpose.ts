import { DATA_PACKAGES } from '../vocabulary/python.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { Notes } from '../notes/notes.ts';
import { commandStem, isKnownCommand } from '../vocabulary/commands.ts';

/** How many lines of the examples are in a programming language, and how many are commands. */
export interface BodyShape {
  sampleLines: number;
  shellLines: number;
}

/** What a skill is about. */
export interface Purpose {
  name: string;
  /** It teaches the agent to write code, so that its packages and variables are the user's project's. */
  teaches: boolean;
  /** Its samples are code that the agent runs to do the job. */
  runsSamples: boolean;
  /** Its author lists commands, and so probably left out the others on purpose. */
  declaresCommands: boolean;
  /** Whether its name holds the command. */
  isNamed(command: string): boolean;
  /** Whether its name or description does. */
  isTopic(command: string): boolean;
  /** Whether the command comes from outside: it is well known, or an install line brings it. */
  isInstalled(command: string): boolean;
}

const BUILDS =
  /\b(?:build(?:ing|s)?|develop(?:ers?|ing)?|implement\w*|integrat\w+|framework|library|sdk|expert|patterns?|best practices|writ(?:e|ing)|scaffold\w*|architect\w*|guid(?:e|ance)|set(?:ting)? up|configur\w+|applications?|deploy\w*|projects?|add(?:ing)?|code)\b/i;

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
  { sampleLines, shellLines }: BodyShape,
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
  const isJob =
    count(JOB) +
      Number(notes.occurrences.some(({ name, role }) => role === 'sample' && DATA_PACKAGES.has(name))) >
    2 * forProject;
  const languages = new Set(notes.files.listed.flatMap((path) => LANGUAGE_PAGE.exec(path)?.[1] ?? []));
  const teaches =
    !hasScripts &&
    (languages.size >= 3 ||
      (!isJob && sampleLines >= 20 && sampleLines > shellLines && BUILDS.test(skill.description)));
  // Beside curl, samples show the same calls in other languages.
  const showsCurl = notes.occurrences.some(({ name, role }) => name === 'curl' && role === 'shown');
  const runsSamples = isJob || (!teaches && forProject === 0 && !showsCurl && sampleLines > shellLines);
  return {
    name: skill.name,
    teaches,
    runsSamples,
    declaresCommands: skill.needs.some(({ kind }) => kind === 'command' || kind === 'any-command'),
    isNamed,
    isTopic: (command) => isNamed(command) || description.includes(` ${command} `),
    isInstalled: (command) => isKnownCommand(command, notes.catalog) || installed.has(commandStem(command)),
  };
}
