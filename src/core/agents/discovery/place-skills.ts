import { basename } from 'node:path';
import type { AgentId } from '../agent.ts';
import type { AgentsHere } from '../agents-here.ts';
import type { AgentView } from './agent-views.ts';
import type { Problem } from '../../messages/errors.ts';
import type { Host } from '../../host/host.ts';
import { agentWarnings, limitSummaries } from './agent-warnings.ts';
import type { LoadedSkill } from '../../skills/load/load-skills.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import type { Skill, Standing } from '../../skills/skill.ts';
import { ACTIVE, bestOf, bestStanding, standingsIn, type Entry, type Placement } from './standings.ts';
import type { Sighting } from '../../skills/walk-folder.ts';

interface Survey {
  loaded: Map<string, LoadedSkill>;
  sightingsIn: (dir: string) => Sighting[];
  views: AgentView[];
  /** `--dir` or `skillDirs`, the first winning a name. */
  own: string[];
  bundled: string;
  /** `own` is all that was searched. */
  only: boolean;
  host: Host;
}

/** Joins what each skill says with where it lies: its agents, its standing, and what they will make of it. */
export function placeSkills({ loaded, sightingsIn, views, own, bundled, only, host }: Survey): {
  skills: Skill[];
  problems: Problem[];
  environmentOf: AgentsHere['environmentOf'];
} {
  const known = new Map<string, Entry[]>();
  const entriesIn = (dir: string): Entry[] => {
    const entries =
      known.get(dir) ??
      sightingsIn(dir)
        .map((sighting) => ({ sighting, skill: loaded.get(sighting.files.path) }))
        .filter((entry): entry is Entry => entry.skill !== undefined);
    known.set(dir, entries);
    return entries;
  };

  const placements = new Map<string, Placement[]>();
  for (const view of views) {
    for (const placement of standingsIn(view, entriesIn)) {
      const others = placements.get(placement.path);
      if (others) others.push(placement);
      else placements.set(placement.path, [placement]);
    }
  }
  const ownWinners = winnersAmong(own.map(entriesIn));
  const isOwn = only
    ? loaded
    : new Set(own.flatMap((dir) => sightingsIn(dir).map(({ files }) => files.path)));
  const bundledDir = realPathOf(bundled);

  const skills = [...loaded.values()].map(({ definition, quirks, bare, stamp }): Skill => {
    const placed = placements.get(definition.path) ?? [];
    const rival =
      isOwn.has(definition.path) && definition.readable !== 'no'
        ? ownWinners.get(definition.name)
        : undefined;
    const ownStanding: Standing =
      rival && rival !== definition.path ? { kind: 'shadowed', winner: rival } : ACTIVE;
    const agreed = placed.length > 0 ? overallStanding(placed) : ownStanding;
    const heeded = placed.filter(({ view }) => view.present);
    const warnings = agentWarnings(definition, quirks, heeded.length > 0 ? heeded : placed, host);
    // The definition was made for this scan, so it need not be copied.
    return Object.assign(definition, {
      problems: definition.problems.concat(warnings),
      agents: standingsByAgent(placed),
      standing: only && (agreed.kind !== 'disabled' || ownStanding !== ACTIVE) ? ownStanding : agreed,
      bare,
      stamp,
      plugin: placed.find(({ root }) => root.plugin)?.root.plugin,
      bundled: isInside(definition.path, bundledDir),
      project: placed.every(({ project }) => project !== undefined) ? placed[0]?.project : undefined,
    });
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

function isEponymous({ sighting, skill: { definition } }: Entry): boolean {
  return !sighting.nested && definition.name === basename(definition.dir);
}

function standingsByAgent(placed: Placement[]): Skill['agents'] {
  const agents: Partial<Record<AgentId, Standing>> = {};
  for (const { view } of placed)
    agents[view.agent] ??= bestStanding(placed.filter((other) => other.view.agent === view.agent));
  return agents;
}

// An agent that is not on this machine does not outvote one in which the user switched the skill off.
function overallStanding(placed: Placement[]): Standing {
  const present = placed.filter(({ view }) => view.present);
  const standing = bestStanding(present);
  return present.length > 0 && standing.kind === 'disabled' ? standing : bestStanding(placed);
}

/** A skill of the user's takes the name from one that ships with Skillbar. */
function shadowBundled(skills: Skill[]): void {
  for (const skill of skills.filter(({ bundled, agents }) => bundled && Object.keys(agents).length === 0)) {
    const winner = skills.find(
      (other) =>
        other.name === skill.name &&
        !other.bundled &&
        other.readable !== 'no' &&
        other.standing.kind === 'active',
    );
    if (winner) skill.standing = { kind: 'shadowed', winner: winner.path };
  }
}
