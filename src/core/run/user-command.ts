import { basename, resolve } from 'node:path';
import { SkillbarError } from '../messages/errors.ts';
import { statOf } from '../files/disk.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWords } from '../text/shell-words.ts';
import type { Invocation } from './invocation.ts';
import { missingCommand } from './missing-tools.ts';
import type { RunRequest } from './run.ts';
import type { RunTools } from './run-tools.ts';
import { usageError, usageOf } from './usage.ts';

/** The user's own command, in the environment of a skill that is only instructions. */
export async function userCommand(
  context: ScanContext,
  skill: Skill,
  tools: RunTools,
  request: RunRequest,
): Promise<Invocation> {
  const [name, ...args] = request.args;
  const parameter = name?.startsWith('-') ? name : Object.keys(request.values).map((key) => `--${key}`)[0];
  if (parameter)
    throw usageError(
      'ERR_PARAMETER_UNKNOWN',
      `${skill.name} is instructions for an agent, and has no parameter ${parameter}.`,
      skill,
    );
  if (!name) {
    throw new SkillbarError(
      'ERR_SKILL_NOT_RUNNABLE',
      `${oneLine(skill.name)} has what it needs, but it is instructions for an agent, with no program to run. Give it a command of your own.`,
      usageOf(skill),
      2,
    );
  }

  const file = basename(name) === name ? tools.find(name) : resolve(request.cwd ?? skill.dir, name);
  if (!(file && statOf(file)) && args.length === 0 && /\s/.test(name))
    throw new SkillbarError(
      'ERR_START_FAILED',
      `No program is named "${oneLine(name, 100)}".`,
      "Give the command and its arguments as separate words. For a line of shell, use -- sh -c 'LINE'.",
      127,
    );
  if (!file) throw await missingCommand(context, name, 'You asked for');
  if (!statOf(file)?.isFile())
    throw new SkillbarError(
      'ERR_START_FAILED',
      `${file} is not a file.`,
      `The skill's own files are in ${skill.dir}.`,
      127,
    );
  return {
    argv: [file, ...args],
    env: {},
    shown: shellWords(request.args),
    source: '',
    slots: [],
    warnings: [],
  };
}
