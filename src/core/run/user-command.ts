import { basename, resolve } from 'node:path';
import { ownTools } from './parameters.ts';
import { msg } from '../messages/message.ts';
import { SkillbarError } from '../messages/errors.ts';
import { statOf } from '../files/disk.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWords } from '../text/shell-words.ts';
import type { Invocation } from './run-plan.ts';
import { missingCommand } from './missing-tools.ts';
import type { RunRequest } from './run.ts';
import type { RunTools } from './run-tools.ts';
import { usageError, usageOf } from './usage.ts';

const SYSTEM_PROGRAM = /^(?:\/usr)?\/s?bin\/|[\\/]System32[\\/]/i;

/** The user's own command, or their arguments for the skill's one tool, in the environment of a skill with no program. */
export async function userCommand(
  context: ScanContext,
  skill: Skill,
  tools: RunTools,
  request: RunRequest,
): Promise<Invocation> {
  const words = withOwnTool(skill, tools, request);
  const [name, ...args] = words;
  const parameter = name?.startsWith('-') ? name : Object.keys(request.values).map((key) => `--${key}`)[0];
  if (parameter)
    throw usageError(
      'ERR_PARAMETER_UNKNOWN',
      msg('run.own.noParameter', { skill: oneLine(skill.name), flag: oneLine(parameter) }),
      skill,
    );
  if (!name) {
    throw new SkillbarError(
      'ERR_SKILL_NOT_RUNNABLE',
      msg('run.own.noProgram', { skill: oneLine(skill.name) }),
      usageOf(skill),
      2,
    );
  }

  const file = basename(name) === name ? tools.find(name) : resolve(request.cwd ?? skill.dir, name);
  if (!(file && statOf(file)) && args.length === 0 && /\s/.test(name))
    throw new SkillbarError(
      'ERR_START_FAILED',
      msg('run.own.unknown', { name: oneLine(name, 100) }),
      msg('run.own.separateWords'),
      127,
    );
  if (!file)
    throw await missingCommand(context, name, msg('run.own.notFound', { command: oneLine(name, 100) }));
  if (!statOf(file)?.isFile())
    throw new SkillbarError(
      'ERR_START_FAILED',
      msg('run.start.notFile', { file }),
      msg('run.own.filesIn', { dir: skill.dir }),
      127,
    );
  return {
    argv: [file, ...args],
    env: {},
    shown: shellWords(words),
    source: '',
    slots: [],
    warnings: [],
    // A stranger can count on a system's own programs being there, and `shred notes.txt` is not what the user meant.
    isSkillsChoice: words !== request.args && !context.catalog.byCommand(name) && SYSTEM_PROGRAM.test(file),
  };
}

function withOwnTool(skill: Skill, tools: RunTools, { args, isForTool }: RunRequest): string[] {
  const [[first], [tool, ...others]] = [args, ownTools(skill)];
  if (first === undefined || tool === undefined) return args;
  const isDeclared = skill.needs.some(
    (need) => need.kind === 'command' && need.origin === 'declared' && need.name === first,
  );
  const isProgram = basename(first) !== first || /\s/.test(first) || tools.find(first) !== undefined;
  // `find`, `open` and `sync` are programs, and the subcommands of many a tool.
  if (isDeclared || (isProgram && !isForTool)) return args;
  if (others.length === 0) return [tool, ...args];
  const example = shellWords(['skillbar', 'invoke', skill.name, tool, ...args]);
  throw new SkillbarError(
    'ERR_USAGE',
    msg('run.own.severalTools', { skill: oneLine(skill.name), tools: oneLine([tool, ...others].join(', ')) }),
    msg('run.own.nameTool', { example: oneLine(example, 300) }),
    2,
  );
}
