import type { Os } from '../../host/host.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { LoadedSkill } from '../../skills/load/load-skills.ts';
import { inFolder } from '../../skills/skill-files.ts';
import type { LoadState } from '../../skills/skill.ts';
import type { SkillLocation } from '../../skills/walk-folder.ts';
import { AGENTS, type AgentId } from '../agent.ts';
import type { Root } from '../model/view.ts';
import type { AgentView } from './agent-views.ts';
import { refusalsOn, type LoaderResult } from './loader-result.ts';

export interface Entry {
  location: SkillLocation;
  skill: LoadedSkill<LoaderResult>;
}

/** What one agent, in one project or workspace, makes of a skill. */
export interface Placement {
  path: string;
  view: AgentView;
  root: Root;
  loadState: LoadState;
  /** The name for which it competes. */
  name?: string;
  /** Why the agent never loads it where it lies, and what would help, as it is said of so many agents. */
  unreached?: (agents: number) => Text;
  /** That is because its folder holds too many skills. */
  crowdedOut?: boolean;
}

export const ACTIVE: LoadState = { kind: 'active' };
const RANKS = { active: 0, disabled: 1, shadowed: 2, refused: 3 };

/** Applies an agent's reach, limits, loader, precedence and settings to the skills in its folders. */
export function placementsIn(view: AgentView, entriesIn: (dir: string) => Entry[], os: Os): Placement[] {
  const found = view.roots.map((root) => ({ root, entries: entriesIn(root.dir) }));
  if (view.projectOnly && !found.some(({ root, entries }) => root.project && entries.length > 0)) return [];
  const placed = ([] as Placement[]).concat(
    ...found.map(({ root, entries }) => place(view, root, entries, os)),
  );

  const winners = new Map<string, string>();
  for (const placement of placed) {
    const { name, path } = placement;
    if (name === undefined) continue;
    const winner = winners.get(name);
    if (winner === undefined) winners.set(name, path);
    else if (winner !== path) placement.loadState = { kind: 'shadowed', winner };
  }
  return view.projectOnly ? placed.filter(({ root }) => root.project) : placed;
}

/** By the skill's own file, wherever it lies. */
export function stateByContent(agent: AgentId, { location, skill }: Entry, os: Os): LoadState {
  if (!isForAgents(location)) return { kind: 'refused', reason: msg('agents.limitFormat', { agents: 1 }) };
  const refusal = refusalsOn(os, location.files, skill.extra).find(({ agents }) => agents.includes(agent));
  if (refusal) return { kind: 'refused', reason: refusal.reason, line: refusal.line };
  const { unlists } = AGENTS[agent];
  const isMarked =
    unlists === 'disable-model-invocation' ? skill.extra?.isManual : skill.definition.explicitOnly;
  return unlists && isMarked ? { kind: 'active', unlisted: true } : ACTIVE;
}

export function bestOf(placed: Placement[]): Placement | undefined {
  let [best] = placed;
  for (const other of placed)
    if (best && RANKS[other.loadState.kind] < RANKS[best.loadState.kind]) best = other;
  return best;
}

function place(view: AgentView, root: Root, entries: Entry[], os: Os): Placement[] {
  const ordered = view.orderKey ? sortedBy(view.orderKey, entries) : entries;
  let seen = 0;
  let loaded = 0;
  const placed = ordered.map((entry): Placement => {
    const {
      location,
      skill: { definition, bytes },
    } = entry;
    const beyond = whyUnreached(view, root, location, bytes);
    const crowded = beyond ? undefined : view.whyCrowdedOut?.(seen++, loaded);
    const unreached = beyond ?? (crowded ? (): Text => crowded : undefined);
    const own: LoadState = unreached
      ? { kind: 'refused', reason: unreached(1) }
      : stateByContent(view.agent, entry, os);
    const loads = own.kind === 'active' && definition.readable !== 'no';
    if (loads) loaded++;
    const off = root.off ?? view.whyOff?.(definition, root, location);
    return {
      path: definition.path,
      view,
      root,
      loadState: off ? { kind: 'disabled', reason: off } : own,
      name: loads && !root.namespaced && !root.off ? view.nameOf?.(definition, location) : undefined,
      unreached,
      crowdedOut: crowded !== undefined,
    };
  });
  return view.lastWins ? placed.reverse() : placed;
}

function sortedBy(keyOf: (location: SkillLocation) => string, entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, key: keyOf(entry.location) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ entry }) => entry);
}

function isForAgents({ files }: SkillLocation): boolean {
  return files.format === 'folder' || files.command === true;
}

function whyUnreached(
  view: AgentView,
  root: Root,
  location: SkillLocation,
  bytes: number,
): Placement['unreached'] {
  const { files, steps, nested } = location;
  const { depth = view.depth, skips = view.skips ?? [] } = root;
  if (!isForAgents(location)) return (agents) => msg('agents.limitFormat', { agents });
  if (steps.length > depth) return (agents) => msg('agents.limitDepth', { agents, depth, dir: root.dir });
  const reason =
    (nested && steps.length > 0 && skips.includes('nested') && msg('agents.limitNested')) ||
    (skips.includes('hidden') && steps.some((step) => step.startsWith('.')) && msg('agents.limitHidden')) ||
    (skips.includes('linked-file') &&
      !files.bare &&
      files.path !== inFolder(files.dir, files.fileName) &&
      msg('agents.limitLink')) ||
    view.whyUnreached?.(location, root, bytes);
  return reason ? () => reason : undefined;
}
