import { posix } from 'node:path';
import { OWN_VENVS } from '../../host/python-environment.ts';
import type { Need } from '../../skills/need.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { Notes } from '../notes/notes.ts';
import { belowFolder } from '../scripts/own-paths.ts';
import type { Scripts } from '../scripts/read-scripts.ts';
import { keptEvidence } from './evidence.ts';

/** `.venv/bin/python run.py` needs that environment, whatever another Python has. An example may make its own. */
export function ownVenvOf(
  skill: SkillDefinition,
  scripts: Scripts,
  { venvs, leavesFolder, instructions }: Notes,
): Need[] {
  const makers = new Set(venvs.filter(({ path }) => !path).map(({ example }) => example));
  const uses = venvs.flatMap(({ path = '', role, example, unmarked, isAside, mayFail, at }) => {
    const inside = belowFolder(path, skill);
    const name = posix.normalize(inside);
    const isAnchored = inside !== path || /\bcd .*(?:skill|base_?dir)/i.test(instructions);
    const isOwn = inside !== path || (scripts.examples > 0 && !leavesFolder);
    const from = !isOwn ? ('project' as const) : isAnchored ? undefined : ('working' as const);
    const isPlain = role === 'shown' && unmarked !== 'passing' && !isAside && !mayFail;
    return OWN_VENVS.includes(name) && isPlain && !makers.has(example) ? { name, from, at } : [];
  });
  const [first] = uses;
  // In few of the examples, it is one way among others.
  if (!first || uses.length * 2 < scripts.examples) return [];
  const { name, from, at } = first;
  return [
    { kind: 'file', name, from, required: true, origin: 'inferred', evidence: [keptEvidence(at, name)] },
  ];
}
