import { isScalar, type Scalar } from 'yaml';
import { isMapping } from '../files/data.ts';
import { parseYaml } from '../files/yaml-document.ts';
import { setInYaml, valueIn } from '../files/yaml-edit.ts';
import { msg, type Text } from '../messages/message.ts';

/** Why a file is left as it is, in words that follow "because". */
export class Uneditable extends Error {
  constructor(readonly reason: Text) {
    super();
  }
}

/** Adds to the list at `path`, where a string may stand for the list, or hold the JSON of a mapping above it. */
export function addToList(yaml: string, path: string[], items: string[]): string {
  const document = parseYaml(yaml);
  for (const [depth, key] of path.slice(0, -1).entries()) {
    const above = path.slice(0, depth + 1);
    const [node, value] = [document.getIn(above, true), valueIn(document, above)];
    if (isScalar(node) && /^\s*\{/.test(node.source ?? ''))
      return addInJson(yaml, node, path.slice(depth + 1), items);
    const isEmpty = !value || (Array.isArray(value) && value.length === 0);
    if (!isMapping(value) && !isEmpty) throw new Uneditable(msg('skills.notAMapping', { key }));
  }
  const old = valueIn(document, path) || [];
  if (isMapping(old)) throw new Uneditable(msg('skills.notAList', { key: path.at(-1) ?? '' }));

  // OpenClaw reads braces as JSON5.
  return setInYaml(
    yaml,
    path,
    typeof old === 'string' && old.includes(',') ? [old, ...items].join(', ') : [old, items].flat(),
    {
      json: true,
    },
  );
}

function addInJson(yaml: string, { range, type }: Scalar, path: string[], items: string[]): string {
  const start = yaml.indexOf('{', range?.[0]);
  const end = yaml.lastIndexOf('}', (range?.[1] ?? 0) - 1) + 1;
  const quote = type === 'QUOTE_DOUBLE' ? '\\"' : '"';
  const json = addToList(yaml.slice(start, end).replaceAll(quote, '"'), path, items);
  return yaml.slice(0, start) + json.replaceAll('"', quote) + yaml.slice(end);
}
