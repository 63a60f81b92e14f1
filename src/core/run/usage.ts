import stringWidth from 'string-width';
import { SkillbarError, type ErrorCode } from '../messages/errors.ts';
import type { Parameter, SkillDefinition } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { OWN_FLAGS } from './own-flags.ts';
import { parametersOf } from './parameters.ts';

const MAX_EXAMPLES = 3;

/** A fault in the parameters, followed by the skill's usage. */
export function usageError(code: ErrorCode, cause: string, skill: SkillDefinition): SkillbarError {
  return new SkillbarError(code, oneLine(cause), usageOf(skill), 2);
}

export function usageOf(skill: SkillDefinition): string {
  const start = `skillbar invoke ${shellWord(oneLine(skill.name))}`;
  if (!skill.program) return `Usage: ${start} -- COMMAND [ARGS...]`;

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
  const rows = parameters.map((parameter) =>
    `  ${flagOf(parameter)}${' '.repeat(width - stringWidth(flagOf(parameter)))}  ${noteOf(parameter)}`.trimEnd(),
  );
  const examples = skill.examples
    .slice(0, MAX_EXAMPLES)
    .map(
      ({ args }) =>
        `Example: ${line(Object.entries(args).map(([name, value]) => [name, value === true ? `--${name}` : `--${name} ${shellWord(String(value))}`]))}`,
    );
  return [`Usage: ${synopsis}`, ...rows, ...examples].join('\n');
}

function flagOf({ name, type, values = [] }: Parameter): string {
  const placeholder = { string: 'TEXT', number: 'NUMBER', path: 'PATH', boolean: '', enum: values.join('|') }[
    type
  ];
  return oneLine(`--${name} ${placeholder}`);
}

function noteOf({ description = '', required, default: fallback }: Parameter): string {
  const state = required
    ? '(required)'
    : fallback === undefined
      ? ''
      : `(default: ${JSON.stringify(fallback)})`;
  return oneLine(`${oneLine(description, 200)} ${state}`);
}
