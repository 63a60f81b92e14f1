import { basename } from 'node:path';
import { isOwnPiece } from '../integrations/own-pieces.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import { groupBy } from '../../text/group-by.ts';
import type { Host } from '../../host/host.ts';
import type { Problem } from '../../messages/errors.ts';
import type { Skill, LoadState } from '../../skills/skill.ts';
import type { SkillLocation } from '../../skills/walk-folder.ts';
import { AGENT_IDS, type AgentId } from '../agent.ts';
import type { AgentsHere } from './agents-here.ts';
import type { AgentView } from './agent-views.ts';
import { agentWarnings, limitSummaries } from './agent-warnings.ts';
import { linkNeeds, skillDirNeeds } from './placement-needs.ts';
import { refusalsOn } from './loader-result.ts';
import { ACTIVE, bestOf, stateByContent, placementsIn, type Entry, type Placement } from './placements.ts';

interface Search {
  loaded: Map<string, Entry['skill']>;
  /** Every folder that was searched. */
  folders: string[];
  locationsIn: (dir: string) => SkillLocation[];
  views: AgentView[];
  /** `--dir` or `skillDirs`, the first winning a name. */
  own: string[];
  bundled: string;
  /** `own` is all that was searched. */
  only: boolean;
  /** The agent whose verdicts alone are wanted. */
  asked?: string;
  host: Host;
}

interface Placed extends Pick<AgentsHere, 'environmentOf'> {
  skills: Skill[];
  problems: Problem[];
}

/** Joins what each skill says with where it lies: its agents, its state, and what they will make of it. */
export function placeSkills(search: Search): Placed {
  const { loaded, folders, locationsIn, views, own, bundled, only, asked, host } = search;
  const { os } = host;
  const known = new Map<string, Entry[]>();
  const entriesIn = (dir: string): Entry[] => {
    const entries =
      known.get(dir) ??
      locationsIn(dir)
        .map((location) => ({ location, skill: loaded.get(location.files.path) }))
        .filter((entry): entry is Entry => entry.skill !== undefined);
    known.set(dir, entries);
    return entries;
  };

  const everywhere = views.flatMap((view) => placementsIn(view, entriesIn, os));
  const placements = groupBy(everywhere, ({ path }) => path);
  const ownEntries = own.map(entriesIn);
  const ownWinners = winnersAmong(ownEntries);
  const isOwn = new Set(ownEntries.flat().map(({ skill }) => skill));
  const guest = only ? AGENT_IDS.find((agent) => agent === asked) : undefined;
  const bundledDir = realPathOf(bundled);

  const hasClaude = views.some(({ agent, present }) => agent === 'claude' && present);
  const firstSeen = new Map<Entry['skill'], Entry>();
  for (const entry of folders.flatMap(entriesIn))
    if (!firstSeen.has(entry.skill)) firstSeen.set(entry.skill, entry);
  const skills = [...firstSeen.values()].map((entry): Skill => {
    const { definition, extra, bare, stamp, digest } = entry.skill;
    const placed = placements.get(definition.path) ?? [];
    const rival =
      isOwn.has(entry.skill) && definition.readable !== 'no' ? ownWinners.get(definition.name) : undefined;
    const ownState: LoadState =
      rival && rival !== definition.path ? { kind: 'shadowed', winner: rival } : ACTIVE;
    const agreed = placed.length > 0 ? overallState(placed) : ownState;
    const agents = statesByAgent(placed);
    // With `--dir`, the question is what that agent would make of these skills.
    if (guest && !agents[guest]) {
      const loadState = stateByContent(guest, entry, os);
      agents[guest] = loadState.kind === 'active' && ownState !== ACTIVE ? ownState : loadState;
    }
    const heeded = placed.filter(({ view }) => view.present);
    const warnings = agentWarnings(
      definition,
      refusalsOn(os, entry.location.files, extra),
      heeded.length > 0 ? heeded : placed,
    );
    const added = [
      ...(hasClaude && !only ? linkNeeds(definition, placed, host) : []),
      ...skillDirNeeds(definition, placed, extra),
    ];
    return {
      ...definition,
      needs: added.length > 0 ? [...added, ...definition.needs] : definition.needs,
      problems: definition.problems.concat(warnings),
      agents,
      loadState: only && (agreed.kind !== 'disabled' || ownState !== ACTIVE) ? ownState : agreed,
      bare,
      stamp,
      digest,
      plugin: placed.find(({ root }) => root.plugin)?.root.plugin,
      cameWith: placed.find(({ root }) => root.builtIn)?.view.agent,
      own: isOwnPiece(definition.name, definition.path) || undefined,
      bundled: isInside(definition.path, bundledDir),
      project: placed.every(({ root }) => root.project !== undefined) ? placed[0]?.root.project : undefined,
    };
  });
  if (!only) shadowBundled(skills);
  const usual = Object.fromEntries(views.toReversed().map((view) => [view.agent, view])) as Record<
    AgentId,
    AgentView
  >;
  const environmentOf: AgentsHere['environmentOf'] = (agent, skill) => {
    const its = (skill && placements.get(skill.path))?.filter(({ view }) => view.agent === agent);
    return (bestOf(its ?? [])?.view ?? usual[agent]).environmentOf(skill);
  };
  return { skills, problems: limitSummaries([...placements.values()].flat()), environmentOf };
}

/** By name: the first folder wins, and within one the skill whose own folder has that name. */
function winnersAmong(folders: Entry[][]): Map<string, string> {
  const winners = new Map<string, string>();
  for (const entries of folders) {
    const own = new Map<string, Entry>();
    for (const entry of entries) {
      const { name, readable } = entry.skill.definition;
      if (readable === 'no' || winners.has(name)) continue;
      const rival = own.get(name);
      if (!rival || (!isEponymous(rival) && isEponymous(entry))) own.set(name, entry);
    }
    own.forEach(({ skill }, name) => winners.set(name, skill.definition.path));
  }
  return winners;
}

function isEponymous({ location, skill: { definition } }: Entry): boolean {
  return !location.nested && definition.name === basename(definition.dir);
}

function statesByAgent(placed: Placement[]): Skill['agents'] {
  const agents: Skill['agents'] = {};
  for (const { view } of placed)
    agents[view.agent] ??= bestOf(placed.filter((other) => other.view.agent === view.agent))?.loadState;
  return agents;
}

// An agent that is not on this machine does not outvote one in which the user switched the skill off.
function overallState(placed: Placement[]): LoadState {
  const here = bestOf(placed.filter(({ view }) => view.present))?.loadState;
  const best = here?.kind === 'disabled' ? here : bestOf(placed)?.loadState;
  return best?.kind === 'disabled' || best?.kind === 'shadowed' ? best : ACTIVE;
}

/** A skill of the user's takes the name from one that ships with Skillbar. */
function shadowBundled(skills: Skill[]): void {
  for (const skill of skills.filter(({ bundled, agents }) => bundled && Object.keys(agents).length === 0)) {
    const winner = skills.find(
      (other) =>
        other.name === skill.name &&
        !other.bundled &&
        other.readable !== 'no' &&
        other.loadState.kind === 'active',
    );
    if (winner) skill.loadState = { kind: 'shadowed', winner: winner.path };
  }
}
