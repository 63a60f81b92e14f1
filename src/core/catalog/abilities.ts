import rows from '../../../resources/catalog/abilities.json';

/** Something that a skill may use, and that a working tool may still lack. */
export type Ability = AbilityBase &
  (
    | {
        /** An option of GNU's, which `entry` of the catalog brings. */ lacks: 'option';
        entry: string;
        ask: Ask;
      }
    | {
        /** Another system's or shell's own. Nothing brings it: the skill must change. */ lacks: 'form';
        instead?: string;
        ask: Ask;
      }
    | {
        lacks: 'feature';
        entry?: string;
        /** The package that adds it to Debian's build. */ apt?: string;
        ask: Ask;
      }
    | { lacks: 'sign-in'; ask: Ask; fix: string[]; /** Any of these signs it in. */ variables: string[] }
    | { lacks: 'browser'; driver: 'playwright' | 'puppeteer'; browser: string; fix: string[] }
    | {
        /** A program or a Python package that the tool uses, and does not bring. */ lacks: 'companion';
        kind: 'command' | 'python';
        name: string;
      }
  );

interface AbilityBase {
  /** As the user reads it: `sed -i`, `drawtext`. */
  id: string;
  /** Commands, or libraries by their package's name. */
  tools: string[];
  /** Matches the words of a use, joined by spaces. */
  used: string;
  /** Matches a use that shows that the skill does without it: a fallback for BSD, a browser of its own. */
  excused?: string;
  source: string;
}

/** A fixed, read-only question that cannot prompt. */
export interface Ask {
  args: string[];
  /** Matches the output when the tool has the ability. Without it and `no`, exit code 0 says so. */
  yes?: string;
  /** Matches the output when it lacks it. Any other failure then proves nothing. */
  no?: string;
  network?: boolean;
  /** Whose change voids the answer, besides the tool's own file. */
  files?: string[];
}

/** A row with `each` stands for one ability a word, which takes the place of every `{}`. */
export type AbilityRow = Ability & { each?: string[] };

let abilities: Ability[] | undefined;
let byTool: Map<string, { id: string; pattern: RegExp }[]> | undefined;

function allAbilities(): Ability[] {
  return (abilities ??= (rows as AbilityRow[]).flatMap(
    (row) =>
      row.each?.map((word) => JSON.parse(JSON.stringify(row).replaceAll('{}', word)) as Ability) ?? row,
  ));
}

export function abilityNamed(id: string): Ability | undefined {
  return allAbilities().find((ability) => ability.id === id);
}

/** The package that adds an ability to Debian's build of its tool. Debian writes `-` where a tool writes `_`. */
export function addOnOf(id: string): string | undefined {
  const ability = abilityNamed(id);
  return ability?.lacks === 'feature' ? ability.apt?.replaceAll('_', '-') : undefined;
}

export function addOns(): string[] {
  return allAbilities().flatMap(({ id }) => addOnOf(id) ?? []);
}

/**
 * The ids of the abilities that one use of a tool takes, and with `!` before it of those that it excuses.
 * `words` are a command's arguments, the names of a library's calls and their options, or a piece of shell syntax.
 */
export function abilitiesUsed(tool: string, words: readonly string[]): string[] {
  if (!byTool) {
    byTool = new Map();
    for (const { id, tools, used, excused } of allAbilities()) {
      const rules = [{ id, pattern: new RegExp(used) }];
      if (excused) rules.push({ id: `!${id}`, pattern: new RegExp(excused) });
      for (const name of tools) byTool.set(name, [...(byTool.get(name) ?? []), ...rules]);
    }
  }
  const rules = byTool.get(tool);
  if (!rules) return [];
  const text = words.join(' ');
  return rules.filter(({ pattern }) => pattern.test(text)).map(({ id }) => id);
}
