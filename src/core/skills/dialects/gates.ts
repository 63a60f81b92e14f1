import { valueAt } from '../../files/data.ts';
import { needKey, type Need } from '../need.ts';
import type { SkillDefinition } from '../skill.ts';
import { asMappings, blocksOf, isOpenClaws, statements, type Blocks } from './blocks.ts';
import { readCodexTools } from './codex.ts';
import type { Declared } from './declare.ts';
import { readAlternatives } from './dependencies.ts';
import { child, entriesOf, isEmpty, keysOf, looseKey, report, textOf, textsOf, type Field } from './field.ts';
import { namesSystems, readArchitectures, readSystems } from './platforms.ts';
import { flagOf, meantKey } from './read-object.ts';
import { readRecipes } from './recipes.ts';
import { readKind, readRequires } from './requires.ts';
import { joinRanges } from './specifier.ts';

type Gates = Pick<
  SkillDefinition,
  'needs' | 'recipes' | 'os' | 'arch' | 'always' | 'key' | 'primaryEnv' | 'homepage' | 'version' | 'author'
>;

/** Each place that states one of these keys. */
type Stated = (...keys: string[]) => Field[];

const REQUIRES = ['requires', 'require', 'requirements', 'prerequisites', 'dependencies'];
// Lists that say what they are without a `requires` around them.
const BARE_LISTS = [
  'bins',
  'requiredbins',
  'requiredcommands',
  'requiredenv',
  'requiredenvvars',
  'requiredenvironmentvariables',
  'optionalenv',
  'optionalbins',
];

// Every key that `readStated` looks at.
const GATE_KEYS = [
  ...REQUIRES,
  ...BARE_LISTS,
  ...'config anybins env platforms platform install os arch always primaryenv'.split(' '),
];

const KNOWN = new Set([...REQUIRES, ...BARE_LISTS, 'metadata']);

/** What a skill's files ask of the machine, in whichever dialect. For a single value, the first file wins. */
export function readGates(roots: Field[], codex?: Field): Gates {
  const files = roots.map(blocksOf);
  const written = new Set(files.flatMap((blocks) => [...blocks.vendors, ...blocks.general].flatMap(keysOf)));
  const stated: Stated = (...keys) =>
    keys.some((key) => written.has(key)) ? files.flatMap((blocks) => statements(blocks, ...keys)) : [];
  const text = (key: string): string | undefined => stated(key).map(textOf).find(Boolean);
  const about = { homepage: text('homepage'), version: text('version'), author: text('author') };
  files.forEach(reportSlips);
  // Most skills state nothing, and this finds that out at once.
  const isSilent = !codex && !GATE_KEYS.some((key) => written.has(key));
  const vendors = files.flatMap((blocks) => blocks.vendors);
  const gates = isSilent ? { needs: [], recipes: [], os: [], arch: [] } : readStated(stated, vendors, codex);
  return { ...gates, key: text('skillkey'), ...about };
}

function readStated(stated: Stated, vendors: Field[], codex?: Field): Gates {
  const declared: Declared = { needs: [], recipes: [] };
  const requires = REQUIRES.flatMap((key) => stated(key)).flatMap((field) =>
    textOf(field)?.startsWith('{') ? asMappings(field) : [field],
  );
  for (const field of requires) readRequires(field, declared);
  for (const key of BARE_LISTS) {
    const configured = key.endsWith('env')
      ? stated('config').flatMap((config) => child(config, key) ?? [])
      : [];
    for (const field of [...stated(key), ...configured]) if (!isEmpty(field)) readKind(key, field, declared);
  }
  for (const field of stated('anybins')) readAlternatives(field, declared);
  // Beside `requires` and not in it, `env` also lists variables that only tune a skill.
  for (const block of vendors) {
    const env = child(block, 'env');
    if (env && Array.isArray(env.value)) readKind('env', env, declared, true);
  }

  readCodexTools(codex, declared);

  const within = (...keys: string[]): Field[] => requires.flatMap((field) => child(field, ...keys) ?? []);
  const platforms = [...stated('platforms', 'platform'), ...within('platforms', 'platform')].filter(
    namesSystems,
  );
  const firstStated = (fields: Field[]): Field | undefined => fields.find((field) => !isEmpty(field));
  return {
    needs: markGates(mergeNeeds(declared.needs), vendors[0]),
    recipes: [
      ...declared.recipes,
      ...[...stated('install'), ...within('install')].flatMap((field) => readRecipes(field)),
    ],
    os: readSystems(firstStated([...stated('os'), ...within('os'), ...platforms])),
    arch: readArchitectures(firstStated([...stated('arch'), ...within('arch')])),
    // A top-level `always` is other tools' word for "keep it in the prompt".
    always: vendors.some((block) => flagOf(child(block, 'always')?.value)) || undefined,
    primaryEnv: textsOf([...stated('primaryenv'), ...within('primaryenv')][0])[0],
  };
}

// A misspelt `dependencies` would otherwise pass for a skill that needs nothing.
function reportSlips({ vendors, general }: Blocks): void {
  for (const block of [...vendors, ...general]) {
    for (const [written, field] of entriesOf(block)) {
      if (typeof field.value !== 'object' || isEmpty(field) || KNOWN.has(looseKey(written))) continue;
      const meant = meantKey(written, ['requires', 'dependencies', 'metadata']);
      if (meant) report(field, 'unreadable', 'skills.misspeltKey', { meant });
      else if (vendors.includes(block) && /^requir/i.test(written))
        report(field, 'uncheckable', 'skills.unreadKey');
    }
  }
}

function markGates(needs: Need[], vendor: Field | undefined): Need[] {
  if (!vendor || !isOpenClaws(vendor)) return needs;
  // To OpenClaw a key has one spelling.
  const listed = (key: string): string[] =>
    textsOf({ ...vendor, value: valueAt(vendor.value, 'requires', key) });
  const names = new Set([...['bins', 'env', 'config'].flatMap(listed), listed('anyBins').join('|')]);
  return needs.map((need) => (names.has(need.name) ? { ...need, gate: true } : need));
}

function mergeNeeds(needs: Need[]): Need[] {
  const merged = new Map<string, Need>();
  for (const need of needs) {
    const key = needKey(need) + (need.kind === 'package' ? (need.manager ?? '') : '') + (need.marker ?? '');
    const earlier = merged.get(key);
    const wanted = joinRanges(earlier?.wanted, need.wanted, need.kind === 'python' ? 'pep440' : 'semver');
    merged.set(key, { ...need, ...earlier, required: need.required || earlier?.required === true, wanted });
  }
  return [...merged.values()];
}
