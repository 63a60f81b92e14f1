import type { Need } from '../../skills/need.ts';
import type { Notes } from '../notes/notes.ts';
import { isServiceSecret } from '../vocabulary/variables.ts';
import { RIVALS, TOOLCHAINS } from '../vocabulary/commands.ts';
import type { Candidate } from './importance.ts';

const OFFERS_CHOICE = /\b(?:providers?|back-?ends?|at least one|one of|either|whichever|any of)\b/i;

/** Where a skill can work with one service or another, the keys of those services are one need. */
export function withOneKeyOfSeveral(found: Need[], candidates: Candidate[], { instructions }: Notes): Need[] {
  const needs = withKeyOrPassword(found);
  const keys = needs.filter(
    ({ kind, name }) => kind === 'env' && isServiceSecret(name) && /_(?:API_?KEY|KEY|TOKEN)$/.test(name),
  );
  const first = keys.find(({ required }) => required);
  if (first?.kind !== 'env') return needs;
  const serviceOf = ({ name }: Need): string => name.split('_')[0] ?? name;
  const isChosen = candidates.some(
    ({ name, roles }) => roles.has('guarded') && keys.some((key) => key.name === name),
  );
  const rivals = keys.filter(
    (key) =>
      first.alternatives?.includes(key.name) ||
      (serviceOf(key) !== serviceOf(first) &&
        key.name.endsWith('_API_KEY') &&
        first.name.endsWith('_API_KEY') &&
        (isChosen || key.required) &&
        OFFERS_CHOICE.test(instructions)),
  );
  if (rivals.length === 0) return needs;
  const alternatives = [...new Set([...rivals.map(({ name }) => name), ...(first.alternatives ?? [])])];
  return needs.map((need) =>
    need === first ? { ...first, alternatives } : rivals.includes(need) ? { ...need, required: false } : need,
  );
}

/** Of rival tools that the text requires alike, and that no script starts, any one does. */
export function withOneToolOfSeveral(needs: Need[], candidates: Candidate[]): Need[] {
  const isInText = ({ kind, name, required }: Need): boolean =>
    kind === 'command' &&
    required &&
    candidates.some((each) => each.name === name && !each.roles.has('runs') && !each.roles.has('certain'));
  const rivals = RIVALS.map((group) => needs.filter((need) => group.has(need.name) && isInText(need))).find(
    ({ length }) => length > 1,
  );
  const [first] = rivals ?? [];
  if (!rivals || !first) return needs;
  // Which language's tools are needed depends on the user's project.
  if (TOOLCHAINS.has(first.name))
    return needs.map((need) => (rivals.includes(need) ? { ...need, required: false } : need));
  const anyOf = rivals.map(({ name }) => name);
  const { evidence } = first;
  const choice: Need = {
    kind: 'any-command',
    name: anyOf.join('|'),
    anyOf,
    required: true,
    origin: 'inferred',
    evidence,
  };
  return [...needs.filter((need) => !rivals.includes(need) && need.name !== choice.name), choice];
}

/** A service that takes a key or a password needs one of them. */
function withKeyOrPassword(needs: Need[]): Need[] {
  const names = new Set(needs.filter(({ kind }) => kind === 'env').map(({ name }) => name));
  return needs.map((need) => {
    const [, service, kind] = /^(\w+?)_(API_KEY|PASSWORD)$/.exec(need.name) ?? [];
    if (need.kind !== 'env' || !names.has(`${service}_API_KEY`) || !names.has(`${service}_PASSWORD`))
      return need;
    return kind === 'PASSWORD'
      ? { ...need, required: false }
      : { ...need, alternatives: [...new Set([`${service}_PASSWORD`, ...(need.alternatives ?? [])])] };
  });
}
