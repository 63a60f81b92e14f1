import { basename } from 'node:path';
import { SkillbarError } from '../messages/errors.ts';
import type { Program, Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWords } from '../text/shell-words.ts';
import type { Bound } from './bind-values.ts';
import type { Invocation } from './invocation.ts';
import { executedValues } from './template/executed-values.ts';
import { BASE_DIR } from './template/mentions.ts';
import { parseTemplate, TemplateFault } from './template/parse-template.ts';
import { renderTemplate } from './template/render-template.ts';
import { shellScript, type ShellScript } from './template/shell-script.ts';
import { usageError } from './usage.ts';

type Template = Extract<Program, { kind: 'template' }>;

/** `shell` is the interpreter and its arguments. */
export function templateInvocation(
  skill: Skill,
  template: Template,
  shell: Invocation['argv'],
  bound: Bound[],
  args: string[],
): Invocation {
  const script = scriptOf(skill, template, bound);
  if (args.length > 0 && !script.takesArguments)
    throw usageError(
      'ERR_PARAMETER_UNKNOWN',
      `${skill.name} takes no argument "${oneLine(args[0] ?? '', 60)}": each value follows its --NAME.`,
      skill,
    );

  for (const { name, value, before, after } of script.slots) {
    const isPath = before === '/' || after === '/';
    if (value === undefined && isPath)
      throw usageError(
        'ERR_PARAMETER_MISSING',
        `${skill.name} needs --${name}: it is part of a path, which without it would name another file.`,
        skill,
      );
  }

  const executed = executedValues(
    script.slots,
    bound.map(({ parameter }) => parameter),
  );
  for (const { slot, message, accepts, accepted } of executed) {
    const isDefault = bound.find(({ parameter }) => parameter.name === slot.name)?.isDefault;
    if (!isDefault && !accepts.test(slot.value ?? ''))
      throw usageError(
        'ERR_PARAMETER_INVALID',
        `--${slot.name} must be ${accepted}. In this skill ${message}`,
        skill,
      );
  }

  // With a socket for stdin bash reads ~/.bashrc, and zsh always reads ~/.zshenv.
  const quiet = { bash: ['--norc'], zsh: ['-f'] }[basename(shell[0])] ?? [];
  return {
    argv: [shell[0], ...quiet, ...shell.slice(1), '-c', '--', script.text, oneLine(skill.name), ...args],
    env: script.env,
    shown: args.length > 0 ? `set -- ${shellWords(args)}\n${script.shown}` : script.shown,
    source: template.source,
    slots: script.slots,
    warnings: [...new Set(executed.map(({ message }) => message))].map((message) => ({
      code: 'WARN_VALUE_EXECUTED',
      severity: 'warning',
      message,
    })),
  };
}

function scriptOf(skill: Skill, template: Template, bound: Bound[]): ShellScript {
  const values = new Map([
    ...bound.map(({ parameter, value }) => [parameter.name, value] as const),
    [BASE_DIR, skill.dir],
  ]);
  try {
    return shellScript(renderTemplate(parseTemplate(template.source), values));
  } catch (error) {
    if (!(error instanceof TemplateFault)) throw error;
    throw new SkillbarError(
      'ERR_TEMPLATE_INVALID',
      `${skill.path}:${template.line + error.line - 1}: ${oneLine(error.message)}.`,
      `Mend that line. \`${shellWords(['skillbar', 'lint', skill.path])}\` checks the rest.`,
    );
  }
}
