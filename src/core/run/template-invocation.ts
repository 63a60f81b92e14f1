import { basename } from 'node:path';
import { TemplateFault } from './template/template-fault.ts';
import { msg } from '../messages/message.ts';
import { distinct } from '../messages/speaker.ts';
import { SkillbarError } from '../messages/errors.ts';
import type { Program, Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWords } from '../text/shell-words.ts';
import type { Bound } from './bind-values.ts';
import type { Invocation } from './run-plan.ts';
import { executedValues } from './template/executed-values.ts';
import { BASE_DIR } from './template/mentions.ts';
import { parseTemplate } from './template/parse-template.ts';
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
      msg('run.parameter.noArgument', { skill: oneLine(skill.name), word: oneLine(args[0] ?? '', 60) }),
      skill,
    );

  for (const { name, value, before, after } of script.slots) {
    const isPath = before === '/' || after === '/';
    if (value === undefined && isPath)
      throw usageError(
        'ERR_PARAMETER_MISSING',
        msg('run.parameter.inPath', { skill: oneLine(skill.name), name: oneLine(name ?? '') }),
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
        msg('run.parameter.executed', { name: oneLine(slot.name ?? ''), accepted, message }),
        skill,
      );
  }

  // With a socket for stdin bash reads ~/.bashrc, and zsh always reads ~/.zshenv.
  const quiet = { bash: ['--norc'], zsh: ['-f'] }[basename(shell[0], '.exe')] ?? [];
  const shown = args.length > 0 ? `set -- ${shellWords(args)}\n${script.shown}` : script.shown;
  // Git Bash reads its command line by rules of its own, which halve backslashes and expand wildcards.
  const isGitBash = shell[0].endsWith('.exe');
  const words = isGitBash
    ? ['eval "$SKILLBAR_SCRIPT"', oneLine(skill.name)]
    : [script.text, oneLine(skill.name), ...args];
  return {
    argv: [shell[0], ...quiet, ...shell.slice(1), '-c', '--', ...words],
    env: {
      ...script.env,
      ...(isGitBash && { SKILLBAR_SCRIPT: `set -- ${shellWords(args)}; ${script.text}` }),
    },
    shown,
    source: template.source,
    slots: script.slots,
    warnings: distinct(executed.map(({ message }) => message)).map((message) => ({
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
      msg('run.template.faultAt', {
        file: skill.path,
        line: template.line + error.line - 1,
        fault: error.text,
      }),
      msg('run.template.mend', { command: shellWords(['skillbar', 'lint', skill.path]) }),
    );
  }
}
