import type { SkillDefinition } from '../../skills/skill.ts';
import type { Notes } from '../notes/notes.ts';
import { commandStem, isKnownCommand } from '../vocabulary/commands.ts';

/** How many lines of the examples are in a programming language, and how many are commands. */
export interface BodyShape {
  sampleLines: number;
  shellLines: number;
}

/** What a skill is about. */
export interface Subject {
  name: string;
  /** It teaches the agent to write code, so that its packages and variables are the user's project's. */
  teaches: boolean;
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

export function subjectOf(
  skill: SkillDefinition,
  { sampleLines, shellLines }: BodyShape,
  notes: Notes,
): Subject {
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
  return {
    name: skill.name,
    teaches: !hasScripts && sampleLines >= 20 && sampleLines > shellLines && BUILDS.test(skill.description),
    declaresCommands: skill.needs.some(({ kind }) => kind === 'command' || kind === 'any-command'),
    isNamed,
    isTopic: (command) => isNamed(command) || description.includes(` ${command} `),
    isInstalled: (command) => isKnownCommand(command, notes.catalog) || installed.has(commandStem(command)),
  };
}
