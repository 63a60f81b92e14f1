import { TemplateFault } from './template/template-fault.ts';
import { oneLine } from '../text/plain-text.ts';
import { msg, type Text } from '../messages/message.ts';
import type { Problem } from '../messages/errors.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { OWN_FLAGS } from './own-flags.ts';
import { parametersOf } from './parameters.ts';
import { executedValues } from './template/executed-values.ts';
import { mentionsIn } from './template/mentions.ts';
import { parseTemplate } from './template/parse-template.ts';
import { outlineScripts } from './template/shell-script.ts';

type Fault = [code: string, message: Text, line: number];

/** What is wrong with a skill's template and its parameters, for an author. */
export function templateProblems(skill: SkillDefinition): Problem[] {
  const { program, path: file } = skill;
  const problems = parametersOf(skill)
    .filter(({ name }) => OWN_FLAGS.has(name))
    .map(({ name }): Problem => {
      const message = msg('run.lint.ownFlag', { name });
      return { code: 'WARN_PARAMETER_NAME', severity: 'warning', message, file: skill.manifest ?? file };
    });
  if (program?.kind !== 'template') return problems;

  const unique = new Map(
    findings(skill, program.source).map((finding) => [JSON.stringify(finding[1]), finding]),
  );
  for (const [code, message, line] of unique.values())
    problems.push({
      code,
      severity: code.startsWith('ERR_') ? 'error' : 'warning',
      message,
      file,
      line: program.line + line - 1,
    });
  return problems;
}

function findings(skill: SkillDefinition, source: string): Fault[] {
  try {
    const nodes = parseTemplate(source);
    const scripts = outlineScripts(nodes);
    const undeclared = mentionsIn(nodes).filter(
      ({ name, optional }) => !optional && !skill.parameters.some((parameter) => parameter.name === name),
    );
    const slots = scripts.flatMap((script) => script.slots);
    return [
      ...undeclared.map(({ name, line }): Fault => [
        'WARN_PARAMETER_UNDECLARED',
        msg('run.lint.undeclared', { slot: `{{${oneLine(name)}}}` }),
        line,
      ]),
      ...executedValues(slots, parametersOf(skill)).map(({ message, slot }): Fault => [
        'WARN_VALUE_EXECUTED',
        message,
        slot.line,
      ]),
      ...scripts
        .flatMap(({ errors }) => errors)
        .map(({ message, line }): Fault => [
          'WARN_SHELL_SYNTAX',
          msg('run.lint.syntax', { fault: oneLine(message) }),
          line,
        ]),
    ];
  } catch (error) {
    if (!(error instanceof TemplateFault)) throw error;
    return [['ERR_TEMPLATE_INVALID', msg('run.lint.unusable', { fault: error.text }), error.line]];
  }
}
