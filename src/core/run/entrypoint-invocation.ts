import { shellWords } from '../text/shell-words.ts';
import type { Bound } from './bind-values.ts';
import type { Invocation } from './run-plan.ts';
import { parameterNamed } from './parameters.ts';

/** `start` is the interpreter and the script, or an executable. */
export function entrypointInvocation(
  start: Invocation['argv'],
  source: string,
  bound: Bound[],
  args: string[],
): Invocation {
  const argv: Invocation['argv'] = [...start, ...argumentsOf(args, bound)];
  const env = Object.fromEntries(
    bound.map(({ parameter, value }) => [
      `SKILLBAR_PARAM_${parameter.name.toUpperCase().replace(/\W/g, '_')}`,
      String(value),
    ]),
  );
  return { argv, env, shown: shellWords(argv), source, slots: [], warnings: [] };
}

/** The arguments in their order, each parameter among them with its checked value, and then the other parameters. */
function argumentsOf(args: string[], bound: Bound[]): string[] {
  const pending = new Map(bound.map((entry) => [entry.parameter, entry]));
  const result: string[] = [];
  const ahead = [...args];
  for (let word = ahead.shift(); word !== undefined; word = ahead.shift()) {
    const [, name = '', equals] = /^--([^=]+)(=)?/.exec(word) ?? [];
    const parameter = parameterNamed([...pending.keys()], name);
    const entry = parameter && pending.get(parameter);
    if (!entry) {
      result.push(word);
      continue;
    }
    pending.delete(entry.parameter);
    if (!equals && typeof entry.value === 'string') ahead.shift();
    result.push(...wordsOf(entry, equals !== undefined));
  }
  return [...result, ...[...pending.values()].flatMap((entry) => wordsOf(entry, false))];
}

function wordsOf({ parameter: { name }, value }: Bound, joined: boolean): string[] {
  if (typeof value === 'boolean') return value ? [`--${name}`] : [];
  return joined ? [`--${name}=${value}`] : [`--${name}`, value];
}
