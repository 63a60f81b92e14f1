import type { Problem } from '../messages/errors.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { OWN_FLAGS } from './own-flags.ts';
import { parametersOf } from './parameters.ts';
import { executedValues } from './template/executed-values.ts';
import { mentionsIn } from './template/mentions.ts';
import { parseTemplate, TemplateFault } from './template/parse-template.ts';
import { outlineTemplate } from './template/render-template.ts';
import { shellScript } from './template/shell-script.ts';

type Finding = [code: string, message: string, line: number];

/** What is wrong with a skill's template and its parameters, for an author. */
export function templateProblems(skill: SkillDefinition): Problem[] {
  const { program, path: file } = skill;
  const problems = parametersOf(skill)
    .filter(({ name }) => OWN_FLAGS.has(name))
    .map(({ name }): Problem => {
      const message = `--${name} is one of Skillbar's own flags, so this parameter can be set only after --. Another name is easier to use.`;
      return { code: 'WARN_PARAMETER_NAME', severity: 'warning', message, file: skill.manifest ?? file };
    });
  if (program?.kind !== 'template') return problems;

  const unique = new Map(findings(skill, program.source).map((finding) => [finding[1], finding]));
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

function findings(skill: SkillDefinition, source: string): Finding[] {
  try {
    const nodes = parseTemplate(source);
    const scripts = (['yes', 'no'] as const).map((side) => shellScript(outlineTemplate(nodes, side)));
    const undeclared = mentionsIn(nodes).filter(
      ({ name, optional }) => !optional && !skill.parameters.some((parameter) => parameter.name === name),
    );
    const slots = scripts.flatMap((script) => script.slots);
    return [
      ...undeclared.map(({ name, line }): Finding => [
        'WARN_PARAMETER_UNDECLARED',
        `{{${name}}} is not among the parameters and has no default, so it is taken as a required string.`,
        line,
      ]),
      ...executedValues(slots, parametersOf(skill)).map(({ message, slot }): Finding => [
        'WARN_VALUE_EXECUTED',
        message,
        slot.line,
      ]),
      ...scripts
        .flatMap(({ errors }) => errors.slice(0, 1))
        .map(({ message, line }): Finding => [
          'WARN_SHELL_SYNTAX',
          `The script may not parse: ${message}.`,
          line,
        ]),
    ];
  } catch (error) {
    if (!(error instanceof TemplateFault)) throw error;
    return [['ERR_TEMPLATE_INVALID', `The template cannot be used: ${error.message}.`, error.line]];
  }
}
