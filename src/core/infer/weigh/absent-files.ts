import type { Need } from '../../skills/need.ts';
import { keptEvidence } from './evidence.ts';
import type { AbsentFile } from '../scripts/read-scripts.ts';

const ORDERS_READING = /\b(?:must|first|before|always|required|prerequisites?|mandatory)\b|必须|先/i;
const POINTS_ELSEWHERE = /\b(?:see also|related|instead|if|optional|for more)\b/i;

/** The skill's own files that are not there. A script that it runs is required; further reading is a mention. */
export function absentFiles(references: AbsentFile[]): Need[] {
  const needs = new Map<string, Need>();
  // One command quoted in prose may be meant for the user's repository, so the words around it decide.
  const lines = new Set(references.filter(({ use }) => use !== 'link').map(({ at }) => at.line));
  const isLoneQuote = lines.size === 1 && references.some(({ use }) => use === 'named');
  for (const reference of references) {
    const required = isRequired(reference) && !(isLoneQuote && reference.use === 'run' && !reference.sure);
    const known = needs.get(reference.path);
    if (known && (known.required || !required)) continue;
    const name = reference.path;
    needs.set(name, {
      kind: 'file',
      name,
      required,
      origin: 'inferred',
      evidence: [keptEvidence(reference.at, name)],
    });
  }
  return [...needs.values()];
}

function isRequired({ path, use, role, sure, at }: AbsentFile): boolean {
  if (role === 'mention') return false;
  if (use === 'run') return true;
  if (POINTS_ELSEWHERE.test(at.text)) return false;
  if (use === 'named') return sure || /\b(?:run|execute|use|call) /i.test(at.text);
  // A link to another skill in a list or a table is an index; in a sentence, it is part of the instructions.
  const isIndex = /^\s*(?:\||[-*+] +\**\[)/.test(at.text);
  return (
    ORDERS_READING.test(at.text.replace(/\[[^\]]*\]\([^)]*\)/g, '')) ||
    (path.endsWith('/SKILL.md') && !isIndex)
  );
}
