import type { Need, NeedKind } from '../skills/need.ts';

const NOUNS: Partial<Record<NeedKind, string>> = {
  'any-command': 'one of the commands',
  python: 'the Python package',
  node: 'the Node package',
  env: 'the variable',
};

/** "the Python package PyYAML". */
export function describeNeed({ kind, name }: Pick<Need, 'kind' | 'name'>): string {
  return `${NOUNS[kind] ?? `the ${kind}`} ${name.replaceAll('|', ', ')}`;
}
