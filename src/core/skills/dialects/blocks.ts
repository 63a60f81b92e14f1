import JSON5 from 'json5';
import { LIMITS } from '../limits.ts';
import { readYaml } from '../syntax/read-yaml.ts';
import { isMapping } from '../../files/data.ts';
import { child, entriesOf, itemsOf, looseKey, report, type Field } from './field.ts';

/** The mappings of one file that may hold OpenClaw's keys. */
export interface Blocks {
  /** `metadata.openclaw` and its older names, the one that counts first. */
  vendors: Field[];
  /** `metadata` itself, and the top level. */
  general: Field[];
}

const VENDORS = ['openclaw', 'clawdbot', 'moltbot', 'clawdis', 'clawdhub', 'clawhub'];
const MAY_REQUIRE = /^\s*\{|requires|bins|dependencies|\bos\b/i;

export function blocksOf(root: Field): Blocks {
  const top = entriesOf(root);
  const dotted = top.filter(([key]) => /^metadata\./i.test(key)).map(([key, field]) => undotted(key, field));
  const holders = [...asMappings(child(root, 'metadata')), ...dotted];
  const vendors = [...holders.flatMap(entriesOf), ...top.filter(([key]) => rank(key) < VENDORS.length)]
    .filter(([key, field]) => rank(key) < VENDORS.length || child(field, 'requires'))
    .sort(([a], [b]) => rank(a) - rank(b))
    .flatMap(([, field]) => asMappings(field));
  const [first] = vendors;
  if (first && holders.length > 0 && !isOpenClaws(first) && child(first, 'requires', 'os'))
    report(first, 'advice', 'skills.otherVendor');
  return { vendors, general: [...holders, root] };
}

/** OpenClaw itself reads this block. */
export function isOpenClaws({ path }: Field): boolean {
  return /^metadata\.(openclaw|clawdbot)$/.test(path.join('.'));
}

/** Each place that states this key. Of the vendors' blocks, which repeat one another, only the first counts. */
export function statements({ vendors, general }: Blocks, ...keys: string[]): Field[] {
  const vendor = vendors.map((block) => child(block, ...keys)).find(Boolean);
  return [vendor, ...general.map((block) => child(block, ...keys))].filter((field) => field !== undefined);
}

/** A mapping, a string of JSON, or a list of either. */
export function asMappings(field: Field | undefined): Field[] {
  return itemsOf(field).flatMap((item) => {
    const value = typeof item.value === 'string' ? parseEmbedded(item.value) : item.value;
    if (isMapping(value)) return [value === item.value ? item : { ...item, value }];
    if (typeof item.value === 'string' && MAY_REQUIRE.test(item.value))
      report(item, 'unreadable', 'skills.notJson');
    return [];
  });
}

function parseEmbedded(text: string): unknown {
  try {
    if (!text.trimStart().startsWith('{')) return readYaml(text).data;
    const data: unknown = JSON5.parse(text);
    return depthOf(data, 0) > LIMITS.yamlDepth ? undefined : data;
  } catch {
    return undefined;
  }
}

function depthOf(value: unknown, above: number): number {
  if (typeof value !== 'object' || value === null || above > LIMITS.yamlDepth) return above;
  return Object.values(value).reduce(
    (deepest: number, inner) => Math.max(deepest, depthOf(inner, above + 1)),
    above,
  );
}

/** `metadata.openclaw: …` as the `metadata` that it stands for. */
function undotted(key: string, field: Field): Field {
  const steps = key.split('.', LIMITS.yamlDepth).slice(1);
  return { ...field, value: steps.reduceRight((value, step) => ({ [step]: value }), field.value) };
}

function rank(key: string): number {
  const index = VENDORS.indexOf(looseKey(key));
  return index === -1 ? VENDORS.length : index;
}
