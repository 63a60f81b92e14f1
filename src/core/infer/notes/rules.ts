/** Heuristics by name, in order of precedence. test/core/infer/rules.test.ts holds a case that each one decides. */
export type Rules<Input, Outcome> = Record<string, (input: Input) => Outcome | false | undefined>;

/** What the first rule that applies says. */
export function decide<Input, Outcome>(rules: Rules<Input, Outcome>, input: Input): Outcome | undefined {
  for (const name in rules) {
    const outcome = rules[name]?.(input);
    if (outcome) return outcome;
  }
  return undefined;
}
