import stringWidth from 'string-width';
import { lines, msg, sentences, type Text } from '../messages/message.ts';
import { SkillbarError, type ErrorCode } from '../messages/errors.ts';
import type { Parameter, SkillDefinition } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { OWN_FLAGS } from './own-flags.ts';
import { ownTools, parametersOf } from './parameters.ts';

const MAX_EXAMPLES = 3;

/** A fault in one parameter's value, which a form can show beside it. */
export class ParameterError extends SkillbarError {
  /** The cause with no flag in it. */
  readonly fault: Text;

  constructor(
    readonly parameter: string,
    cause: Text,
    skill: SkillDefinition,
    { code = 'ERR_PARAMETER_INVALID', fault = cause }: { code?: ErrorCode; fault?: Text } = {},
  ) {
    super(code, cause, usageOf(skill), 2);
    this.fault = fault;
  }
}

/** A fault in the parameters, followed by the skill's usage. */
export function usageError(code: ErrorCode, cause: Text, skill: SkillDefinition): SkillbarError {
  return new SkillbarError(code, cause, usageOf(skill), 2);
}

export function usageOf(skill: SkillDefinition): Text {
  const start = `skillbar invoke ${shellWord(oneLine(skill.name))}`;
  if (!skill.program) {
    const tools = ownTools(skill).map((tool) => shellWord(oneLine(tool)));
    const forms = tools.length === 1 ? ['ARGS...'] : tools.map((tool) => `${tool} [ARGS...]`);
    return lines(
      [...forms, '-- COMMAND [ARGS...]'].map((form) => msg('run.usage', { line: `${start} ${form}` })),
    );
  }

  const parameters = parametersOf(skill);
  const line = (words: [name: string, text: string][]): string => {
    const clashing = words.filter(([name]) => OWN_FLAGS.has(name));
    const ordered = [
      ...words.filter((word) => !clashing.includes(word)),
      ...(clashing.length > 0 ? [['', '--'], ...clashing] : []),
    ];
    return oneLine([start, ...ordered.map(([, text]) => text)].join(' '));
  };
  const synopsis = line([
    ...(skill.program.kind === 'entrypoint' ? [['', '[ARGS...]'] as [string, string]] : []),
    ...parameters.map((parameter): [string, string] => [
      parameter.name,
      parameter.required ? flagOf(parameter) : `[${flagOf(parameter)}]`,
    ]),
  ]);

  const width = Math.max(0, ...parameters.map((parameter) => stringWidth(flagOf(parameter))));
  const rows = parameters.map((parameter) => {
    const [flag, note] = [flagOf(parameter), noteOf(parameter)];
    return note
      ? msg('run.usage.row', { flag: flag + ' '.repeat(width - stringWidth(flag)), note })
      : `  ${flag}`;
  });
  const examples = skill.examples
    .slice(0, MAX_EXAMPLES)
    .map(({ args }) =>
      line(
        Object.entries(args).map(([name, value]) => [
          name,
          value === true ? `--${name}` : `--${name} ${shellWord(String(value))}`,
        ]),
      ),
    );
  return lines([
    msg('run.usage', { line: synopsis }),
    ...rows,
    ...examples.map((line) => msg('run.usage.example', { line })),
  ]);
}

function flagOf({ name, type, values = [] }: Parameter): string {
  const placeholder = { string: 'TEXT', number: 'NUMBER', path: 'PATH', boolean: '', enum: values.join('|') }[
    type
  ];
  return oneLine(`--${name} ${placeholder}`);
}

function noteOf({
  description = '',
  required,
  default: fallback,
  aliases,
  forbid,
}: Parameter): Text | undefined {
  const state = required
    ? msg('run.usage.required')
    : fallback !== undefined && msg('run.usage.default', { value: oneLine(JSON.stringify(fallback)) });
  const about = oneLine(description, 200);
  const also =
    aliases && msg('run.usage.also', { flags: oneLine(aliases.map((alias) => `--${alias}`).join(', ')) });
  const never = forbid && msg('run.usage.never', { values: oneLine(forbid.join(', '), 200) });
  return about || state || also || never ? sentences(about, state, also, never) : undefined;
}
