import type { AgentView } from './agent-views.ts';
import type { Root } from '../model/view.ts';
import type { LoadedSkill } from '../../skills/load/load-skills.ts';
import { msg, type Text } from '../../messages/message.ts';
import { AGENTS } from '../agent.ts';
import type { Standing } from '../../skills/skill.ts';
import type { Sighting } from '../../skills/walk-folder.ts';

export interface Entry {
  sighting: Sighting;
  skill: LoadedSkill;
}

/** What one agent, in one project or workspace, makes of a skill. */
export interface Placement {
  path: string;
  view: AgentView;
  root: Root;
  project?: string;
  standing: Standing;
  /** Why the agent never loads it where it lies, and what would help, as it is said of so many agents. */
  unreached?: (agents: number) => Text;
  /** That is because its folder holds too many skills. */
  crowdedOut?: boolean;
}

export const ACTIVE: Standing = { kind: 'active' };
const RANKS = { active: 0, disabled: 1, shadowed: 2, refused: 3 };

/** Applies an agent's reach, limits, precedence and settings to the skills in its folders. */
export function standingsIn(view: AgentView, entriesIn: (dir: string) => Entry[]): Placement[] {
  const found = view.roots.map((root) => ({ root, entries: entriesIn(root.dir) }));
  if (view.projectOnly && !found.some(({ root, entries }) => root.project && entries.length > 0)) return [];
  const rated = ([] as Rated[]).concat(...found.map(({ root, entries }) => rate(view, root, entries)));

  // A skill that the agent does not load takes a name only from its like.
  const winners = new Map<string, string>();
  for (const { name, path } of rated.filter(({ loads }) => loads).concat(rated)) {
    if (name !== undefined && !winners.has(name)) winners.set(name, path);
  }
  for (const placement of rated) {
    const winner = placement.name === undefined ? undefined : winners.get(placement.name);
    if (winner !== undefined && winner !== placement.path) placement.standing = { kind: 'shadowed', winner };
  }
  return view.projectOnly ? rated.filter(({ root }) => root.project) : rated;
}

export function bestOf(placed: Placement[]): Placement | undefined {
  let [best] = placed;
  for (const other of placed)
    if (best && RANKS[other.standing.kind] < RANKS[best.standing.kind]) best = other;
  return best;
}

export function bestStanding(placed: Placement[]): Standing {
  return bestOf(placed)?.standing ?? ACTIVE;
}

interface Rated extends Placement {
  /** The name for which it competes. */
  name?: string;
  loads: boolean;
}

function rate(view: AgentView, root: Root, entries: Entry[]): Rated[] {
  const ordered = view.orderKey ? sortedBy(view.orderKey, entries) : entries;
  let seen = 0;
  let loaded = 0;
  const rated = ordered.map(({ sighting, skill: { definition, quirks, bytes } }): Rated => {
    const beyond = whyUnreached(view, root, sighting, bytes);
    const crowded = beyond ? undefined : view.whyCrowdedOut?.(seen++, loaded);
    const refused = quirks.some(({ kind }) => AGENTS[view.agent].refuses?.includes(kind));
    const loads = !beyond && !crowded && definition.readable !== 'no' && !refused;
    if (loads) loaded++;
    const competes = !root.namespaced && !root.off && definition.readable !== 'no';
    const off = root.off ?? view.whyOff?.(definition, root, sighting);
    return {
      path: definition.path,
      view,
      root,
      project: root.project,
      standing: off ? { kind: 'disabled', reason: off } : ACTIVE,
      name: competes ? view.nameOf?.(definition, sighting) : undefined,
      unreached: beyond ?? (crowded ? () => crowded : undefined),
      crowdedOut: crowded !== undefined,
      loads,
    };
  });
  return view.lastWins ? rated.reverse() : rated;
}

function sortedBy(keyOf: (sighting: Sighting) => string, entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, key: keyOf(entry.sighting) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ entry }) => entry);
}

function whyUnreached(
  view: AgentView,
  root: Root,
  sighting: Sighting,
  bytes: number,
): Placement['unreached'] {
  const depth = root.depth ?? view.depth;
  if (sighting.files.format !== 'folder') return (agents) => msg('agents.limitFormat', { agents });
  if (sighting.steps.length > depth)
    return (agents) => msg('agents.limitDepth', { agents, depth, dir: root.dir });
  const reason = view.whyUnreached?.(sighting, root, bytes);
  return reason ? () => reason : undefined;
}
